#' Bayesian linear regression
#'
#' A *prior* is a distribution that says what we believe of the coefficients
#' before seeing the data. Bayes' rule combines it with the likelihood to give
#' the *posterior*, which is what we believe afterwards. Give your own prior
#' with `prior_mean` and `prior_cov`, or leave those out for a default one.
#'
#' In the symbols of [likelm-notation], take the prior \eqn{w \sim N(m, \Sigma)}
#' and a known noise SD. The posterior is then Gaussian, with
#' \deqn{\mathrm{cov}(w) = (X^T A X / \sigma^2 + \Sigma^{-1})^{-1}, \qquad
#'   E(w) = \mathrm{cov}(w) (X^T A t / \sigma^2 + \Sigma^{-1} m).}
#'
#' @section The prior without `prior_cov`:
#' The intercept's prior is *flat*: it favours no value over another. The other
#' coefficients, the *slopes*, are each expected to be near zero. How near is
#' set by one number, the *scale* \eqn{\omega}. To be exact, a slope times its
#' column's SD is \eqn{N(0, \omega^2 / \bar a)}, where \eqn{\bar a} is the mean
#' weight. So the prior does not depend on any variable's units.
#'
#' We do not know \eqn{\omega}, so it has a prior of its own, which
#' `prior_scale` chooses. The fit averages over a grid of its values, and over
#' \eqn{\sigma} too unless that is given.
#'
#' **`"weak"`**, the default, keeps \eqn{\omega} large, so that the data
#' decides. With enough rows the fit is close to least squares, and its
#' intervals hold the truth about as often as stated, whether few slopes matter
#' or many. In detail, \eqn{\omega} is \eqn{2.5 \sqrt{k} \, s_t / |z|} for a
#' standard normal \eqn{z}. Here k is the rank of the slopes' columns, and
#' \eqn{s_t} is the response's SD (or a known sigma, if that is larger).
#' \eqn{\sigma / \omega} is uniform between 0 and 1/2.
#'
#' **`"learned"`** lets the data make \eqn{\omega} small, and so pulls the
#' slopes towards zero as [likelm_ridge()] does. It usually predicts better when
#' there are more columns than rows. But it takes all the slopes to be of one
#' size. One real effect among many that are zero is shrunk with them, and its
#' interval often misses. In detail, \eqn{\omega / \sigma} is the size of a
#' standard Cauchy variable, on a grid from `1e-4` to `1e16` with eight points
#' for each factor of ten. An unknown variance has the prior
#' \eqn{d\sigma^2 / \sigma^2}, which is flat in its logarithm.
#'
#' Either way the posterior is a weighted average of t distributions, one for
#' each point of the grid, or of normal ones if sigma is known. Its means,
#' variances, evidence and draws are exact. Its intervals are approximate: they
#' come from a single such distribution with the same mean, variance and degrees
#' of freedom.
#'
#' @section A posterior as the next prior:
#' To go on learning from more rows, use [add_rows()]. Passing `coef(fit)` and
#' `vcov(fit)` as the next prior is right only if the columns are the same
#' functions in both fits. Terms such as `poly(x, 2)` and `scale(x)` choose
#' their columns from the rows. So a `prior_mean` for each coefficient that is
#' not 0 for such a term is an error, if the term has several columns or
#' `prior_cov` is a matrix with names. Otherwise it is a warning, since you may
#' have written the prior for these very rows. If you did, make the term a
#' column of the data.
#'
#' @inheritSection likelm_ridge More columns than rows
#' @inheritParams likelm
#' @param prior_mean The coefficients' prior mean: one number, or one for each,
#'   by name or in order. It has no effect on those with a flat prior.
#' @param prior_cov Their prior covariance matrix, or their variances in the
#'   same form as `prior_mean`. `Inf` is a flat prior. It needs `sigma`.
#' @param sigma The noise SD, if it is known.
#' @param prior_scale `"weak"` to estimate coefficients, or `"learned"` to
#'   shrink them. It cannot be given with `prior_cov`.
#' @return An object of class `likelm_bayes`, whose `coefficients` are the
#'   posterior mean.
#' @seealso [likelm_bayes-methods], [log_evidence()], [sample_coef()],
#'   [predictive_variance()]
#' @examples
#' likelm_bayes(time ~ year, olympic100m)
#'
#' # A flexible curve, smoothed by shrinking
#' likelm_bayes(time ~ poly(year, 8), olympic100m, prior_scale = "learned")
#'
#' # A flat intercept, and a slope within about 0.01 s a year of zero
#' likelm_bayes(time ~ year, olympic100m, prior_cov = c(Inf, 1e-4), sigma = 0.2)
#' @export
likelm_bayes <- function(formula, data, prior_mean = 0, prior_cov = NULL,
                         sigma = NULL, subset, weights,
                         na.action, # nolint: object_name_linter.
                         offset, contrasts = NULL,
                         prior_scale = c("weak", "learned")) {
  if (!is.null(sigma)) check_positive(sigma)
  check_numbers(prior_mean)
  if (!is.null(prior_cov) && is.null(sigma)) {
    abort(
      "`prior_cov` needs the noise SD. Give `sigma` too, or neither for a ",
      "default prior that learns both."
    )
  }
  if (!is.null(prior_cov) && !missing(prior_scale)) {
    abort("`prior_cov` sets the prior's scale, so leave `prior_scale` out.")
  }
  prior_scale <- check_choice(prior_scale, c("weak", "learned"))
  call <- match.call()
  model <- read_model(environment(), parent.frame(), call, wide = TRUE)
  settings <- list(
    mean = prior_mean, cov = prior_cov, sigma = sigma, scale = prior_scale
  )
  check_not_posterior(model, settings)
  new_bayes(model, call, settings)
}

# `model` is as under_prior() takes it. `settings` are the prior's arguments.
new_bayes <- function(model, call, settings) {
  sigma <- settings$sigma
  model <- under_prior(
    model, function(model) bayes_prior(model, settings),
    diagonal = !is.matrix(settings$cov)
  )
  prior <- model_prior(model)
  spectrum <- model_spectrum(model)
  if (is.null(sigma)) check_shows_noise(spectrum, row_count(model))
  if (is.null(settings$cov)) {
    prior <- switch(settings$scale,
      weak = with_weak_scale(prior, spectrum, row_count(model)),
      learned = with_learned_scale(prior)
    )
  }
  model <- as_kind(
    model, c("bayes_model", "prior_model"),
    prior = prior, sigma = sigma
  )
  new_fit(model, call, c("likelm_bayes", "likelm_shrunk"))
}

#' The evidence for a Bayesian model
#'
#' The *evidence* is the likelihood averaged over the prior: the density that
#' the model gave to these data before it saw them. Of two models, the data
#' favours the one with more. A needlessly flexible model spreads its density
#' over many possible data sets, and so has less. This function gives the
#' logarithm,
#' \deqn{\log p(t) = \log \int p(t \mid w, \sigma) \, p(w, \sigma) \,
#'   dw \, d\sigma.}
#' With a known sigma and the prior \eqn{N(m, \Sigma)}, it is the log density of
#' \eqn{N(X m, \sigma^2 A^{-1} + X \Sigma X^T)} at \eqn{t}. [likelm-notation]
#' defines the symbols.
#'
#' A flat prior, which favours no value, has no natural height, and is counted
#' as density 1. With `prior_scale = "learned"`, an unknown variance is flat
#' too, as \eqn{d\sigma^2 / \sigma^2}. Those constants are arbitrary, so
#' evidence compares only fits that are flat in the same parameters, which
#' `print()` names. [compare_models()] ranks no others by it.
#'
#' Evidence depends on the prior however many rows there are. The default prior
#' is broad, so it charges more for each slope than `"learned"` does, and
#' favours smaller models.
#'
#' @param fit A fit from [likelm_bayes()].
#' @return A number.
#' @examples
#' line <- likelm_bayes(time ~ year, olympic100m)
#' level <- likelm_bayes(time ~ 1, olympic100m)
#' log_evidence(line) - log_evidence(level)
#' @export
log_evidence <- function(fit) model_evidence(as_model_from(fit, "likelm_bayes"))
