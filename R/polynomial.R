# poly() of one variable is never called. The engine builds the powers from the
# variable itself, centred and in extended precision, and needs only the
# recurrence that defines an orthogonal basis.

# NULL for any other call. `evaluate` gets the polynomial's variable.
read_polynomial <- function(call, data, scope, evaluate = eval) {
  if (!is.call(call) || !calls_function(call, stats::poly, "poly", scope)) {
    return(NULL)
  }
  call <- match.call(stats::poly, call, expand.dots = FALSE)
  argument <- function(name) eval(call[[name]], data, scope)
  degree <- polynomial_degree(call, data, scope)
  x <- if (length(degree) == 1L) evaluate(call$x, data, scope)
  if (is.null(x) || NCOL(x) > 1L) {
    return(NULL)
  }
  check_count(degree, "degree` of `poly()")
  raw <- isTRUE(as.logical(argument("raw")))
  coefs <- if (!raw) argument("coefs")
  x <- as_numbers(x, deparse1(call$x))
  list(
    value = if (is.logical(x)) as.integer(x) else x, call = call$x,
    polynomial = list(
      kind = "polynomial", pieces = as.integer(degree), raw = raw,
      alpha = coefs$alpha, norm2 = coefs$norm2
    )
  )
}

# Of other length than 1 where poly() has more variables in the degree's place.
polynomial_degree <- function(call, data, scope) {
  dots <- call$...
  degree <- if (length(dots)) dots[[1L]] else call$degree %||% 1L
  is_column <- is.data.frame(data) && is.name(degree) &&
    as.character(degree) %in% names(data)
  if (length(dots) <= 1L && !is_column) eval(degree, data, scope)
}

calls_function <- function(call, f, name, scope) {
  head <- call[[1L]]
  if (is.name(head)) {
    return(head == name && identical(get0(name, scope, mode = "function"), f))
  }
  identical(head, call("::", quote(stats), as.name(name)))
}

needs_recurrence <- function(variable) {
  variable$kind == "polynomial" && !variable$raw && is.null(variable$alpha)
}

# For each variable that needs a recurrence, a small model of its raw powers,
# with moments. As in poly(), every row counts, and equally.
power_moments <- function(model, mergeable = FALSE) {
  variables <- model$design$variables
  powers <- list()
  for (i in seq_along(variables)) {
    if (!needs_recurrence(variables[[i]])) next
    design <- list(
      variables = variables[i], pattern = matrix(1L), intercept = TRUE,
      response = 1L
    )
    x <- model$frame$values[[i]]
    finite <- is.null(model$frame$used) || is.finite(sum(unclass(x), 0))
    rows <- list(
      values = list(x), slots = list(NULL), height = length(x),
      used = if (!finite) which(is.finite(x))
    )
    powers[[names(variables)[i]]] <-
      summarize_rows(list(design = design), rows, mergeable)
  }
  powers
}

with_recurrences <- function(model, powers) {
  for (label in names(powers)) {
    solution <- solve_columns(powers[[label]])
    if (any(solution$aliased)) {
      abort(
        "`", label, "` needs more distinct values than its degree. The data ",
        "supports degree ", match(TRUE, solution$aliased) - 2L, " at most."
      )
    }
    coefs <- engine(cpp_recurrence(solution$factor))
    i <- match(label, names(model$design$variables))
    model$design$variables[[i]][c("alpha", "norm2")] <- coefs
    attr(model$terms, "predvars")[[i + 1L]]$coefs <- coefs
  }
  model
}

# The poly() call that gives a polynomial's columns from the call for its `x`.
polynomial_call <- function(x, polynomial) {
  call <- as.call(list(quote(stats::poly), x, degree = polynomial$pieces))
  if (polynomial$raw) call$raw <- TRUE
  if (!is.null(polynomial$alpha)) call$coefs <- polynomial[c("alpha", "norm2")]
  call
}
