# Evaluates a request's expressions in its data, each with `evaluate`. There is
# an entry in `calls`, `scopes`, `values` and `polynomials` for each variable of
# the formula, then for "(offset)" and "(weights)" if they are given.
evaluate_request <- function(request, evaluate = eval) {
  data <- request$data
  terms <- model_terms(request$formula, data)
  home <- environment(terms)
  scope_of <- function(call) argument_scope(call, data, home, request$caller)
  calls <- as.vector(attr(terms, "variables"), "list")[-1L]
  names(calls) <- variable_labels(calls)
  count <- length(calls)
  calls[["(offset)"]] <- request$offset
  calls[["(weights)"]] <- request$weights
  scopes <- rep(list(home), count)
  for (call in calls[-seq_len(count)]) scopes <- c(scopes, scope_of(call))
  data <- with_stored_values(data, c(calls, request$subset), home)

  found <- evaluate_variables(calls, data, scopes, evaluate)
  offsets <- as.integer(attr(terms, "offset"))
  if (length(calls) > count) {
    given <- seq_along(calls) <= count | !vapply(found$values, is.null, NA)
    found <- lapply(found, `[`, given)
    offsets <- c(offsets, which(names(found$calls) == "(offset)"))
  }
  if (!is.null(request$subset)) {
    found$subset <- with_context(
      evaluate(request$subset, data, scope_of(request$subset)),
      "Cannot evaluate `subset`"
    )
  }
  c(found, list(terms = terms, data = data, offsets = offsets))
}

model_terms <- function(formula, data) {
  keep_order <- FALSE
  if (inherits(formula, "terms")) {
    keep_order <- is.unsorted(attr(formula, "order"))
    formula <- formula(formula)
  }
  # terms() makes a data frame of `data`, which a list need not fit.
  columns <- if (has_dot(formula)) data
  terms <- with_context(
    terms.formula(formula, data = columns, keep.order = keep_order),
    "Cannot read `formula`"
  )
  pattern <- attr(terms, "factors")
  itself <- if (length(pattern)) pattern[1L, ] > 0L & attr(terms, "order") == 1L
  if (any(itself)) {
    abort(
      "The response `", colnames(pattern)[itself], "` is also a predictor. ",
      "Remove it from the right of `formula`."
    )
  }
  terms
}

has_dot <- function(formula) any(all.vars(formula) == ".")

# The names that model.frame() gives its columns.
variable_labels <- function(calls) {
  labels <- character(length(calls))
  for (i in seq_along(calls)) {
    call <- calls[[i]]
    labels[i] <- if (is.name(call)) as.character(call) else deparse1(call)
  }
  labels
}

# Bare columns are taken as they are, since eval() makes an environment of all
# of `data` each time.
evaluate_variables <- function(calls, data, scopes, evaluate) {
  values <- polynomials <- vector("list", length(calls))
  names(values) <- names(calls)
  columns <- match(names(calls), if (is.list(data)) names(data))
  for (i in seq_along(calls)) {
    if (is.name(calls[[i]]) && !is.na(columns[i])) {
      values[i] <- list(.subset2(data, columns[i]))
      next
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
  check_not_grouping(call, data, scope)
  found <- if (predictor) read_polynomial(call, data, scope, evaluate)
  found %||% list(value = evaluate(call, data, scope), call = call)
}

# To other packages `(1 | g)` is an effect for each group. To R it is "or".
check_not_grouping <- function(call, data, scope) {
  if (!is.call(call) || !function_name(call) %in% c("|", "||")) {
    return(invisible())
  }
  is_logical <- function(side) is.logical(try_quietly(eval(side, data, scope)))
  if (!is_logical(call[[2L]]) || !is_logical(call[[3L]])) {
    abort(
      "`formula` has `", deparse1(call), "`, but likelm has no random or ",
      "absorbed effects. For an effect for each group, write `+ factor(",
      deparse1(call[[3L]]), ")`. For a logical \"or\", put it inside I()."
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
