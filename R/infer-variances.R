#' The two estimates of the noise variance
#'
#' @description
#' A *residual* is a row's response less its fitted value, and *RSS* is the sum
#' of the squared residuals, each times its weight if there are weights. With n
#' rows and p coefficients, there are two usual estimates of the noise variance
#' \eqn{\sigma^2}:
#'
#' * `variance = "ml"` is RSS / n, the value that makes the likelihood greatest.
#'   On average it is too small, by the factor (n - p) / n, because the
#'   coefficients were chosen to make these very residuals small.
#' * `variance = "unbiased"` is RSS / (n - p). *Unbiased* means right on
#'   average, over many data sets. It is what [lm()] uses.
#'
#' The coefficients are the same with either. Whatever measures uncertainty is
#' not, and so two functions can differ by default:
#'
#' | Default | Functions that take `variance` |
#' | --- | --- |
#' | `"unbiased"`, as for `lm()` | `sigma()`, `vcov()`, `confint()` |
#' | | `predict()`, `simulate()`, `plot(type = "fit")` |
#' | `"ml"`, at the maximum | [predictive_variance()], [predictive_density()] |
#' | | [loglik_at()], [loglik_gradient()], [loglik_hessian()] |
#' | | [fisher_information()], [sample_coef()], [noise_coef()] |
#'
#' Intervals with `"unbiased"` use Student's t distribution, which allows for
#' the variance being only an estimate. A 95% interval then holds the truth 95%
#' of the time. Intervals with `"ml"` take the estimate to be the truth, and use
#' the normal distribution, so with few rows they are too narrow. The interval
#' for sigma itself is exact, and the same with either.
#'
#' Some results have no choice. The tests of `summary()` and `anova()` are exact
#' only with RSS / (n - p). `logLik()`, `AIC()` and `BIC()` are defined at the
#' maximum, and so use RSS / n. A fit with a known `sigma` has only that
#' variance, and a Bayesian fit only its posterior's.
#'
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' c(ml = sigma(fit, "ml"), unbiased = sigma(fit))^2
#'
#' # These agree once they use the same estimate
#' london <- data.frame(year = 2012)
#' predictive_variance(fit, london)
#' predict(fit, london, se.fit = TRUE)$se.fit^2
#' predict(fit, london, se.fit = TRUE, variance = "ml")$se.fit^2
#' @name likelm-variances
NULL
