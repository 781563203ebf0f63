#' Derivatives of the log-likelihood
#'
#' The *gradient* is the vector of first derivatives of [loglik_at()], and is
#' zero at the maximum. The *Hessian* is the matrix of second derivatives, and
#' says how sharp the peak is. The *Fisher information* is minus the Hessian,
#' averaged over the data that the model could give. Its inverse estimates the
#' covariance of the estimates.
#'
#' The derivatives are with respect to the coefficients and then \eqn{\sigma},
#' the noise SD. With residuals \eqn{r = t - Xw}, and the other symbols of
#' [likelm-notation], the gradient is
#' \deqn{\left(X^T A r / \sigma^2, \quad
#'   r^T A r / \sigma^3 - n / \sigma\right).}
#' The Hessian has blocks \eqn{-X^T A X / \sigma^2} for the coefficients,
#' \eqn{n / \sigma^2 - 3 r^T A r / \sigma^4} for \eqn{\sigma}, and
#' \eqn{-2 X^T A r / \sigma^3} between them. The Fisher information has the
#' blocks \eqn{X^T A X / \sigma^2}, \eqn{2n / \sigma^2} and 0.
#'
#' At the maximum the Hessian is *negative definite*: the log-likelihood curves
#' down in every direction. That always holds, since aliased columns are left
#' out. If [eigen()] finds a positive eigenvalue, as it can when columns have
#' very different sizes, that is its own rounding error.
#'
#' @inheritParams loglik_at
#' @return A vector of length p + 1, or a square matrix of that size, where p is
#'   the rank. They are `NA` for an exact fit unless `sigma` is given.
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' loglik_gradient(fit)
#' loglik_gradient(fit, coef = c(36, -0.0131), sigma = 0.3)
#' loglik_hessian(fit)
#' fisher_information(fit)
#' @export
loglik_gradient <- function(fit, coef = NULL, sigma = NULL, noise = NULL,
                            variance = c("ml", "unbiased")) {
  derivative("gradient", fit, coef, sigma, noise, variance)
}

#' @rdname loglik_gradient
#' @export
loglik_hessian <- function(fit, coef = NULL, sigma = NULL, noise = NULL,
                           variance = c("ml", "unbiased")) {
  derivative("hessian", fit, coef, sigma, noise, variance)
}

#' @rdname loglik_gradient
#' @export
fisher_information <- function(fit, sigma = NULL, noise = NULL,
                               variance = c("ml", "unbiased")) {
  derivative("information", fit, NULL, sigma, noise, variance)
}

derivative <- function(which, fit, coef, sigma, noise, variance) {
  fit <- as_model_from(fit, "likelm")
  sigma <- chosen_sigma(fit, sigma, variance)
  fit <- at_noise(fit, noise)
  if (!has_varying_noise(fit)) {
    result <- constant_derivative(fit, which, coef, sigma)
  } else if (is.null(sigma)) {
    result <- varying_derivative(fit, which, coef)
  } else {
    abort("The fit has a `noise` formula, so give `noise` and not `sigma`.")
  }
  names <- c(kept_names(fit), noise_names(fit) %||% "sigma")
  if (is.matrix(result)) {
    structure(result, dimnames = list(names, names))
  } else {
    setNames(result, names)
  }
}

constant_derivative <- function(fit, which, coef, sigma) {
  sigma <- likelihood_sigma(fit, sigma)
  likelihood <- likelihood_of(fit)
  result <- engine(switch(which,
    gradient = cpp_gradient(likelihood, single_step(fit, coef), sigma),
    hessian = cpp_hessian(likelihood, single_step(fit, coef), sigma),
    information = cpp_information(likelihood, sigma)
  ))
  if (sigma == 0) result[] <- NA
  result
}
