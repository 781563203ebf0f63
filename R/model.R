# From a fitting function's arguments to a *model*:
#
#   terms   what the formula means, in an environment of its own
#   frame   the variables' values and the rows in use (frame.R)
#   design  what the columns are (design.R)
#   recipe  how to compute the variables for new rows (recipe.R)
#
# `arguments` is the frame of a function with likelm()'s arguments, and `caller`
# is where that function was called.
read_model <- function(arguments, caller) {
  request <- read_request(arguments, caller)
  model <- evaluate_model(request)
  check_has_rows(model$frame)
  model$design <- code_design(model$design, request$contrasts)
  model <- with_recurrences(model, power_moments(model))
  model$frame <- keep_frame(model$frame)
  model
}

# The arguments, with `subset`, `weights` and `offset` still unevaluated.
read_request <- function(arguments, caller) {
  absent <- function(name) eval(call("missing", as.name(name)), arguments)
  given <- function(name) {
    if (!absent(name)) eval(call("substitute", as.name(name)), arguments)
  }
  value <- function(name) {
    if (!absent(name)) {
      with_context(arguments[[name]], paste0("Cannot evaluate `", name, "`"))
    }
  }
  list(
    formula = as_model_formula(value("formula"), caller),
    data = as_data(value("data"), "data"),
    subset = given("subset"), weights = given("weights"),
    offset = given("offset"),
    na_action = value("na.action") %||% getOption("na.action", na.fail),
    contrasts = value("contrasts"), caller = caller
  )
}

# A model whose factors have no contrasts yet, and whose orthogonal polynomials
# have no recurrence: both depend on all the rows, of which these may be a part.
evaluate_model <- function(request) {
  data <- request$data
  terms <- model_terms(request$formula, data)
  home <- environment(terms)
  calls <- as.list(attr(terms, "variables"))[-1L]
  names(calls) <- variable_labels(calls)
  scopes <- rep(list(home), length(calls))
  for (extra in c("offset", "weights")) {
    if (is.null(request[[extra]])) next
    calls[[paste0("(", extra, ")")]] <- request[[extra]]
    scopes <- c(scopes, argument_scope(request[[extra]], data, home, request$caller))
  }
  row_names <- data_row_names(data)
  data <- with_plain_integers(data, calls, home)
  found <- evaluate_variables(calls, data, scopes)
  given <- !vapply(found$values, is.null, NA) | !startsWith(names(calls), "(")
  raw <- found$values[given]

  is_weights <- names(raw) == "(weights)"
  offsets <- c(attr(terms, "offset"), which(names(raw) == "(offset)"))
  values <- as_variables(raw[!is_weights], offsets)
  subset <- if (!is.null(request$subset)) {
    scope <- argument_scope(request$subset, data, home, request$caller)
    with_context(eval(request$subset, data, scope), "Cannot evaluate `subset`")
  }
  frame <- new_frame(
    values, raw[["(weights)"]], subset, request$na_action,
    names = row_names %||% if (!is.data.frame(request$data)) names(values[[1L]])
  )
  recipe <- new_recipe(found$calls[given], raw, data, scopes[given], frame$height)
  frame$symbols <- recipe$symbols
  recipe$symbols <- NULL

  described <- describe_variables(frame, found$polynomials)
  frame$slots <- described$slots
  list(
    terms = portable_terms(terms, recipe, values, found$polynomials),
    frame = frame, recipe = recipe,
    design = new_design(terms, described$variables, offsets)
  )
}

as_model_formula <- function(formula, caller) {
  if (is.character(formula) && length(formula) == 1L || is.call(formula)) {
    formula <- with_context(
      as.formula(formula, env = caller), "`formula` is not a formula"
    )
  }
  if (!inherits(formula, "formula") || length(formula) != 3L) {
    abort(
      "`formula` must be a formula with a response, such as `y ~ x`.",
      if (is.data.frame(formula)) " The data goes second.",
      if (is.matrix(formula)) " For a matrix, use likelm_fit()."
    )
  }
  if (is.null(environment(formula))) environment(formula) <- caller
  formula
}

as_data <- function(data, name) {
  if (is.null(data) || is.list(data) || is.environment(data)) {
    return(data)
  }
  if (!is.object(data) || is.null(dim(data))) {
    abort(
      "`", name, "` must be a data frame, not ", class(data)[1L], ".",
      if (is.matrix(data)) " Convert it with as.data.frame()."
    )
  }
  with_context(as.data.frame(data), paste0("`", name, "` is not a data frame"))
}

model_terms <- function(formula, data) {
  keep_order <- isTRUE(attr(formula, "keep_order"))
  if (inherits(formula, "terms")) {
    keep_order <- is.unsorted(attr(formula, "order"))
    formula <- formula(formula)
  }
  terms <- with_context(
    terms.formula(formula, data = data, keep.order = keep_order),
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

# The names that model.frame() gives its columns.
variable_labels <- function(calls) {
  vapply(calls, function(call) {
    if (is.name(call)) as.character(call) else deparse1(call, " ", 500L)
  }, "")
}

# Evaluates each call, except that poly(x, ...) gives just `x` and a note of the
# polynomial, whose columns the engine makes.
evaluate_variables <- function(calls, data, scopes) {
  values <- polynomials <- vector("list", length(calls))
  names(values) <- names(calls)
  i <- 0L
  with_context(
    for (i in seq_along(calls)) {
      found <- if (i > 1L) read_polynomial(calls[[i]], data, scopes[[i]])
      if (is.null(found)) {
        values[i] <- list(eval(calls[[i]], data, scopes[[i]]))
      } else {
        values[[i]] <- found$value
        calls[[i]] <- found$call
        polynomials[[i]] <- found$polynomial
      }
    },
    evaluation_context(names(calls)[i], calls[[i]], data, scopes[[i]])
  )
  list(values = values, calls = calls, polynomials = polynomials)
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

# integer64 keeps its bits in doubles, which most functions would misread.
with_plain_integers <- function(data, calls, home) {
  for (symbol in all.vars(as.call(c(quote(list), calls)))) {
    value <- look_up(symbol, data, home)
    if (!inherits(value, "integer64")) next
    data <- as.list(data)
    data[[symbol]] <- as_numbers(value, symbol, single = FALSE)
  }
  data
}
