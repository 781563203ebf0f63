#' Split prediction error into bias, variance and noise
#'
#' For data \eqn{t_i = f(x_i) + \epsilon_i} at fixed `x`, a linear fit with hat
#' matrix \eqn{H} has this expected squared error on fresh responses at the same
#' `x`:
#' \deqn{\frac{\|f - H f\|^2}{n} + \frac{\sigma^2 \mathrm{tr}(H^2)}{n}
#'   + \sigma^2.}
#' The parts are exact, so there is no simulation.
#'
#' @param truth The true mean: a function of `x`, or its value at each.
#' @param x Where the data is taken.
#' @param sigma The noise SD.
#' @param orders The polynomial orders to compare, or with `lambda` the one
#'   order to penalise.
#' @param lambda Penalties to compare, as in
#'   `likelm_ridge(y ~ poly(x, order, raw = TRUE), lambda = )`.
#' @inheritParams likelm_ridge
#' @return A data frame of class `likelm_bias_variance`, with columns `order`
#'   (or `lambda`), `bias2`, `variance`, `noise` and `total`.
#' @seealso [plot.likelm_bias_variance()]
#' @examples
#' x <- seq(0, 2 * pi, length.out = 15)
#' bias_variance(sin, x, sigma = 0.3, orders = 0:8)
#' bias_variance(sin, x, sigma = 0.3, orders = 8, lambda = 10^(-6:0))
#' @export
bias_variance <- function(truth, x, sigma, orders = 1:8, lambda = NULL,
                          standardize = TRUE) {
  if (missing(truth) || missing(x) || missing(sigma)) {
    abort("`truth`, `x` and `sigma` are all needed.")
  }
  check_numbers(x)
  check_positive(sigma)
  check_flag(standardize)
  orders <- as_orders(orders)
  mean <- truth
  if (is.function(truth)) mean <- with_context(truth(x), "`truth` failed")
  check_numbers(mean, "truth")
  if (length(mean) != length(x)) {
    abort("`truth` must give one value for each of the ", length(x), " in `x`.")
  }
  clean <- as_data_frame(list(x = as.vector(x), mean = as.vector(mean)))
  formula <- mean ~ poly(x, max(orders), raw = TRUE)
  fit <- as_model(without_exact_warning(likelm(formula, clean)))
  parts <- if (is.null(lambda)) {
    nested <- nested_fits(fit, orders)
    list(order = orders, norms = nested$norms, trace = nested$ranks)
  } else {
    penalised_parts(fit, orders, lambda, standardize)
  }
  bias2 <- parts$norms^2 / length(x)
  variance <- sigma^2 * parts$trace / length(x)
  table <- as_data_frame(c(parts[1L], list(
    bias2 = bias2, variance = variance, noise = rep(sigma^2, length(bias2)),
    total = bias2 + variance + sigma^2
  )))
  structure(table, class = c("likelm_bias_variance", "data.frame"))
}

penalised_parts <- function(fit, orders, lambda, standardize) {
  check_lambda(lambda)
  if (length(orders) > 1L) abort("With `lambda`, give one of the `orders`.")
  spectrum <- spectrum_of(fit, slope_prior(fit, standardize))
  list(
    lambda = as.double(lambda),
    norms = misfit_norms(spectrum, lost_shares(spectrum, lambda)),
    trace = spectrum$free + colSums(kept_shares(spectrum, lambda)^2)
  )
}
