# A *request* is a fitting function's arguments, checked, with `subset`,
# `weights` and `offset` still unevaluated. `arguments` is the frame of a
# function with likelm()'s arguments, and `caller` is where it was called.
read_request <- function(arguments, caller, given = given_values(arguments)) {
  calls <- substitute(c(subset, weights, offset, data), arguments)
  list(
    formula = as_model_formula(given$formula, caller),
    data = as_data(given$data, "data"),
    symbol_of_data = if (is.name(calls[[5L]])) as.character(calls[[5L]]),
    subset = if (given$subset) calls[[2L]],
    weights = if (given$weights) calls[[3L]],
    offset = if (given$offset) calls[[4L]],
    na_action = as_na_action(given$na.action %||% getOption("na.action")),
    contrasts = given$contrasts, caller = caller
  )
}

evaluated_arguments <- c("formula", "data", "na.action", "contrasts")

# The value of each of the arguments `names` that is given, and for the three
# that stay unevaluated, whether they are.
given_values <- function(arguments, names = evaluated_arguments) {
  given <- eval(quote(list(
    subset = !missing(subset), weights = !missing(weights),
    offset = !missing(offset)
  )), arguments)
  name <- NULL
  with_context(
    for (name in names) {
      if (eval(call("missing", name), arguments)) next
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

# `weights`, `subset` and `offset` are looked up where the formula was written,
# as by lm(), unless only the calling function can mean them.
argument_scope <- function(call, data, home, caller) {
  if (identical(home, caller)) {
    return(home)
  }
  symbols <- setdiff(free_symbols(call), names(data))
  in_caller <- is_local(symbols, caller)
  at_home <- vapply(symbols, exists, NA, home)
  if (any(in_caller) || !all(at_home)) caller else home
}

# The request with copies of what its calls use, in place of their environments.
portable_request <- function(request) {
  extras <- as.call(c(quote(list), request[c("subset", "weights", "offset")]))
  home <- environment(request$formula)
  calls <- call("list", request$formula, extras)
  kept <- capture(calls, home, new_scope(home), skip = ".")
  symbols <- all.names(extras, unique = TRUE)
  shared <- symbols[!is_local(symbols, request$caller)]
  environment(request$formula) <- kept
  request$caller <- capture(
    extras, request$caller, new.env(parent = kept), shared
  )
  request
}
