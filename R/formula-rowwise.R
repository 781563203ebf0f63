# eval() for a part of the rows. It gives each row the value that it would get
# among all of them, and refuses a call for which that cannot be known.
evaluate_rowwise <- function(call, data, scope) {
  if (is.name(call) && as.character(call) %in% names(data)) {
    return(.subset2(data, as.character(call)))
  }
  columns <- .subset(data, intersect(free_symbols(call), names(data)))
  if (!length(columns)) {
    return(evaluate_outside(call, data, scope))
  }
  blank <- names(columns)[vapply(columns, is_blank, NA)]
  usable <- passing_blanks(call, blank, columns, scope)
  if (!keeps_to_rows(usable, columns, scope)) abort_not_rowwise(call)
  eval_rows(usable, columns, scope)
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
  for (i in seq_along(call)[-1L]) {
    if (is.call(call[[i]])) {
      call[[i]] <- passing_blanks(call[[i]], blank, columns, scope)
    }
  }
  if (fails(call, columns, scope)) as.name(reads[1L]) else call
}

fails <- function(call, columns, scope) {
  is.null(try_quietly(list(eval_rows(call, columns, scope))))
}

# Whether each of some trial rows gets the same value alone as among the others.
# A call that fails however it is tried is left to report its own error.
keeps_to_rows <- function(call, columns, scope) {
  trial <- trial_rows(columns)
  value_at <- function(rows) {
    try_quietly(eval(call, lapply(trial, take_rows, rows), scope))
  }
  alone <- lapply(seq_len(NROW(trial[[1L]])), function(i) value_at(c(i, i)))
  valid <- which(vapply(alone, NROW, 0) == 2L)
  if (!all(seq_len(real_rows) %in% valid)) {
    complete <- -(real_rows + 3L * seq_along(columns))
    return(fails(call, columns, scope) && is.null(value_at(complete)))
  }
  together <- value_at(valid)
  agrees <- function(value, i) {
    among <- take_rows(together, c(i, i))
    (same_values(value, among) || all(is.na(value), is.na(among))) &&
      (identical(levels(value), levels(together)) || any_levels)
  }
  # The levels of a plain factor(x) are put in order at the end.
  any_levels <- !is.null(factor_argument(call))
  NROW(together) == length(valid) &&
    all(mapply(agrees, alone[valid], seq_along(valid)))
}

real_rows <- 3L

# A few real rows, then the first again with each column in turn made lower,
# higher and missing. A chunk's own rows may all be alike, or may be only one.
trial_rows <- function(columns) {
  Map(function(x, j) {
    present <- if (is.atomic(x) && anyNA(x)) which(complete.cases(x))
    if (!length(present)) present <- seq_len(NROW(x))
    rows <- present[round(seq(1, length(present), length.out = real_rows))]
    x <- take_rows(x, c(rows, rep(rows[1L], 3L * length(columns))))
    if (!is.atomic(x) || is_blank(x)) {
      return(x)
    }
    stored <- unclass(x)
    stored[real_rows + 3L * j - 2:0] <- c(other_values(x, stored[[1L]]), NA)
    structure(stored, class = oldClass(x))
  }, columns, seq_along(columns))
}

other_values <- function(x, value) {
  if (is.factor(x)) {
    c(1L, nlevels(x))
  } else if (is.character(x)) {
    paste0(value, 1:2)
  } else if (is.logical(x)) {
    c(FALSE, TRUE)
  } else {
    value + c(-1, 1) * (ceiling(abs(value) / 2) + 1)
  }
}

abort_not_rowwise <- function(call, label = deparse1(call)) {
  uses <- function(...) any(c(...) %in% all.names(call))
  abort(
    "`", label, "` gives a row a value or levels that depend on the other ",
    "rows, so the fit would depend on how they are cut. ",
    if (uses("ns", "bs")) {
      "Give it `knots =` and `Boundary.knots =` as numbers."
    } else if (uses("scale")) {
      "Give it `center =` and `scale =` as numbers."
    } else if (uses("cut")) {
      "Give it the `breaks =` themselves, as numbers."
    } else if (uses("poly", "polym")) {
      "Give it `raw = TRUE`, or make poly() of one variable a term by itself."
    } else if (uses("factor", "as.factor", "ordered", "addNA", "interaction")) {
      "Give each factor its levels, as in `factor(g, levels = c(1, 2, 3))`."
    } else {
      "Put numbers in place of summaries like mean(x), or make it a column."
    }
  )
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

is_blank <- function(x) {
  is.atomic(x) && is.null(dim(x)) && is.na(x[1L]) && all(is.na(x))
}
