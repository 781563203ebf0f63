# Evaluates a request's expressions in its data, each with `evaluate`. There is
# an entry in `calls`, `scopes`, `values` and `polynomials` for each variable of
# the formula, for each key of its groups, and then for "(offset)" and
# "(weights)" if they are given. `keys`, `offsets`, `weights` and `idle` are
# places among those.
evaluate_request <- function(request, evaluate = eval) {
  groups <- request$groups
  terms <- model_terms(request$formula, request$data, groups)
  home <- environment(terms)
  calls <- as.vector(attr(terms, "variables"), "list")[-1L]
  names(calls) <- variable_labels(calls)
  scopes <- rep(list(home), length(calls))
  keys <- NULL
  if (!is.null(groups)) {
    keys <- length(calls) + seq_along(groups$keys)
    calls <- c(calls, groups$keys)
    scopes[keys] <- list(groups$scope)
  }
  count <- length(calls)
  bracketed <- any(startsWith(names(calls), "("))
  for (name in c("offset", "weights")) {
    if (is.null(request[[name]]) && !bracketed) next
    extra <- extra_call(request[[name]], name, names(calls))
    calls <- c(calls, extra)
    if (length(extra)) scopes <- c(scopes, request$scopes[[name]] %||% home)
  }
  data <- with_stored_values(request$data, c(calls, request$subset), home)

  found <- evaluate_variables(calls, data, scopes, evaluate)
  offsets <- as.integer(attr(terms, "offset"))
  weights <- NULL
  if (length(calls) > count) {
    given <- seq_along(calls) <= count | !vapply(found$values, is.null, NA)
    if (!all(given)) found <- lapply(found, `[`, given)
    extras <- names(found$calls)[-seq_len(count)]
    if (any(extras == "(offset)")) offsets <- c(offsets, count + 1L)
    if (any(extras == "(weights)")) weights <- count + length(extras)
  }
  if (!is.null(request$subset)) {
    scope <- request$scopes$subset
    found$subset <- with_context(
      evaluate(with_names_written(request$subset, scope), data, scope),
      "Cannot evaluate `subset`"
    )
  }
  found <- c(found, list(
    terms = terms, data = data, keys = keys, offsets = offsets,
    weights = weights, idle = idle_variables(terms)
  ))
  with_idle_marked(found)
}

# A list of the argument `name`, if there is one. As in lm(), a variable called
# `(weights)` or `(offset)`, as a model frame's are, is that argument too.
extra_call <- function(call, name, labels) {
  label <- paste0("(", name, ")")
  if (any(labels == label)) {
    if (!is.null(call)) {
      abort(
        "`", name, "` is given, and so is a variable `", label, "`. Drop one."
      )
    }
    call <- as.name(label)
  }
  if (!is.null(call)) setNames(list(call), label)
}

# A variable that is in no term may be of any type. As in lm(), it still drops
# the rows in which it is missing, and only that is kept of it.
with_idle_marked <- function(found) {
  for (i in found$idle) {
    found$values[[i]] <- missing_marks(found$values[[i]])
    found$polynomials[i] <- list(NULL)
    found$calls[[i]] <- NA
  }
  found
}

# 0 for each row in which `x` has a value, and otherwise NA.
missing_marks <- function(x) {
  missing <- if (is.atomic(x)) !complete.cases(x) else logical(NROW(x))
  replace(numeric(NROW(x)), missing, NA)
}

# Bare columns are taken as they are, since eval() makes an environment of all
# of `data` each time.
evaluate_variables <- function(calls, data, scopes, evaluate) {
  values <- polynomials <- vector("list", length(calls))
  names(values) <- names(calls)
  columns <- if (is.list(data)) data
  for (i in seq_along(calls)) {
    if (is.name(calls[[i]])) {
      values[i] <- list(.subset2(columns, as.character(calls[[i]])))
      if (!is.null(values[[i]])) next
    }
    found <- with_context(
      evaluate_variable(calls[[i]], data, scopes[[i]], evaluate, i > 1L),
      evaluation_context(names(calls)[i], calls[[i]], data, scopes[[i]])
    )
    values[i] <- list(found$value)
    calls[i] <- list(found$call)
    polynomials[i] <- list(found$polynomial)
  }
  list(
    calls = calls, scopes = scopes, values = values, polynomials = polynomials
  )
}

# A `predictor` poly(x, ...) gives just `x` and a note of the polynomial, whose
# columns the engine makes.
evaluate_variable <- function(call, data, scope, evaluate, predictor) {
  call <- with_names_written(call, if (is.environment(data)) data else scope)
  check_not_grouping(call, data, scope)
  found <- if (predictor) read_polynomial(call, data, scope, evaluate)
  found %||% list(value = evaluate(call, data, scope), call = call)
}

# To other packages `(1 | g)` is a random effect for each group.
check_not_grouping <- function(call, data, scope) {
  if (is_call_to(call, c("|", "||")) && !is_logical_or(call, data, scope)) {
    groups <- deparse1(call[[3L]])
    abort(
      "`formula` has `", deparse1(call), "`, but likelm has no random ",
      "effects. For an effect for each group, write `+ factor(", groups, ")`. ",
      "likelm() itself also absorbs groups that end the formula, as in ",
      "`y ~ x | ", groups, "`. For a logical \"or\", put it inside I()."
    )
  }
}

# Says which column is absent or is text, where that is the likely cause.
evaluation_context <- function(label, call, data, scope) {
  for (symbol in free_symbols(call)) {
    value <- look_up(symbol, data, scope)
    if (is.null(value) && is.list(data)) {
      check_has_columns(names(data), symbol, "data")
    }
    if (is.character(value)) check_not_numbers(unique(value), value, symbol)
  }
  paste0("Cannot evaluate `", label, "`")
}

# Most functions would misread the bits of an integer64, and take SPSS's codes
# for missing as values.
with_stored_values <- function(data, calls, home) {
  for (symbol in all.vars(as.call(c(quote(list), calls)))) {
    value <- look_up(symbol, data, home)
    if (!inherits(value, c("integer64", "haven_labelled_spss"))) next
    data <- as.list(data)
    data[[symbol]] <- as_stored(value)
  }
  data
}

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
