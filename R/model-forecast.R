# Forecasts of a series from its last residuals. With u those over their SDs, a
# later row's own u is best forecast by k' u, where k = C^-1 c for the last
# rows' correlations C among themselves and c with that row.

# As predict_rows(), with the `precisions` of what the forecast leaves unknown.
forecast_rows <- function(fit, rows, newdata, weights) {
  if (!is_series(fit) || is.null(newdata)) {
    abort(
      "`conditional = TRUE` forecasts the later rows in `newdata`, from a fit ",
      "with ar() in its `noise`."
    )
  }
  ml <- at_variance(fit, "ml")
  last <- last_rows(fit$varying, newdata, rows$count)
  sds <- row_sd(ml$noise$sd, row_precisions(ml, rows, newdata, weights))
  training <- rows_for(fit)
  earlier <- positive_positions(fit)
  earlier_sds <- row_sd(ml$noise$sd, noise_weights(fit))

  found <- predict_rows(fit, rows)
  root <- row_root(fit)$root
  directions <- row_values(fit, rows, root)
  left <- rep(1, rows$count)
  for (at in split(seq_len(rows$count), last$row)) {
    before <- earlier[last$history(last$row[at[1L]])]
    parts <- forecast_weights(fit$varying, length(before), last$steps[at])
    share <- parts$weights * outer(sds[at], 1 / earlier_sds[before])
    found$mean[at] <- found$mean[at] + share %*% fit$residuals[before]
    some <- replace(training, "used", list(used_rows(training)[before]))
    directions[at, ] <- directions[at, ] - share %*% row_values(fit, some, root)
    left[at] <- parts$left
  }
  found$mean[last$unknown] <- NA
  found$unit_variance <- replace(rowSums(directions^2), is.na(found$mean), NA)
  found$precisions <- row_precisions(fit, rows, newdata, weights) / left
  found
}

# For each new row: the last `row` of its series in sorted order (NA for a new
# series), how many `steps` later it is, and whether that is `unknown`.
# history(row) gives the places of the rows to forecast from, the last first.
last_rows <- function(varying, newdata, count) {
  series <- varying$series
  sorted <- series$sorted %||% seq_along(series$gaps)
  starts <- which(series$gaps == Inf)
  ends <- c(starts[-1L] - 1L, length(sorted))
  by <- special_values(varying, "by", newdata, count)
  at <- if (is.null(by)) {
    rep(1L, count)
  } else {
    match(as.vector(by), varying$series_names)
  }
  time <- as.double(unclass(special_values(varying, "time", newdata, count)))
  steps <- in_steps(time - varying$time[sorted[ends[at]]], series$step)
  check_later(steps, varying)
  list(
    row = replace(ends[at], is.na(steps), NA), steps = steps,
    unknown = is.na(time) | is.na(by %||% 0),
    history = function(row) {
      sorted[row:max(row - varying$order + 1L, starts[match(row, ends)])]
    }
  )
}

check_later <- function(steps, varying) {
  early <- match(TRUE, steps <= 0)
  if (!is.na(early)) {
    abort(
      "Row ", early, " of `newdata` is not later than the last of its series, ",
      "so it cannot be forecast. Leave `conditional` out for such rows."
    )
  }
  phi <- theta_parts(varying$ml$theta, varying)$phi
  between <- match(TRUE, steps != round(steps))
  if (!is.na(between) && (length(phi) > 1L || phi < 0)) {
    abort(
      "Row ", between, " of `newdata` is not a whole number of steps after ",
      "the last of its series, and this correlation has no value between ",
      "steps."
    )
  }
}

# The ML `weights` k, a row for each of `steps`, and the share of the variance
# that they leave by REML.
forecast_weights <- function(varying, count, steps) {
  lags <- seq_len(count) - 1
  correlations <- lapply(varying[c("ml", "reml")], function(estimates) {
    phi <- theta_parts(estimates$theta, varying)$phi
    list(
      among = toeplitz(series_correlation(phi, lags)),
      with = matrix(
        series_correlation(phi, c(outer(steps, lags, "+"))),
        ncol = count
      )
    )
  })
  weights <- correlations$ml$with %*% solve(correlations$ml$among)
  reml <- correlations$reml
  list(
    weights = weights,
    left = 1 - rowSums((2 * reml$with - weights %*% reml$among) * weights)
  )
}
