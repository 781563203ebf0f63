# A model's *noise* is independent, with variance sigma^2 / a at weight a:
#
#   sd, ml_sd   sigma as R's generics take it, and at the likelihood's maximum
#   df          the degrees of freedom of intervals that use `sd`
#   parameters  how many were estimated: 1, or 0 if sigma is known
#   log_weight  the sum of log(a), for the likelihood's determinant
#   posterior   whether `sd` is the SD of a t distribution, not its scale
#
# By default sigma is the model's known one, or else from its residuals.
new_noise <- function(model, sd = NULL, df = model$df.residual) {
  known <- model[["sigma"]]
  noise <- list(
    sd = known, ml_sd = known, df = Inf, parameters = 0L,
    log_weight = model$moments$log_weight, posterior = FALSE
  )
  if (is.null(known)) {
    norm <- if (df > 0) model$solution$residual_norm else NA_real_
    sds <- if (is.null(sd)) {
      norm / sqrt(c(df, model$moments$count))
    } else {
      c(sd, sd)
    }
    noise[c("sd", "ml_sd", "df", "parameters", "posterior")] <-
      list(sds[1L], sds[2L], df, 1L, !is.null(sd))
  }
  noise
}

# The noise, with the `sd` that `variance` asks for.
fit_noise <- function(fit, variance = "unbiased") {
  noise <- fit$noise
  if (variance == "ml") noise$sd <- noise$ml_sd
  noise
}

# The model as it is with that estimate of the noise, in its covariance too.
at_variance <- function(fit, variance) {
  if (variance == "ml") {
    fit$noise$sd <- fit$noise$ml_sd
    fit$at_ml <- TRUE
  }
  fit
}

# at_variance(), for intervals. The ML estimate is *plugged in*: taken to be the
# truth, so that they are normal. A posterior has only its own.
for_intervals <- function(fit, variance) {
  if (variance == "ml" && !isTRUE(fit$noise$posterior)) {
    fit <- at_variance(fit, "ml")
    fit$noise$df <- Inf
  }
  fit
}

is_plugged_in <- function(fit) isTRUE(fit$at_ml) && is.infinite(fit$noise$df)

# Noise of an SD that the user gives.
given_noise <- function(sd, df = Inf) list(sd = sd, df = df)

# NULL if sigma was estimated.
known_sd <- function(fit) if (fit$noise$parameters == 0L) fit$noise$sd

# The SD of a row of weight `weights` about a mean whose own variance is
# `unit_variance` times sigma^2.
row_sd <- function(sd, weights, unit_variance = 0) {
  sd * sqrt(unit_variance + 1 / weights)
}

# How many standard errors an interval reaches each way.
interval_reach <- function(noise, level) {
  df <- noise$df
  df[df <= 0] <- NA
  distinct <- unique(df)
  quantiles <- qt((1 - level) / 2, distinct, lower.tail = FALSE)
  reach <- quantiles[match(df, distinct)]
  if (isTRUE(noise$posterior)) reach * sqrt(1 - 2 / df) else reach
}

# `sigma` checked, or by default the fit's estimate, which may be 0 unless it
# must be `positive`.
noise_sd <- function(fit, sigma, variance = "ml", positive = FALSE) {
  if (!is.null(sigma)) {
    check_positive(sigma)
    return(as.double(sigma))
  }
  sd <- fit_noise(fit, variance)$sd
  if (is.na(sd) || positive && sd == 0) {
    abort("The fit is exact, so it has no estimate of the noise. Give `sigma`.")
  }
  sd
}

# fit_noise(), unless `scale` gives the variance. An exact fit has no SD.
testing_noise <- function(fit, scale = 0) {
  if (!is.numeric(scale) || !isTRUE(scale >= 0 & scale < Inf)) {
    abort("`scale` must be one number: a known noise variance, or 0.")
  }
  if (scale > 0) {
    return(given_noise(sqrt(scale)))
  }
  noise <- fit_noise(fit)
  if (is_exact(fit)) noise$sd <- NA_real_
  noise
}

weighted_residuals <- function(fit, residuals = fit$residuals,
                               weights = fit$weights) {
  if (is.null(weights)) {
    return(residuals)
  }
  residuals <- residuals * sqrt(weights)
  if (!is.null(fit$frame$positive)) residuals[fit$weights == 0] <- 0
  residuals
}

# The exact interval for sigma, as a row: RSS / sigma^2 is chi-square.
sigma_limits <- function(fit, level) {
  noise <- fit$noise
  ratios <- if (is.finite(noise$df)) {
    sqrt(noise$df / qchisq(c(1 + level, 1 - level) / 2, noise$df))
  } else {
    c(1, 1)
  }
  rbind(sigma = noise$sd * ratios)
}
