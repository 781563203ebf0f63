# The one check that a term works row by row. It is made when a model is fitted,
# on new rows before they are predicted, and on every chunk.

# Whether rows get the `value` that they got among all of `columns` when they
# are alone, and when they are in another order among other neighbours. With
# `levels`, a factor must have the same levels each time too.
is_rowwise <- function(call, columns, scope, value, levels = FALSE,
                       rows = telling_rows(c(columns, list(value)))) {
  # Multiples of the golden ratio fall evenly, and need no random numbers.
  count <- NROW(value)
  mixed <- 1 + floor((seq_len(min(count, 2000L)) * 0.6180339887) %% 1 * count)
  probes <- c(list(c(rows, mixed, rev.default(rows))), rows)
  all_agree <- function() {
    for (probe in probes) {
      again <- eval_rows(call, take_each(columns, probe), scope)
      same <- same_values(again, take_rows(value, probe)) &&
        (!levels || identical(levels(again), levels(value)))
      if (!same) {
        return(FALSE)
      }
    }
    TRUE
  }
  isTRUE(try_quietly(all_agree()))
}

# A lone row is evaluated as two of a kind, since R treats one apart: x[, 1:2]
# drops to a vector, and poly(x, z) takes `z` for the degree.
eval_rows <- function(call, columns, scope) {
  if (NROW(columns[[1L]]) != 1L) {
    return(eval(call, columns, scope))
  }
  value <- eval(call, take_each(columns, c(1L, 1L)), scope)
  if (NROW(value) == 2L) take_rows(value, 1L)
}

# The rows that a lag, clipping or imputing would change: the ends and the
# middle, and each column's extremes and first gap.
telling_rows <- function(columns) {
  count <- NROW(columns[[1L]])
  cells <- c(1, ceiling(count / 2), count)
  for (x in columns) {
    if (!is.atomic(x)) next
    x <- unclass(x)
    cells <- c(
      cells,
      if (is.numeric(x) || is.logical(x)) c(which.min(x), which.max(x)),
      if (anyNA(x)) which.max(is.na(x)),
      use.names = FALSE
    )
  }
  unique.default((cells - 1) %% count + 1)
}

# Numbers may differ by rounding, as a matrix product's do with its shape.
same_values <- function(a, b) {
  if (identical(a, b)) {
    return(TRUE)
  }
  plain <- function(x) as.vector(if (is.factor(x)) x else unclass(x))
  a <- plain(a)
  b <- plain(b)
  if (!identical(is.na(a), is.na(b))) {
    return(FALSE)
  }
  if (!is.numeric(a) || !is.numeric(b)) {
    return(identical(a, b) || all(is.na(a)))
  }
  size <- max(abs(b[is.finite(b)]), 0)
  all(a == b | abs(a - b) <= 1e-10 * size, na.rm = TRUE)
}

fails <- function(call, columns, scope) {
  is.null(try_quietly(list(eval_rows(call, columns, scope))))
}

abort_not_rowwise <- function(call, label = deparse1(call)) {
  uses <- function(...) any(c(...) %in% all.names(call))
  abort(
    "`", label, "` gives a row a value or levels that depend on the other ",
    "rows, so the fit would depend on how they are cut. ",
    if (uses("ns", "bs")) {
      "Give it `knots =` and `Boundary.knots =` as numbers."
    } else if (uses("rbf")) {
      "Give it `centres =` as numbers."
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
