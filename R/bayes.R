#' Bayesian linear regression
#'
#' With a prior \eqn{w \sim N(m, \Sigma)} and a known noise SD, the posterior is
#' Gaussian, with
#' \deqn{\mathrm{cov}(w) = (X^T A X / \sigma^2 + \Sigma^{-1})^{-1}, \qquad
#'   E(w) = \mathrm{cov}(w) (X^T A t / \sigma^2 + \Sigma^{-1} m).}
#' There may be more columns than rows.
#'
#' @section The default prior:
#' It does not depend on any variable's units. The intercept is flat. Each other
#' coefficient, times its column's SD (as in [likelm_ridge()]), is
#' \eqn{N(0, \tau^2 \sigma^2 / \bar a)}, where \eqn{\bar a} is the mean weight.
#' The one scale \eqn{\tau} is standard half-Cauchy, on a fixed grid of eight
#' points a decade from `1e-4` to `1e16`. It is integrated over, since its most
#' probable value is often zero, which would make intervals of no width. Unless
#' `sigma` is given, it too is integrated out, under the prior
#' \eqn{d\sigma^2 / \sigma^2}.
#'
#' The posterior is then a mixture of t distributions. Its means, variances,
#' evidence and draws are exact. Intervals are those of the one t distribution
#' with the same mean, variance and degrees of freedom.
#'
#' @inheritParams likelm
#' @param prior_mean The coefficients' prior mean: one number, or one for each,
#'   by name or in order. It has no effect on those with a flat prior.
#' @param prior_cov Their prior covariance matrix, or their variances in the
#'   same form as `prior_mean`. `Inf` is a flat prior. It needs `sigma`.
#' @param sigma The noise SD, if it is known.
#' @return An object of class `likelm_bayes`, whose `coefficients` are the
#'   posterior mean.
#' @seealso [likelm_bayes-methods], [log_evidence()], [sample_coef()],
#'   [predictive_variance()]
#' @examples
#' likelm_bayes(time ~ year, olympic100m)
#'
#' # A flat intercept, and a slope within about 0.01 s a year of zero
#' likelm_bayes(time ~ year, olympic100m, prior_cov = c(Inf, 1e-4), sigma = 0.2)
#' @export
likelm_bayes <- function(formula, data, prior_mean = 0, prior_cov = NULL,
                         sigma = NULL, subset, weights,
                         na.action, # nolint: object_name_linter.
                         offset, contrasts = NULL) {
  if (!is.null(sigma)) check_positive(sigma)
  check_numbers(prior_mean)
  if (!is.null(prior_cov) && is.null(sigma)) {
    abort(
      "`prior_cov` needs the noise SD. Give `sigma` too, or neither for a ",
      "default prior that learns both."
    )
  }
  model <- fit_model(read_model(environment(), parent.frame()))
  names <- model$design$names
  prior <- if (is.null(prior_cov)) {
    default_prior(model)
  } else {
    given_prior(prior_cov, names, sigma)
  }
  prior$mean <- by_coefficient(prior_mean, names, "prior_mean")[!prior$flat]
  prior$sigma <- sigma
  spectrum <- spectrum_of(model, prior)
  if (is.null(sigma)) check_shows_noise(spectrum, model$moments)
  new_shrunk(
    shrink(model, prior, spectrum), match.call(), "likelm_bayes",
    df.residual = as_count(model$moments$count - spectrum$free),
    known_sigma = sigma
  )
}

check_shows_noise <- function(spectrum, moments) {
  least <- spectrum$free + 3L
  if (moments$count < least) {
    abort(
      "The noise variance has no posterior mean with fewer than ", least,
      " rows. Give `sigma`."
    )
  }
  size <- euclidean(c(spectrum$residual_norm, spectrum$effects))
  if (size == 0) {
    abort("The response does not vary, so it shows no noise. Give `sigma`.")
  }
}

#' The evidence for a Bayesian model
#'
#' The log of the data's density with the parameters integrated out,
#' \deqn{\log p(t) = \log \int p(t \mid w, \sigma) \, p(w, \sigma) \,
#'   dw \, d\sigma.}
#' With a proper prior and a known sigma it is the log density of
#' \eqn{N(X m, \sigma^2 A^{-1} + X \Sigma X^T)}.
#'
#' A flat prior counts as density 1, and an unknown variance as
#' \eqn{d\sigma^2 / \sigma^2}. Those constants are arbitrary, so evidence
#' compares only fits that are flat in the same parameters. [compare_models()]
#' ranks no others by it.
#'
#' @param fit A fit from [likelm_bayes()].
#' @return A number.
#' @examples
#' line <- likelm_bayes(time ~ year, olympic100m)
#' level <- likelm_bayes(time ~ 1, olympic100m)
#' log_evidence(line) - log_evidence(level)
#' @export
log_evidence <- function(fit) {
  check_fit(fit, "likelm_bayes")
  check_format(fit)
  spectrum <- fit$spectrum
  scores <- strength_scores(spectrum, fit$prior, fit$moments)$score
  df <- fit$df.residual
  constant <- if (is.null(fit$known_sigma)) {
    lgamma(df / 2) - df / 2 * log(pi)
  } else {
    -df / 2 * log(2 * pi) - df * log(fit$known_sigma)
  }
  max(scores) + log(sum(exp(scores - max(scores)))) + constant +
    fit$moments$log_weight / 2 - spectrum$log_flat_volume
}

# For each lambda, the `misfit` sqrt(RSS + lambda |u|^2) at its posterior mean,
# and its log posterior probability up to a constant.
strength_scores <- function(spectrum, prior, moments) {
  lost <- lost_shares(spectrum, prior$lambda)
  misfit <- misfit_norms(spectrum, sqrt(lost))
  fit <- misfit_score(misfit, moments$count - spectrum$free, prior$sigma)
  volume <- colSums(log(lost)) / 2
  score <- log(prior$probability) + volume + fit
  list(misfit = misfit, volume = volume, score = score)
}

misfit_score <- function(misfit, df, sigma) {
  if (!is.null(sigma)) {
    return(-(misfit / sigma)^2 / 2)
  }
  -df * log(pmax(misfit, .Machine$double.xmin))
}

posterior_mixture <- function(spectrum, prior, moments) {
  found <- strength_scores(spectrum, prior, moments)
  weight <- exp(found$score - max(found$score))
  matters <- weight > 0
  weight <- weight[matters] / sum(weight)
  mixture <- list(lambda = prior$lambda[matters], weight = weight)
  if (!is.null(prior$sigma)) {
    return(c(mixture, list(ratio = 1, sd = prior$sigma)))
  }
  # Given lambda, E(sigma^2) = misfit^2 / (df - 2). A training fold may have too
  # few rows for that, but needs only its means.
  misfit <- pmax(found$misfit[matters], .Machine$double.xmin)
  overall <- euclidean(misfit * sqrt(weight))
  divisor <- max(moments$count - spectrum$free - 2, 1)
  c(mixture, list(ratio = (misfit / overall)^2, sd = overall / sqrt(divisor)))
}
