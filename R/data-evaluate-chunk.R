# eval() for a part of the rows. It gives each row the value that it would get
# among all of them, and refuses a call for which that cannot be known.
evaluate_rowwise <- function(call, data, scope) {
  columns <- .subset(data, intersect(free_symbols(call), names(data)))
  if (!length(columns)) {
    return(evaluate_outside(call, data, scope))
  }
  blank <- names(columns)[vapply(columns, is_blank, NA)]
  usable <- passing_blanks(call, blank, columns, scope)
  # The levels of a plain factor(x) are put in order at the end.
  inner <- factor_argument(usable)
  if (is.name(usable) || is_elementwise(inner %||% usable, columns, scope)) {
    return(eval(usable, columns, scope))
  }
  levels <- is.null(inner)
  if (!passes_trial(usable, columns, scope, levels)) abort_not_rowwise(call)
  value <- eval_rows(usable, columns, scope)
  if (!is_rowwise(usable, columns, scope, value, levels)) {
    abort_not_rowwise(call)
  }
  value
}

# Only NULL, as in `weights = NULL`, can come from outside the chunk.
evaluate_outside <- function(call, data, scope) {
  if (is.null(eval(call, NULL, scope))) {
    return(NULL)
  }
  if (is.name(call)) check_has_columns(names(data), as.character(call), "data")
  abort(
    "`", deparse1(call), "` reads no column of the data, so it would be the ",
    "same for every part of the rows. Write it in terms of the columns."
  )
}

# A column of NA has no type, and a function that fails on it, as ns() and cut()
# do, is taken to give NA.
passing_blanks <- function(call, blank, columns, scope) {
  reads <- intersect(free_symbols(call), blank)
  if (!is.call(call) || !length(reads) || !fails(call, columns, scope)) {
    return(call)
  }
  call <- map_arguments(call, passing_blanks, blank, columns, scope)
  if (fails(call, columns, scope)) as.name(reads[1L]) else call
}

# A call that fails however it is tried is left to report its own error.
passes_trial <- function(call, columns, scope, levels) {
  trial <- trial_rows(columns)
  working <- working_rows(call, trial, scope)
  if (!all(seq_len(real_rows) %in% working)) {
    complete <- lapply(trial, take_rows, -(real_rows + 3L * seq_along(columns)))
    return(fails(call, columns, scope) && fails(call, complete, scope))
  }
  is_rowwise_among(call, lapply(trial, take_rows, working), scope, 500L, levels)
}
