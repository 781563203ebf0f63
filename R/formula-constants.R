# The parts of a term that read no column.

# Their arguments are not evaluated where the call itself is.
quoting <- c("$", "@", "function", "~", "quote", "with", "{", "local")

# `call` with the value of each largest part that reads none of `columns`. So
# `mean(d$x)` and `settings$power` keep their values, and not their sources.
with_constants <- function(call, columns, scope) {
  if (!is.call(call)) {
    return(call)
  }
  if (!reads_any(call, columns)) {
    return(constant_value(call, scope))
  }
  head <- call[[1L]]
  if (is.call(head) && function_name(head) %in% c("$", "@", "[[")) {
    f <- try_quietly(eval(head, scope))
    if (is.function(f)) call[[1L]] <- self_contained(f)
  }
  if (any(function_name(call) == quoting)) {
    return(call)
  }
  map_arguments(call, with_constants, columns, scope)
}

# The value of a call that reads no column, or the call if that should stay.
constant_value <- function(call, scope) {
  literal <- all(all.names(call) %in% elementwise)
  value <- if (!literal) try_quietly(eval(call, scope))
  if (is.atomic(value) && length(value)) value else call
}

by_name <- c("get", "get0", "eval")

# `call` with the code that get() and eval() stand for written in, so that the
# columns which it reads can be seen.
with_names_written <- function(call, scope) {
  if (!is.call(call) || !any(match(all.names(call), by_name, 0L))) {
    return(call)
  }
  name <- standard_name(call, scope)
  if (length(call) == 2L && name %in% by_name) {
    return(named_code(call, name, scope))
  }
  if (name %in% quoting) {
    call
  } else {
    map_arguments(call, with_names_written, scope)
  }
}

# The code that one call of get() or eval() stands for, or else the call.
named_code <- function(call, name, scope) {
  code <- try_quietly(eval(call[[2L]], scope))
  if (name != "eval") code <- try_quietly(as.name(code))
  if (is.expression(code) && length(code) == 1L) code <- code[[1L]]
  if (is.name(code) || is.call(code)) code else call
}

# Applies f() to each argument that is itself a call.
map_arguments <- function(call, f, ...) {
  for (i in seq_along(call)[-1L]) {
    if (is.call(call[[i]])) call[[i]] <- f(call[[i]], ...)
  }
  call
}

elementwise <- c(
  "(", "I", "offset", "+", "-", "*", "/", "^", "%%", "%/%", "<", "<=", ">",
  ">=", "==", "!=", "&", "|", "!", "abs", "sign", "sqrt", "exp", "expm1", "log",
  "log1p", "log2", "log10", "sin", "cos", "tan", "asin", "acos", "atan", "tanh",
  "floor", "ceiling", "round", "pmin", "pmax", "ifelse", "as.numeric",
  "as.double", "as.integer", "is.na"
)

# Whether `call` only applies R's own arithmetic to columns and single numbers.
# A difference of times is no such thing, since it picks its own unit.
is_elementwise <- function(call, columns, scope) {
  if (is.name(call)) {
    column <- .subset2(columns, as.character(call))
    if (!is.null(column)) {
      return(!inherits(column, "POSIXt"))
    }
    call <- look_up(as.character(call), NULL, scope)
  }
  if (!is.call(call)) {
    return(is.atomic(call) && length(call) == 1L)
  }
  if (!any(standard_name(call, scope) == elementwise)) {
    return(FALSE)
  }
  for (i in seq_along(call)[-1L]) {
    if (!is_elementwise(call[[i]], columns, scope)) {
      return(FALSE)
    }
  }
  TRUE
}
