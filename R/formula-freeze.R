# Writes into a term what it learnt from the training rows as a whole, so that
# new rows are treated as those were: mean(x) becomes a number, ns(x, 3) gets
# its knots, cut(x, 4) its breaks, and a difference of times its unit.
#
# `columns` are the symbols that have a value for each row, and `scope` holds
# the others. `value` is given for a whole variable, and is NULL for a part of
# one. The new `call` is `trusted` if it is known to work row by row.
freeze <- function(call, columns, scope, value = NULL) {
  simple <- is_elementwise(call, columns, scope)
  if (simple || !is.call(call) || !reads_any(call, names(columns))) {
    return(list(call = call, trusted = simple))
  }
  name <- standard_name(call, scope)
  if (any(name == c("factor", "as.factor", "ordered"))) {
    return(freeze_factor(call, columns, scope, inner = is.null(value)))
  }
  if (is_arithmetic(name, call, columns)) {
    return(freeze_arguments(call, columns, scope, seq_along(call)[-1L], TRUE))
  }
  value <- value %||% try_quietly(eval(call, columns, scope))
  if (name == "cut") call <- with_breaks(call, columns, scope)
  freeze_other(call, columns, scope, value)
}

# A difference is not, if it may be of times.
is_arithmetic <- function(name, call, columns) {
  if (function_name(call) != "-") {
    return(any(name == elementwise))
  }
  !any(vapply(columns, is.object, NA))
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
# Those that the user did not give are marked as `learnt`.
freeze_factor <- function(call, columns, scope, inner) {
  if (function_name(call) == "as.factor") call[[1L]] <- quote(factor)
  call <- match.call(factor, call)
  if (!is.null(call$levels)) {
    call$levels <- try_quietly(eval(call$levels, columns, scope))
  } else if (inner || length(call) > 2L) {
    unlabelled <- call[names(call) != "labels"]
    call$levels <- try_quietly(
      structure(levels(eval(unlabelled, columns, scope)), learnt = TRUE)
    )
  }
  freeze_arguments(call, columns, scope, 2L, length(call) == 2L)
}

# Given a count, cut() divides the range evenly, and widens it by a thousandth.
with_breaks <- function(call, columns, scope) {
  matched <- match.call(cut.default, call)
  count <- try_quietly(eval(matched$breaks, columns, scope))
  x <- try_quietly(eval(matched$x, columns, scope))
  if (!is.numeric(count) || length(count) != 1L || !is.numeric(x)) {
    return(call)
  }
  ends <- range(x, na.rm = TRUE)
  even <- seq.int(ends[1L], ends[2L], length.out = as.integer(count + 1))
  margin <- diff(ends) / 1000
  inner <- even[-c(1L, length(even))]
  matched$breaks <- c(ends[1L] - margin, inner, ends[2L] + margin)
  matched
}

# A summary of the rows becomes its value. Any other function is trusted only if
# it has a makepredictcall() method.
freeze_other <- function(call, columns, scope, value) {
  if (is.atomic(value) && length(value) && NROW(value) != NROW(columns[[1L]])) {
    return(list(call = value, trusted = length(value) == 1L))
  }
  if (any(function_name(call) == quoting)) {
    return(list(call = call, trusted = FALSE))
  }
  learnt <- try_quietly(makepredictcall(value, call)) %||% call
  reading <- NULL
  for (i in seq_along(learnt)[-1L]) {
    if (length(free_symbols(learnt[[i]]))) reading <- c(reading, i)
  }
  trusted <- !identical(learnt, call)
  frozen <- freeze_arguments(learnt, columns, scope, reading, trusted)
  if (inherits(value, "difftime")) {
    frozen$call <- call("units<-", frozen$call, units(value))
  }
  frozen
}
