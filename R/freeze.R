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

# The name of the function called, or "" if that is not R's own of that name.
standard_name <- function(call, scope) {
  name <- function_name(call)
  standard <- nzchar(name) && identical(
    get0(name, scope, mode = "function"), get0(name, asNamespace("stats"))
  )
  if (standard) name else ""
}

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

# Whether a few rows, alone and in a new order, get the values that they got
# among all the rows.
is_rowwise <- function(call, columns, scope, value) {
  spaced <- round(seq(1, NROW(value), length.out = min(NROW(value), 5L)))
  rows <- unique(c(spaced, unlist(lapply(columns, telling_rows))))
  for (probe in c(as.list(rows), list(c(rev(rows), rows)))) {
    some <- lapply(columns, take_rows, probe)
    again <- try_quietly(eval_rows(call, some, scope))
    if (!same_values(again, take_rows(value, probe))) {
      return(FALSE)
    }
  }
  TRUE
}

# A lone row is evaluated as two of a kind, since R treats one apart: x[, 1:2]
# drops to a vector, and poly(x, z) takes `z` for the degree.
eval_rows <- function(call, columns, scope) {
  if (NROW(columns[[1L]]) != 1L) {
    return(eval(call, columns, scope))
  }
  value <- eval(call, lapply(columns, take_rows, c(1L, 1L)), scope)
  if (NROW(value) == 2L) take_rows(value, 1L)
}

# The rows that clipping or imputing would change: the extremes, and a gap.
telling_rows <- function(x) {
  if (!is.atomic(x)) {
    return(NULL)
  }
  x <- unclass(x)
  cells <- c(
    if (is.numeric(x)) c(which.min(x), which.max(x)),
    if (anyNA(x)) which.max(is.na(x))
  )
  (unname(cells) - 1) %% NROW(x) + 1
}

# Numbers may differ by rounding, as a matrix product's do with its shape.
same_values <- function(a, b) {
  plain <- function(x) as.vector(if (is.factor(x)) x else unclass(x))
  a <- plain(a)
  b <- plain(b)
  if (!is.numeric(a) || !is.numeric(b) || !identical(is.na(a), is.na(b))) {
    return(identical(a, b))
  }
  size <- max(abs(b[is.finite(b)]), 0)
  all(a == b | abs(a - b) <= 1e-10 * size, na.rm = TRUE)
}
