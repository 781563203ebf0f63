#' Noise that varies or runs on, and robust errors
#'
#' By default [likelm()] takes the noise to be independent, with one SD. Its
#' `noise` formula models how the noise differs from that. Its `vcov` keeps the
#' least-squares fit, and gives it standard errors that need no such model.
#' `vignette("noise")` has worked examples.
#'
#' @section The noise formula:
#' The formula is a linear model for \eqn{\log \sigma}, the logarithm of the
#' noise SD, and takes any of the usual terms. So `~ log(x)` makes the SD a
#' power of `x`, `~ x` makes it an exponential, and `~ g` gives each group its
#' own. A row's variance is still divided by its weight. A row that lacks one of
#' the formula's variables counts as incomplete. Two terms are special:
#' \describe{
#'   \item{`proportional(x)`}{The variance is \eqn{a^2 + b^2 x^2}, so there is
#'     noise even at \eqn{x = 0}. Other terms multiply that SD.}
#'   \item{`ar(time, order = 1, by = NULL)`}{An *autoregression*: each row's
#'     noise is a linear function of the `order` values before it, plus
#'     something new. Its behaviour is the same at all times, and \eqn{\sigma}
#'     is its SD about the mean. Each value of `by` is a separate *series*. Rows
#'     may come in any order, but no time may repeat in a series.
#'     With order 1, rows \eqn{k} steps apart have correlation \eqn{\phi^k}, so
#'     the times may be uneven or have gaps. A step is the least gap if the
#'     others are small multiples of that, and otherwise the median gap.
#'     \eqn{\phi} must be positive unless every \eqn{k} is whole. A higher order
#'     refuses gaps.}
#' }
#' [noise_coef()] gives the estimates. No formula gives them, so the fit starts
#' from least squares and climbs to the nearest maximum of the likelihood. There
#' may be none: a group of one row can be fitted perfectly, and its variance
#' then heads to 0. The error names the term at fault.
#'
#' @section Which noise:
#' As with constant noise, there are two estimates. [coef()], [logLik()],
#' [AIC()] and the likelihood functions, such as [loglik_at()], use the maximum
#' likelihood one. It makes the noise too small on average, so intervals from it
#' would be too narrow. [vcov()], [summary()], [confint()], [predict()] and F
#' tests therefore make three corrections.
#'
#' * They estimate the noise by *restricted maximum likelihood* (REML). That
#'   allows for the mean's having been fitted, as dividing by n - p does.
#' * They enlarge the covariance, since the rows are weighted by an estimate of
#'   their noise. This is the first-order correction of Kenward and Roger
#'   (1997).
#' * They use Satterthwaite's degrees of freedom, which are fewer where the
#'   noise is less well known.
#'
#' The last two are left out, or bounded, where they would move an interval by
#' less than 0.1%. In a short or wandering series REML may put the correlation
#' at 1. There is then a warning, and the estimate takes only 90% of REML's
#' correction to the log-likelihood, which keeps the correlation below 1.
#'
#' [sigma()] is the geometric mean of the rows' SDs at weight 1. [anova()] gives
#' F tests between fits with the same `noise`, and likelihood ratio tests
#' between those that differ in it. Cross-validation and influence hold the
#' fitted SDs fixed, and are refused for a series, whose rows are not
#' independent.
#'
#' `predict(conditional = TRUE)` forecasts a series from its last residuals. Its
#' intervals allow for the error in the coefficients, but not for that in the
#' correlation. A row whose `by` the fit has not seen starts a new series, at
#' its mean.
#'
#' A fit from chunks or moments cannot have `noise` or `vcov`, since both need
#' the rows again. [profile()], [sampling_distribution()] and the plots
#' `"sigma"` and `"surface"` are only for constant noise.
#'
#' @section Robust errors:
#' These estimate the coefficients' covariance from the residuals themselves.
#' Choose `vcov` by what the noise may do:
#' \describe{
#'   \item{`"HC0"` to `"HC3"`}{Rows are independent, but may differ in variance.
#'     The four differ in how they enlarge the residuals, which run smaller than
#'     the noise. `"HC3"` is the safest in small samples.}
#'   \item{`~ g`}{Rows with the same `g`, such as the pupils of one school, form
#'     a *cluster*, and may be correlated. With \eqn{G} clusters the covariance
#'     is multiplied by \eqn{G (n - 1) / ((G - 1) (n - p))}, and tests have
#'     \eqn{G - 1} degrees of freedom.}
#'   \item{`~ g + h`}{Two kinds of cluster, such as firms and years, with
#'     \eqn{G} the smaller count. This estimate can give a combination of
#'     coefficients a negative variance. That is set to 0, with a warning.}
#' }
#' Intervals, Wald tests, plots and tables all use that covariance. The
#' likelihood, and the noise in a prediction interval, stay those of constant
#' noise. [summary()], [confint()] and [vcov()] take `vcov =` too.
#'
#' @references Kenward, M. G. and Roger, J. H. (1997). Small sample inference
#'   for fixed effects from restricted maximum likelihood. *Biometrics*, 53,
#'   983--997.
#' @examples
#' fit <- likelm(dist ~ speed, cars, noise = ~ log(speed))
#' summary(fit)
#' plot(fit, type = "sd")
#'
#' # Welch's test
#' anova(likelm(extra ~ group, sleep, noise = ~group))
#'
#' lake <- data.frame(level = c(LakeHuron), year = 1875:1972)
#' fit <- likelm(level ~ year, lake, noise = ~ ar(year, order = 2))
#' predict(fit, data.frame(year = 1973:1975), conditional = TRUE)
#'
#' confint(likelm(weight ~ Time, ChickWeight, vcov = ~Chick))
#' @name likelm-noise
NULL

#' The parameters of the noise
#'
#' Gives the estimates of the terms of a fit's `noise` formula (see
#' [likelm-noise]), with their standard errors and intervals. The linear terms
#' are those of \eqn{\log \sigma}, so `exp()` of one is a ratio of SDs. For
#' constant noise there is just the intercept, \eqn{\log \sigma} itself.
#'
#' Standard errors come from the curvature of the log-likelihood,
#' [fisher_information()]. A 95% interval reaches 1.96 of them each way. For
#' `ar()` of order 1 that is done on the scale of `atanh()`, so that the
#' interval stays between -1 and 1. For constant noise the interval is the exact
#' one of [confint.likelm()].
#'
#' @param fit A fit from [likelm()].
#' @param variance `"ml"` gives the maximum of the likelihood. `"unbiased"`
#'   gives the restricted (REML) estimates, which allow for the mean's having
#'   been fitted as RSS / (n - p) does. Standard errors and intervals of the
#'   coefficients use those.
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
