# What happens to a fit when one row is left out. With leverage h and weighted
# residual e, the other rows miss that row by e / (1 - h), and their RSS is
# RSS - e^2 / (1 - h).

# A difference below this part of its terms has lost too many digits.
least_remainder <- 1e-3

# For each row in use, with no names:
#
#   hat    its leverage h: 0 at weight 0, and exactly 1 if the other rows cannot
#          predict it
#   slack  1 - h, to full precision however small
#   error  if `errors`, the other rows' weighted miss; NaN where h is 1
#   sigma  if `sigmas`, the other rows' noise SD
deletions <- function(fit, errors = FALSE, sigmas = FALSE) {
  rows <- rows_for(fit)
  hat <- row_squares(fit, rows, directions(fit)$root)
  if (!is.null(fit$weights)) hat <- hat * fit$weights
  found <- list(hat = hat, slack = 1 - hat)
  if (errors || sigmas) found$error <- noise_residuals(fit) / found$slack
  if (min(found$slack) < least_remainder) found <- sharpened(found, fit)
  if (sigmas) found$sigma <- deleted_sigmas(fit, rows, found)
  found
}

# The weighted residuals, which in an exact fit are only rounding.
noise_residuals <- function(fit, residuals = fit$residuals) {
  if (fit$solution$residual_norm == 0) residuals[] <- 0
  unname(weighted_residuals(fit, residuals))
}

# Redoes the rows whose 1 - h has cancelled.
sharpened <- function(found, fit) {
  exact <- row_deletions(fit)
  counted <- counted_positions(fit)
  at <- which(found$slack < least_remainder)
  found$slack[counted] <- exact$one_minus_h
  found$hat[at] <- 1 - found$slack[at]
  if (!is.null(found$error)) {
    residuals <- replace(fit$residuals, counted, exact$residuals)
    found$error <- noise_residuals(fit, residuals) / found$slack
    found$error[found$slack == 0] <- NaN
  }
  found
}

# A row that holds nearly all of the RSS is left out by fitting again. One that
# the others cannot predict takes a coefficient with it, and so changes nothing.
deleted_sigmas <- function(fit, rows, found) {
  norm <- fit$solution$residual_norm
  df <- fit$df.residual - 1
  sigmas <- rep(noise_model(fit)$sd, length(found$hat))
  if (!is.null(fit$known_sigma) || norm == 0) {
    return(sigmas)
  }
  if (df < 1) {
    return(replace(sigmas, found$hat > 0 & found$slack > 0, NaN))
  }
  left <- 1 - found$slack * (found$error / norm)^2
  norms <- norm * sqrt(abs(left))
  for (row in which(left < least_remainder)) {
    rest <- rows
    rest$used <- used_rows(rows)[setdiff(counted_positions(fit), row)]
    rest$positive <- NULL
    others <- fit_model(list(design = fit$design, frame = rest))
    norms[row] <- others$solution$residual_norm
  }
  same <- c(which(found$slack == 0), which(fit$weights == 0))
  replace(norms / sqrt(df), same, sigmas[1L])
}

standardised <- function(found, sd) found$error * sqrt(found$slack) / sd

cooks_distances <- function(fit, found, sd) {
  (found$error / (sd * sqrt(fit$rank)))^2 * found$hat
}

# X (X' A X)^-1: the rows in use by the kept coefficients, in `units`.
sensitivities <- function(fit, units = 1) {
  inverse <- coef_covariance(fit)$inverse / units
  map <- map_product(directions(fit)$root, t(inverse))
  values <- row_values(fit, rows_for(fit), map)
  colnames(values) <- kept_names(fit)
  values
}
