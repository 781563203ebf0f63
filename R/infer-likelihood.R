#' The log-likelihood at any parameters
#'
#' The *likelihood* is the density that the model gives to the data, as a
#' function of the parameters. Higher values mean parameters that explain the
#' data better, and the fit is at the highest. In the symbols of
#' [likelm-notation], its logarithm is
#' \deqn{\log L(w, \sigma) = -\frac{n}{2} \log 2\pi - n \log \sigma
#'   + \frac{1}{2} \sum_i \log a_i - \frac{RSS(w)}{2 \sigma^2}.}
#' Here \eqn{RSS(w)} is the residual sum of squares at the coefficients \eqn{w}.
#' It equals \eqn{RSS(\hat w) + (w - \hat w)^T X^T A X (w - \hat w)}, so each
#' value is quick to find, however many rows there are.
#'
#' @param fit A fit from [likelm()].
#' @param coef Coefficients; by default the fit's. Names, if any, are matched.
#'   Aliased ones are left out, or `NA`. For `loglik_at()`, a matrix or data
#'   frame gives one value for each of its rows. A matrix of one column, as
#'   [solve()] returns, is one set of coefficients.
#' @param sigma The noise SD; by default its ML estimate, or its known value.
#'   For `loglik_at()`, a vector gives one value for each element, paired with
#'   the rows of `coef` if there are several.
#' @param newdata Other rows, response included, to take the likelihood of.
#' @param pointwise Whether to give each row's term, rather than their sum.
#' @param noise For a fit with a `noise` formula, its parameters as
#'   [noise_coef()] names them; by default their ML estimates. Derivatives are
#'   then over these in place of sigma. In `loglik_at()`, `sigma` scales every
#'   row's SD, and a row of a series has its density given the earlier ones.
#' @param variance Which estimate of the noise variance to use if `sigma` is not
#'   given: `"ml"` is RSS / n, and `"unbiased"` is RSS / (n - p). See
#'   [likelm-variances].
#' @inheritParams predict.likelm
#' @return A vector with one value for each set of parameters. If `pointwise`, a
#'   vector with one for each row, or a matrix of rows by sets of parameters. A
#'   row of weight 0 contributes 0, and an incomplete row of `newdata` `NA`.
#' @seealso [loglik_gradient()]
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' loglik_at(fit)
#' loglik_at(fit, coef = c(36, -0.0131), sigma = c(0.2, 0.3))
#' loglik_at(fit, newdata = olympic100m_later, pointwise = TRUE)
#' @export
loglik_at <- function(fit, coef = NULL, sigma = NULL, newdata = NULL,
                      pointwise = FALSE, weights = NULL, noise = NULL,
                      variance = c("ml", "unbiased")) {
  fit <- as_model_from(fit, "likelm")
  sigma <- chosen_sigma(fit, sigma, variance)
  fit <- at_noise(fit, noise)
  check_flag(pointwise)
  steps <- coef_steps(fit, coef)
  sigma <- likelihood_sigma(fit, sigma, single = FALSE)
  sets <- count_pairs(ncol(steps), length(sigma))
  if (pointwise || !is.null(c(newdata, weights)) || has_varying_noise(fit)) {
    sigma <- rep_len(sigma, sets)
    terms <- pointwise_loglik(fit, coef, sigma, newdata, weights)
    if (!pointwise) {
      return(colSums(terms))
    }
    if (is.null(newdata)) terms <- napredict(fit$na.action, terms)
    return(if (ncol(terms) > 1L) terms else terms[, 1L])
  }
  norms <- engine(cpp_residual_norms(likelihood_of(fit), steps))
  gaussian_loglik(fit, norms, sigma)
}

count_pairs <- function(coefs, sigmas) {
  if (min(coefs, sigmas) > 1L && coefs != sigmas) {
    abort(
      "`coef` has ", coefs, " rows and `sigma` has ", sigmas, " values. They ",
      "are paired, so give as many of each, or one of either."
    )
  }
  max(coefs, sigmas)
}

pointwise_loglik <- function(fit, coef, sigma, newdata, weights) {
  if (is_series(fit) && !is.null(newdata)) {
    abort(
      "New rows of a series are not independent, so they have no likelihood ",
      "row by row. Score forecasts from `predict(conditional = TRUE)`."
    )
  }
  rows <- rows_for(fit, newdata, response = TRUE)
  weights <- row_precisions(fit, rows, newdata, weights)
  # One SD for all the rows is left for dnorm() to recycle.
  if (any(length(sigma) > 1L, is_series(fit), isTRUE(weights == 0))) {
    weights <- rep_len(weights, rows$count)
  }
  means <- predict_rows(fit, rows, coef = coef)$mean
  misses <- row_response(fit, rows) - means
  if (is.null(newdata) && is.null(coef) && is_exact(fit)) misses[] <- 0
  sds <- outer(row_sd(1, weights), sigma)
  terms <- if (is_series(fit)) {
    found <- filter_rows(fit, c(misses) / sds)
    dnorm(found$values, log = TRUE) + log(found$diagonal / sds)
  } else {
    dnorm(misses, sd = sds, log = TRUE)
  }
  dim(terms) <- c(rows$count, length(sigma))
  terms[which(weights == 0), ] <- 0
  rownames(terms) <- rows$names
  terms
}

# `sigma`, or the unbiased estimate if `variance` asks for that.
chosen_sigma <- function(fit, sigma, variance) {
  if (check_variance(variance, c("ml", "unbiased"), sigma) == "ml") {
    return(sigma)
  }
  if (has_varying_noise(fit)) {
    abort(
      "The fit has a `noise` formula, so in place of `variance` give `noise` ",
      "the estimates of `noise_coef(fit, \"unbiased\")`."
    )
  }
  if (!is_exact(fit)) fit_noise(fit)$sd
}

# `sigma` checked, or by default the ML estimate: 0 for an exact fit.
likelihood_sigma <- function(fit, sigma, single = TRUE) {
  if (is.null(sigma)) {
    return(if (is_exact(fit)) 0 else fit_noise(fit, "ml")$sd)
  }
  check_positive(sigma, single = single)
  as.double(sigma)
}
