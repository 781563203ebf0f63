# Rows as one or more series in time:
#
#   sorted  the rows in order of series and time; NULL if they are already
#   gaps    in that order, each one's time since the row before, in steps, and
#           Inf at the start of a series
#   step    the usual time between rows, in the units of `time`
#
# `by` numbers each row's series, or is NULL. `label` is the term's, and
# `prototype` has the type that `time` had.
new_series <- function(time, by, order, label, prototype) {
  shown <- function(at) format(as_type_of(time[at], prototype), digits = 15L)
  sorted <- NULL
  if (!is.null(by) || is.unsorted(time)) {
    sorted <- if (is.null(by)) order(time) else order(by, time)
    time <- time[sorted]
  }
  gaps <- time - c(-Inf, time[-length(time)])
  if (!is.null(by)) gaps[c(FALSE, diff(by[sorted]) != 0L)] <- Inf
  within <- gaps[gaps < Inf]
  starts <- which(gaps == Inf)
  if (max(diff(c(starts, length(gaps) + 1L))) <= order) {
    abort(
      "`", label, "` needs a series of more than ", count_of(order, "row"), "."
    )
  }
  step <- min(within)
  if (step == 0) {
    abort(
      "`", label, "` has the time ", shown(match(0, gaps)),
      " twice in one series. Name the series with `by =`, or average those ",
      "rows."
    )
  }
  if (order == 1L && max(within) > step) step <- usual_step(within, step)
  gaps <- in_steps(gaps, step)
  if (order > 1L) check_no_gaps(gaps, shown, label)
  list(sorted = sorted, gaps = gaps, step = step)
}

# The `least` gap if the times are a series of those with some left out, and
# otherwise the median gap.
usual_step <- function(gaps, least) {
  median <- quantile(gaps, 0.5, names = FALSE, type = 1L)
  steps <- in_steps(gaps, least)
  if (median < 10 * least && all(steps == floor(steps))) least else median
}

# Times such as 1990 + 1/12 are a whole number of steps apart, but for rounding.
in_steps <- function(gaps, step) {
  gaps <- gaps / step
  whole <- round(gaps)
  near <- which(abs(gaps - whole) < 1e-6 * whole)
  replace(gaps, near, whole[near])
}

check_no_gaps <- function(gaps, shown, label) {
  at <- match(TRUE, gaps != 1 & gaps < Inf)
  if (!is.na(at)) {
    abort(
      "`", label, "` needs evenly spaced times, but there is a gap from ",
      shown(at - 1L), " to ", shown(at),
      ". Use `order = 1`, which takes gaps, or start a new series there with ",
      "`by =`. Count calendar months as 1, 2, 3 and so on."
    )
  }
}

# Each column of `values` as independent standard normals, if it is a series of
# variance 1 with coefficients `phi`; or with `inverse`, the other way. Rows are
# in the data's order. `diagonal` is the inverse SD of each one's forecast.
filter_series <- function(values, series, phi, inverse = FALSE) {
  values <- take_rows(cbind(values), series$sorted)
  found <- engine(cpp_filter(values, phi, series$gaps, inverse))
  lapply(found, take_rows, if (!is.null(series$sorted)) order(series$sorted))
}

# The correlation of values `lags` steps apart.
series_correlation <- function(phi, lags) {
  if (length(phi) == 1L) {
    return(phi^lags)
  }
  unname(ARMAacf(phi, lag.max = max(lags, length(phi)))[lags + 1])
}
