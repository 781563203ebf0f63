#' Draw coefficients from their distribution
#'
#' Draws coefficients that are plausible given the data, so that their spread
#' shows the fit's uncertainty. For a fit from [likelm()], in the symbols of
#' [likelm-notation], the draws are from
#' \deqn{N\left(\hat w, \; \hat\sigma^2 (X^T A X)^{-1}\right),}
#' with \eqn{\hat\sigma^2 = RSS / n} by default: the covariance is then the
#' inverse of the coefficients' Fisher information.
#' For a ridge fit the covariance is its own,
#' and for a Bayesian fit the draws are from the posterior. They follow
#' [set.seed()].
#'
#' A Bayesian fit has two distributions of the coefficients. The *prior* is what
#' was believed before seeing any row, and the *posterior* is what is believed
#' after. `from = "prior"` draws from the first. It needs a fit that was given
#' `prior_cov` with finite variances, since a *flat* prior, which holds every
#' value equally likely, cannot be drawn from.
#'
#' With high raw powers, such as `year^8`, the terms are huge and nearly cancel,
#' so curves computed from these draws are lost to rounding. To see such curves
#' use `plot(fit, type = "samples")`, which avoids that.
#'
#' @inheritParams predictive_density
#' @param n How many draws.
#' @param coef The centre of the draws; by default the fit's coefficients.
#' @param from For a Bayesian fit, `"posterior"` or `"prior"`.
#' @return A matrix with a row for each draw and a column for each coefficient
#'   that is not aliased.
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' set.seed(1)
#' draws <- sample_coef(fit, 1000)
#' cov(draws)
#' vcov(fit, variance = "ml")
#'
#' # Lines that were believable before the data, and after it
#' bayes <- likelm_bayes(dist ~ speed, cars, prior_cov = c(400, 25), sigma = 15)
#' sample_coef(bayes, 3, from = "prior")
#' sample_coef(bayes, 3)
#' @export
sample_coef <- function(fit, n = 1, coef = NULL, sigma = NULL,
                        from = c("posterior", "prior"),
                        variance = c("ml", "unbiased")) {
  variance <- check_variance(variance, c("ml", "unbiased"), sigma)
  from <- check_choice(from, c("posterior", "prior"))
  fit <- at_variance(as_single_model(fit), variance)
  check_memory(n, 3 * length(coef_names(fit)))
  if (from == "prior") {
    return(prior_draws(fit, n, coef, sigma))
  }
  centre <- kept_coef(fit, coef)
  sigma <- noise_sd(fit, sigma, variance)
  coef_draws(centre, root_times(fit, sigma * draw_deviates(fit, n)))
}

prior_draws <- function(fit, n, coef, sigma) {
  prior <- proper_prior(fit)
  if (!is.null(coef) || !is.null(sigma)) {
    abort(
      "The prior has its own centre and spread, so leave `coef` and `sigma` ",
      "out."
    )
  }
  deviates <- normal_deviates(length(prior$mean), n)
  times <- if (is.matrix(prior$root)) `%*%` else `*`
  coef_draws(prior$mean, times(prior$root, deviates))
}

# A matrix of `rows` by `n` draws of the mean. For the same seed the draws are
# those of sample_coef(), but they never leave the engine's basis.
draw_means <- function(fit, rows, n, coef = NULL, sigma = NULL) {
  check_memory(n, rows$count + 3 * length(coef_names(fit)))
  single_step(fit, coef)
  steps <- noise_sd(fit, sigma) * draw_deviates(fit, n)
  map <- shift_by_root(fit, mean_map(fit, coef), steps)
  means <- row_values(fit, rows, map)
  means[is.na(predict_rows(fit, rows, warn = FALSE)$mean), ] <- NA
  means
}

# A row for each column of `steps`.
coef_draws <- function(centre, steps) {
  draws <- t(centre + steps)
  colnames(draws) <- names(centre)
  draws
}
