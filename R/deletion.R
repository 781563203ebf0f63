# What happens to a fit when one row is left out. With leverage h and weighted
# residual e, the other rows miss that row by e / (1 - h), and their RSS is
# RSS - e^2 / (1 - h). Where either difference cancels, the fit is made again
# without the row; only about p rows can be so extreme.

# A difference below this part of its terms has lost too many digits.
least_remainder <- 1e-4

# The diagonal of the hat matrix, for each row in use.
leverage <- function(fit) deletions(fit)$hat

# For each row in use, with no names:
#
#   hat    its leverage h: 0 at weight 0, and exactly 1 if the other rows cannot
#          predict it
#   rest   1 - h
#   error  if `errors`, the other rows' weighted miss; NaN where h is 1
#   sigma  if `sigmas`, the other rows' noise SD
deletions <- function(fit, errors = FALSE, sigmas = FALSE) {
  rows <- rows_for(fit)
  hat <- row_squares(fit, rows, directions(fit)$spread)
  if (!is.null(fit$weights)) hat <- hat * fit$weights
  found <- list(hat = hat, rest = 1 - hat)
  if (errors || sigmas) found$error <- noise_residuals(fit) / found$rest
  remainder <- found$rest
  if (sigmas) {
    found$sigma <- rep(sigma_without_row(fit), length(hat))
    if (isTRUE(found$sigma[1L] > 0) && is.null(fit$known_sigma)) {
      share <- (noise_residuals(fit) / fit$solution$residual_norm)^2
      remainder <- remainder - share
      found$sigma <- found$sigma * sqrt(abs(remainder / found$rest))
    }
  }
  extreme <- which(remainder < least_remainder)
  if (length(extreme)) {
    exact <- refit_deletions(fit, rows, extreme)
    for (name in names(found)) found[[name]][extreme] <- exact[, name]
  }
  found
}

# The weighted residuals, which in an exact fit are only rounding.
noise_residuals <- function(fit) {
  residuals <- unname(weighted_residuals(fit))
  if (fit$solution$residual_norm == 0) 0 * residuals else residuals
}

# The noise SD that the other rows would give if they had all of the RSS.
sigma_without_row <- function(fit) {
  df <- fit$df.residual - 1
  fit$known_sigma %||%
    if (df > 0) fit$solution$residual_norm / sqrt(df) else NaN
}

# A matrix of the rows at `out` by the fields of deletions(). Rows that each
# hold up a coefficient alone, as a factor's singletons do, take one fit between
# them; halving finds the others.
refit_deletions <- function(fit, rows, out) {
  left <- setdiff(counted_rows(fit), out)
  others <- if (length(left)) {
    fit_model(list(design = fit$design, frame = frame_part(rows, left)))
  }
  rank <- sum(!as.logical(others$solution$aliased))
  if (fit$rank - rank >= length(out)) {
    return(lone_rows(fit, length(out)))
  }
  if (length(out) > 1L) {
    halves <- split(out, seq_along(out) > length(out) / 2)
    return(do.call(rbind, lapply(halves, function(half) {
      refit_deletions(fit, rows, half)
    })))
  }
  row <- frame_part(rows, out)
  weight <- fit$weights[out] %||% 1
  odds <- weight * row_squares(others, row, directions(others)$spread)
  miss <- row_response(fit, row) - row_values(others, row, mean_map(others))
  norm <- fit$solution$residual_norm
  share <- if (norm > 0) others$solution$residual_norm / norm else 0
  cbind(
    hat = odds / (1 + odds), rest = 1 / (1 + odds),
    error = if (norm > 0) sqrt(weight) * drop(miss) else 0,
    sigma = fit$known_sigma %||% (sigma_without_row(fit) * share)
  )
}

lone_rows <- function(fit, count) {
  cbind(hat = rep(1, count), rest = 0, error = NaN, sigma = noise_model(fit)$sd)
}

# The positions, among the rows in use, of those with a positive weight.
counted_rows <- function(fit) {
  fit$frame$positive %||% seq_len(count_used(fit$frame))
}

frame_part <- function(rows, positions) {
  rows$used <- used_rows(rows)[positions]
  rows$positive <- NULL
  rows$names <- FALSE
  rows
}
