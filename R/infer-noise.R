#' The parameters of the noise
#'
#' Gives the estimates of the terms of a fit's `noise` formula (see
#' [likelm-noise]), with their standard errors and intervals. The linear terms
#' are those of \eqn{\log \sigma}, so `exp()` of one is a ratio of SDs. For
#' constant noise there is just the intercept, \eqn{\log \sigma} itself.
#'
#' Standard errors are from the Fisher information, and intervals reach the
#' normal quantile times those each way. For `ar()` of order 1 that is done on
#' the scale of `atanh()`, so that the interval stays between -1 and 1. For
#' constant noise the interval is the exact one of [confint.likelm()].
#'
#' @param fit A fit from [likelm()].
#' @param variance `"ml"` gives the maximum of the likelihood. `"unbiased"`
#'   gives the REML estimates, which allow for the mean's having been fitted as
#'   RSS / (n - p) does. Standard errors and intervals of the coefficients use
#'   those.
#' @param level The intervals' coverage.
#' @return A matrix with a row for each parameter, and columns for the estimate,
#'   its standard error and the limits.
#' @examples
#' fit <- likelm(dist ~ speed, cars, noise = ~ log(speed))
#' noise_coef(fit)
#' noise_coef(fit, variance = "unbiased")
#' @export
noise_coef <- function(fit, variance = c("ml", "unbiased"), level = 0.95) {
  variance <- check_choice(variance, c("ml", "unbiased"))
  check_level(level)
  fit <- as_model_from(fit, "likelm")
  table <- if (has_varying_noise(fit)) {
    varying_table(at_variance(fit, variance), level)
  } else {
    fit <- at_variance(classical <- classical_model(fit), variance)
    sd <- fit_noise(fit)$sd
    limits <- log(sigma_limits(classical, level))
    rbind(`(Intercept)` = c(log(sd), sqrt(noise_covariance(fit)) / sd, limits))
  }
  colnames(table) <- c(
    c(ml = "ML estimate", unbiased = "REML estimate")[[variance]], "Std. Error",
    percent_labels(c(1 - level, 1 + level) / 2)
  )
  table
}

varying_table <- function(fit, level) {
  estimate <- noise_parameters(fit)
  errors <- sqrt(diag(noise_covariance(fit)))
  reach <- outer(errors, qnorm(c(1 - level, 1 + level) / 2))
  limits <- estimate + reach
  last <- length(estimate)
  if (is_series(fit) && names(estimate)[last] == "ar1") {
    phi <- estimate[last]
    limits[last, ] <- tanh(atanh(phi) + reach[last, ] / (1 - phi^2))
  }
  cbind(estimate, errors, limits)
}
