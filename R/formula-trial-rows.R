# Rows on which to try a term where the data is only a part of the whole. A
# chunk's own rows may be few, or all alike.

real_rows <- 3L

# A few real rows, then the first again with each column in turn made lower,
# higher and missing.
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

# Values like those of `x`, which give none of them away: the least, a middle
# one and the greatest to two digits. Text is replaced outright.
made_up <- function(x) {
  if (!is.atomic(x)) x <- as.POSIXct(x)
  some <- take_rows(x, rep(NA_integer_, real_rows))
  stored <- unclass(some)
  stored[] <- if (is.character(x)) {
    c("a", "b", "c")
  } else if (is.factor(x) || is.logical(x) || all(is.na(x))) {
    other_values(x, 1L)[c(2L, 1L, 2L)]
  } else {
    ends <- range(Re(unclass(x)), finite = TRUE)
    as.vector(signif(c(ends[2L], mean(ends), ends[1L]), 2L), typeof(x))
  }
  structure(unname(stored), class = oldClass(x))
}

# The places of the `trial` rows for which `call` has a value.
working_rows <- function(call, trial, scope) {
  Filter(
    function(i) !fails(call, lapply(trial, take_rows, i), scope),
    seq_len(NROW(trial[[1L]]))
  )
}

# is_rowwise() on the `trial` rows, with `count` copies of the first among them.
# So many reach past any lag, window or count that a data set so long can.
is_rowwise_among <- function(call, trial, scope, count, levels = FALSE) {
  own <- seq_len(NROW(trial[[1L]]))
  long <- lapply(trial, take_rows, c(own, rep(1L, count), own))
  value <- try_quietly(eval(call, long, scope))
  rows <- c(own, count + 2L * length(own))
  NROW(value) == rows[length(rows)] &&
    is_rowwise(call, long, scope, value, levels, rows)
}
