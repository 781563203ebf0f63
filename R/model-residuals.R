# Residuals as the model's noise sees them.

# Each column of `values`, which has a row for each row in use, as
# filter_series() gives it. Rows of weight 0 stay as they are.
filter_rows <- function(fit, values, inverse = FALSE) {
  found <- list(values = cbind(values), diagonal = rep(1, NROW(values)))
  if (!is_series(fit)) {
    return(found)
  }
  varying <- fit$varying
  at <- positive_positions(fit)
  phi <- theta_parts(noise_estimates(fit)$theta, varying)$phi
  own <- filter_series(
    take_rows(found$values, at), varying$series, phi, inverse
  )
  found$values[at, ] <- own$values
  found$diagonal[at] <- own$diagonal
  found
}

# The residuals over their own SDs at the maximum. If `whitened`, what the
# earlier rows of a series could forecast of each is taken out too.
standard_residuals <- function(fit, whitened = FALSE) {
  fit <- at_variance(fit, "ml")
  found <- weighted_residuals(fit, weights = noise_weights(fit)) / fit$noise$sd
  if (whitened) found[] <- filter_rows(fit, found)$values
  found
}

# For each of `lags`: the mean product of `residuals` so far apart, each over
# its SD. A series has that of its `whitened` ones too, and the `fit`'s own.
residual_correlations <- function(fit, lags) {
  varying <- fit$varying
  gaps <- varying$series$gaps %||% rep(1, fit$moments$count)
  # Each series starts further from the last than any lag.
  steps <- round(cumsum(pmin(gaps, max(lags) + 1)))
  earlier <- lapply(lags, function(lag) match(steps - lag, steps))
  correlations <- function(whitened) {
    x <- take_rows(
      unname(standard_residuals(fit, whitened)), fit$frame$positive
    )
    x <- take_rows(x, varying$series$sorted)
    products <- vapply(earlier, function(at) mean(x * x[at], na.rm = TRUE), 0)
    products / mean(x^2)
  }
  found <- data.frame(lag = lags, residuals = correlations(FALSE))
  if (is_series(fit)) {
    found$whitened <- correlations(TRUE)
    phi <- theta_parts(varying$ml$theta, varying)$phi
    found$fit <- series_correlation(phi, lags)
  }
  found
}

# The plain columns that the rows' SDs depend on, in the rows in use. They are
# NA at weight 0.
sd_symbols <- function(fit) {
  varying <- fit$varying
  if (is.null(varying)) {
    return(list())
  }
  own <- as.list(training_symbols(as_model(varying$sd_fit)))
  x <- varying$recipe$calls[varying$roles == "proportional"]
  if (length(x) && is.name(x[[1L]])) own[[as.character(x[[1L]])]] <- varying$x
  lapply(own, in_rows_in_use, fit)
}

in_rows_in_use <- function(x, fit) {
  take_rows(x, match(seq_along(fit$residuals), positive_positions(fit)))
}

# Those, then a series' time, and then the columns that the mean depends on.
noise_symbols <- function(fit) {
  varying <- fit$varying
  own <- sd_symbols(fit)
  if (is_series(fit)) {
    label <- names(varying$recipe$calls)[varying$roles == "time"]
    time <- as_type_of(varying$time, varying$recipe$prototypes[[label]] %||% 0)
    own[[label]] <- in_rows_in_use(time, fit)
  }
  mean <- if (!is.null(fit$terms)) as.list(training_symbols(fit))
  needs <- unlist(fit$recipe$needs[mean_variables(fit)])
  columns <- c(own, mean[setdiff(intersect(needs, names(mean)), names(own))])
  Filter(function(x) NCOL(x) == 1L, columns)
}

# The `norm` of what a least-squares fit explains: about the mean if it is
# `centred`, as it is when the columns span a constant. What absorbed factors
# explain is not in the solution, so it comes from the fitted values.
explained_norm <- function(fit) {
  norm <- fit$solution$explained_norm
  if (is_absorbed(fit)) {
    values <- unname(fit$fitted.values)
    if (has_offset(fit)) values <- values - row_offsets(fit, rows_for(fit))
    values <- take_rows(values, fit$frame$positive)
    weights <- positive_weights(fit) %||% rep(1, length(values))
    values <- values - values[which.max(weights)]
    norm <- euclidean((values - weighted.mean(values, weights)) * sqrt(weights))
  }
  list(norm = norm, centred = fit$solution$centred)
}
