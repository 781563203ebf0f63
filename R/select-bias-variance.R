#' Split prediction error into bias, variance and noise
#'
#' Suppose that data \eqn{t_i = f(x_i) + \epsilon_i} is drawn again and again at
#' the same `x`, and a curve is fitted each time. The curve misses a fresh
#' response for three reasons. *Bias* is how far the average curve is from the
#' truth \eqn{f}. *Variance* is how much the curve moves from one data set to
#' the next. *Noise* is the fresh response's own \eqn{\epsilon}.
#'
#' The fitted values are \eqn{H t} for a matrix \eqn{H}, the *hat matrix*. The
#' expected squared error is the sum of the three parts, in that order:
#' \deqn{\frac{\|f - H f\|^2}{n} + \frac{\sigma^2 \mathrm{tr}(H^2)}{n}
#'   + \sigma^2.}
#' The parts are exact, so there is no simulation.
#'
#' @param truth The true mean: a function of `x`, or its value at each.
#' @param x Where the data is taken.
#' @param sigma The noise SD.
#' @param orders The orders to compare, or with `lambda` the one order to
#'   penalise. An order is a number of columns, besides the intercept.
#' @param basis What those columns are: powers of `x` (`"poly"`), bell-shaped
#'   bumps (`"rbf"`) or natural splines (`"ns"`), as in [compare_orders()].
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
#' bias_variance(sin, x, sigma = 0.3, orders = 0:8, basis = "rbf")
#' @export
bias_variance <- function(truth, x, sigma, orders = 1:8, lambda = NULL,
                          standardize = TRUE, basis = c("poly", "rbf", "ns")) {
  if (missing(truth) || missing(x) || missing(sigma)) {
    abort("`truth`, `x` and `sigma` are all needed.")
  }
  check_numbers(x)
  check_positive(sigma)
  check_flag(standardize)
  orders <- as_orders(orders)
  basis <- check_choice(basis, bases)
  mean <- truth
  if (is.function(truth)) mean <- with_context(truth(x), "`truth` failed")
  check_numbers(mean, "truth")
  if (length(mean) != length(x)) {
    abort("`truth` must give one value for each of the ", length(x), " in `x`.")
  }
  clean <- as_data_frame(list(x = as.vector(x), mean = as.vector(mean)))
  fit_order <- function(order) {
    formula <- order_formula(terms(mean ~ x), order, basis)
    as_model(without_exact_warning(likelm(formula, clean)))
  }
  parts <- if (!is.null(lambda)) {
    penalised_parts(fit_order(max(orders)), orders, lambda, standardize)
  } else if (basis == "poly") {
    nested <- nested_fits(fit_order(max(orders)), orders)
    list(order = orders, norms = nested$norms, trace = nested$ranks)
  } else {
    fits <- lapply(orders, fit_order)
    list(
      order = orders, norms = vapply(fits, residual_norm, 0),
      trace = vapply(fits, `[[`, 0, "rank")
    )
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
