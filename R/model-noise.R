# The noise `sd`, and the degrees of freedom `df` of intervals that use it. A
# `posterior` SD is already that of a t distribution, not its scale.
noise_model <- function(fit, variance = "unbiased") {
  if (!is.null(fit$known_sigma)) {
    return(list(sd = fit$known_sigma, df = Inf))
  }
  df <- fit$df.residual
  if (inherits(fit, "likelm_bayes")) {
    return(list(sd = fit$solution$mixture$sd, df = df, posterior = TRUE))
  }
  divisor <- if (variance == "ml") fit$moments$count else df
  sd <- if (df > 0) fit$solution$residual_norm / sqrt(divisor) else NA_real_
  list(sd = sd, df = df)
}

# How many standard errors an interval reaches each way.
interval_reach <- function(noise, level) {
  if (!(noise$df > 0)) {
    return(NA_real_)
  }
  reach <- qt((1 - level) / 2, noise$df, lower.tail = FALSE)
  if (isTRUE(noise$posterior)) reach * sqrt(1 - 2 / noise$df) else reach
}

# `sigma` checked, or by default the fit's estimate, which may be 0 unless it
# must be `positive`.
noise_sd <- function(fit, sigma, variance = "ml", positive = FALSE) {
  if (!is.null(sigma)) {
    check_positive(sigma)
    return(as.double(sigma))
  }
  sd <- noise_model(fit, variance)$sd
  if (is.na(sd) || positive && sd == 0) {
    abort("The fit is exact, so it has no estimate of the noise. Give `sigma`.")
  }
  sd
}

# noise_model(), unless `scale` gives the variance. An exact fit has no SD.
testing_noise <- function(fit, scale = 0) {
  if (!is.numeric(scale) || !isTRUE(scale >= 0 & scale < Inf)) {
    abort("`scale` must be one number: a known noise variance, or 0.")
  }
  if (scale > 0) {
    return(list(sd = sqrt(scale), df = Inf))
  }
  noise <- noise_model(fit)
  if (is_exact(fit)) noise$sd <- NA_real_
  noise
}

weighted_residuals <- function(fit, residuals = fit$residuals) {
  if (is.null(fit$weights)) {
    return(residuals)
  }
  residuals <- residuals * sqrt(fit$weights)
  if (!is.null(fit$frame$positive)) residuals[-fit$frame$positive] <- 0
  residuals
}
