# A *request* is a fitting function's arguments, checked, with `subset`,
# `weights` and `offset` still unevaluated. `arguments` is the frame of a
# function with likelm()'s arguments, and `caller` is where it was called.
read_request <- function(arguments, caller,
                         data = argument_value("data", arguments)) {
  given <- function(name) {
    if (is_given(name, arguments)) {
      eval(call("substitute", as.name(name)), arguments)
    }
  }
  list(
    formula = as_model_formula(argument_value("formula", arguments), caller),
    data = as_data(data, "data"),
    subset = given("subset"), weights = given("weights"),
    offset = given("offset"),
    na_action = argument_value("na.action", arguments) %||%
      getOption("na.action", na.fail),
    contrasts = argument_value("contrasts", arguments), caller = caller
  )
}

is_given <- function(name, arguments) {
  exists(name, arguments, inherits = FALSE) &&
    !eval(call("missing", as.name(name)), arguments)
}

argument_value <- function(name, arguments) {
  if (is_given(name, arguments)) {
    with_context(arguments[[name]], paste0("Cannot evaluate `", name, "`"))
  }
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
