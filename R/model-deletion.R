# What happens to a fit when one row is left out. With leverage h and weighted
# residual e, the other rows miss that row by e / (1 - h), and their RSS is
# RSS - e^2 / (1 - h).

# A difference below this part of its terms has lost too many digits.
least_remainder <- 1e-3

# For each row in use, with no names:
#
#   hat          its leverage h: 0 at weight 0, and exactly 1 if the other rows
#                cannot predict it
#   one_minus_h  1 - h, to full precision however small
#   error        if `errors`, the other rows' weighted miss; NaN where h is 1
#   sigma        if `sigmas`, the other rows' noise SD
deletions <- function(fit, errors = FALSE, sigmas = FALSE) {
  rows <- rows_for(fit)
  hat <- leverages(fit, rows)
  found <- list(hat = hat, one_minus_h = 1 - hat)
  if (errors || sigmas) found$error <- noise_residuals(fit) / found$one_minus_h
  if (min(found$one_minus_h) < least_remainder) found <- sharpened(found, fit)
  if (sigmas) found$sigma <- deleted_sigmas(fit, rows, found)
  found
}

leverages <- function(fit, rows) {
  variances <- if (is_absorbed(fit)) {
    fit <- without_aliased(classical_model(fit))
    predict_rows(fit, rows, uncertain = TRUE, warn = FALSE)$unit_variance
  } else {
    row_squares(fit, rows, row_root(fit)$root)
  }
  if (is.null(fit$weights)) {
    return(variances)
  }
  replace(variances * fit$weights, fit$weights == 0, 0)
}

# The weighted residuals, which in an exact fit are only rounding.
noise_residuals <- function(fit, residuals = fit$residuals) {
  if (fit$solution$residual_norm == 0) residuals[] <- 0
  unname(weighted_residuals(fit, residuals))
}

# Redoes the rows whose 1 - h has cancelled. With absorbed factors h was summed
# in extended precision, and only its last rounding is in doubt.
sharpened <- function(found, fit) {
  if (is_absorbed(fit)) {
    lone <- found$one_minus_h < 64 * .Machine$double.eps
    found$hat[lone] <- 1
    found$one_minus_h[lone] <- 0
    if (!is.null(found$error)) found$error[lone] <- NaN
    return(found)
  }
  exact <- row_deletions(fit)
  positive <- positive_positions(fit)
  at <- which(found$one_minus_h < least_remainder)
  found$one_minus_h[positive] <- exact$one_minus_h
  found$hat[at] <- 1 - found$one_minus_h[at]
  if (!is.null(found$error)) {
    residuals <- replace(fit$residuals, positive, exact$residuals)
    found$error <- noise_residuals(fit, residuals) / found$one_minus_h
    found$error[found$one_minus_h == 0] <- NaN
  }
  found
}

# A row that holds nearly all of the RSS is left out by fitting again. One that
# the others cannot predict takes a coefficient with it, and so changes nothing.
deleted_sigmas <- function(fit, rows, found) {
  norm <- fit$solution$residual_norm
  df <- fit$df.residual - 1
  sigmas <- rep(fit_noise(fit)$sd, length(found$hat))
  if (fit$noise$parameters == 0L || norm == 0) {
    return(sigmas)
  }
  if (df < 1) {
    return(replace(sigmas, found$hat > 0 & found$one_minus_h > 0, NaN))
  }
  left <- 1 - found$one_minus_h * (found$error / norm)^2
  norms <- norm * sqrt(abs(left))
  for (row in which(left < least_remainder & !is_absorbed(fit))) {
    rest <- rows
    rest$used <- used_rows(rows)[setdiff(positive_positions(fit), row)]
    rest$positive <- NULL
    others <- fit_model(list(design = fit$design, frame = rest))
    norms[row] <- others$solution$residual_norm
  }
  same <- c(which(found$one_minus_h == 0), which(fit$weights == 0))
  replace(norms / sqrt(df), same, sigmas[1L])
}

standardised <- function(found, sd) found$error * sqrt(found$one_minus_h) / sd

cooks_distances <- function(fit, found, sd) {
  (found$error / (sd * sqrt(fit$rank)))^2 * found$hat
}

# X (X' A X)^-1: the rows in use by the kept coefficients, in `units`.
sensitivities <- function(fit, units = 1) {
  inverse <- coef_covariance(fit)$root / units
  map <- map_product(row_root(fit)$root, t(inverse))
  values <- row_values(fit, rows_for(fit), map)
  colnames(values) <- kept_names(fit)
  values
}
