# Makes a variable's call give a row the same value in any company, or finds
# that it cannot. `columns` are the symbols that have a value for each row, and
# `scope` holds the others.

# Writes into `call` what it learnt from the rows as a whole: mean(x) becomes a
# number, ns(x, 3) gets its knots, and an inner factor(x) its levels. It is
# `trusted` if it is then known to work row by row. `value` is given for a whole
# variable, and is NULL for a part of one.
freeze <- function(call, columns, scope, value = NULL) {
  if (!any(free_symbols(call) %in% names(columns))) {
    constant <- if (is.name(call)) look_up(as.character(call), NULL, scope)
    return(list(call = call, trusted = is_scalar(constant %||% call)))
  }
  if (is.name(call)) {
    return(list(call = call, trusted = TRUE))
  }
  name <- standard_name(call, scope)
  if (name %in% elementwise) {
    return(freeze_arguments(call, columns, scope, seq_along(call)[-1L], TRUE))
  }
  if (name %in% c("factor", "as.factor", "ordered")) {
    return(freeze_factor(call, columns, scope, inner = is.null(value)))
  }
  value <- value %||% try_quietly(eval(call, columns, scope))
  freeze_other(call, columns, scope, value)
}

elementwise <- c(
  "(", "I", "offset", "+", "-", "*", "/", "^", "%%", "%/%", "<", "<=", ">",
  ">=", "==", "!=", "&", "|", "!", "abs", "sign", "sqrt", "exp", "expm1", "log",
  "log1p", "log2", "log10", "sin", "cos", "tan", "asin", "acos", "atan", "tanh",
  "floor", "ceiling", "round", "pmin", "pmax", "ifelse", "as.numeric",
  "as.double", "as.integer", "is.na"
)

is_scalar <- function(x) is.atomic(x) && length(x) == 1L

freeze_arguments <- function(call, columns, scope, which, trusted) {
  for (i in which) {
    part <- freeze(call[[i]], columns, scope)
    call[i] <- list(part$call)
    trusted <- trusted && part$trusted
  }
  list(call = call, trusted = trusted)
}

# A variable's levels are matched by label, so its own factor(x) can stay. Where
# codes or other labels are taken from a factor, its levels must be written in.
freeze_factor <- function(call, columns, scope, inner) {
  if (function_name(call) == "as.factor") call[[1L]] <- quote(factor)
  call <- match.call(factor, call)
  if (inner || length(call) > 2L) {
    call$levels <- try_quietly(eval(
      call$levels %||% bquote(levels(factor(.(call$x)))), columns, scope
    ))
  }
  freeze_arguments(call, columns, scope, 2L, length(call) == 2L)
}

# A summary of the rows becomes its value. Any other function is trusted only if
# it has a makepredictcall() method.
freeze_other <- function(call, columns, scope, value) {
  if (is.atomic(value) && length(value) && NROW(value) != NROW(columns[[1L]])) {
    return(list(call = value, trusted = length(value) == 1L))
  }
  if (function_name(call) %in% c("$", "@", "function", "~", "quote", "with")) {
    return(list(call = call, trusted = FALSE))
  }
  learnt <- try_quietly(makepredictcall(value, call)) %||% call
  reading <- which(lengths(lapply(as.list(learnt)[-1L], free_symbols)) > 0L)
  trusted <- !identical(learnt, call)
  freeze_arguments(learnt, columns, scope, reading + 1L, trusted)
}
