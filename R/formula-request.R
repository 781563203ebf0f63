# A *request* is a fitting function's arguments, checked. `subset`, `weights`
# and `offset` are still unevaluated, and `scopes` says where to evaluate them.
# `arguments` is the frame of a function with likelm()'s arguments, `caller` is
# where it was called, and `call` is how.
read_request <- function(arguments, caller, call,
                         given = given_values(arguments)) {
  # A data frame alone stands for its first column on the others, as in lm().
  if (is.null(given$data) && is.data.frame(given$formula)) {
    given$data <- given$formula
    given$formula <- formula(given$data, env = caller)
  }
  request <- list(
    formula = as_model_formula(given$formula, caller),
    data = as_data(given$data, "data"),
    na_action = as_na_action(given$na.action %||% getOption("na.action")),
    contrasts = given$contrasts, scopes = list()
  )
  for (name in unevaluated_arguments) {
    if (!given[[name]]) next
    code <- do.call(substitute, list(as.name(name), arguments))
    found <- locate_argument(code, call[[name]], request, caller)
    request[[name]] <- found$call
    request$scopes[[name]] <- found$scope
  }
  request
}

evaluated_arguments <- c("formula", "data", "na.action", "contrasts")
unevaluated_arguments <- c("subset", "weights", "offset")

# The value of each of the arguments `names` that is given, and for the three
# that stay unevaluated, whether they are.
given_values <- function(arguments, names = evaluated_arguments) {
  given <- as.vector(are_given(unevaluated_arguments, arguments), "list")
  name <- NULL
  with_context(
    for (name in names[are_given(names, arguments)]) {
      given[[name]] <- arguments[[name]]
    },
    paste0("Cannot evaluate `", name, "`")
  )
  given
}

# R's default is recognised by name, since finding a function is slow.
as_na_action <- function(action) {
  if (identical(action, "na.omit")) {
    return(na.omit)
  }
  with_context(match.fun(action %||% na.fail), "`na.action` is not usable")
}

as_model_formula <- function(formula, caller) {
  if (is.character(formula) && length(formula) == 1L ||
        is.call(formula) && !is.object(formula)) {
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
  if (serves_as_data(data)) {
    return(data)
  }
  if (!is.object(data) || is.atomic(data) && is.null(dim(data))) {
    abort(
      "`", name, "` must be a data frame, not ", class(data)[1L], ".",
      if (is.matrix(data)) " Convert it with as.data.frame()."
    )
  }
  with_context(as.data.frame(data), paste0("`", name, "` is not a data frame"))
}

# Whether variables can be looked up in `data` as it is.
serves_as_data <- function(data) {
  plain <- is.null(data) || is.list(data) && !is.object(data)
  plain || inherits(data, "data.frame") || is.environment(data)
}

# The request with copies of what its calls use, in place of their environments.
portable_request <- function(request) {
  copied <- function(code, scope) capture(code, scope, new_scope(scope), ".")
  formula <- request$formula
  environment(request$formula) <- copied(formula, environment(formula))
  request$scopes <- Map(copied, request[names(request$scopes)], request$scopes)
  request
}
