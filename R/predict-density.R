#' The density of a new response
#'
#' The model says that a response \eqn{t} is Gaussian, and centred on the fitted
#' mean. This gives the height of that bell curve. For a row \eqn{x} of weight
#' \eqn{a}, with coefficients \eqn{w} and noise SD \eqn{\sigma},
#' \deqn{p(t \mid x, w, \sigma) = \sqrt{\frac{a}{2 \pi \sigma^2}}
#'   \exp\left(-\frac{a (t - x^T w)^2}{2 \sigma^2}\right).}
#' It takes the parameters as known, and so leaves out the doubt about them that
#' [predictive_variance()] and prediction intervals add.
#'
#' @inheritParams predictive_variance
#' @param response The values of \eqn{t}, on the scale of the formula's left
#'   side. Each is taken with every row.
#' @param coef One set of coefficients; by default the fit's. Names, if any, are
#'   matched. Aliased ones are left out, or `NA`.
#' @param sigma The noise SD; by default its ML estimate, or its known value.
#' @param variance Which estimate of the noise variance to use if `sigma` is not
#'   given: `"ml"` is RSS / n, and `"unbiased"` is RSS / (n - p). See
#'   [likelm-variances].
#' @param log Whether to give the logarithm.
#' @return A matrix with a row for each row of `newdata` and a column for each
#'   value of `response`.
#' @seealso [loglik_at()], whose `pointwise = TRUE` takes each row at its own
#'   response.
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' predictive_density(fit, data.frame(year = c(2012, 2040)), c(9.3, 9.6, 9.9))
#' @export
predictive_density <- function(fit, newdata = NULL, response, coef = NULL,
                               sigma = NULL, log = FALSE, weights = NULL,
                               variance = c("ml", "unbiased")) {
  variance <- check_variance(variance, c("ml", "unbiased"), sigma)
  fit <- at_variance(as_single_model(fit, absorbed = TRUE), variance)
  check_flag(log)
  response <- response_values(fit, if (!missing(response)) response)
  sigma <- noise_sd(fit, sigma, variance, positive = TRUE)
  single_step(fit, coef)
  rows <- rows_for(fit, newdata)
  mean <- predict_rows(fit, rows, coef = coef)$mean
  sd <- row_sd(sigma, row_precisions(fit, rows, newdata, weights))
  sd <- rep_len(sd, rows$count)
  mean[is.na(sd)] <- NA
  density <- engine(cpp_densities(mean, sd, response, log))
  rownames(density) <- rows$names
  if (is.null(newdata)) napredict(fit$na.action, density) else density
}

# Values of the response as plain numbers, in the units that the fit's had.
response_values <- function(fit, response) {
  if (is.null(response)) {
    abort("`response` is needed: give one or more values of the response.")
  }
  response <- as_numbers(response, "response")
  own <- response_prototype(fit)
  if (!symbol_type(response) %in% c("numeric", "logical", symbol_type(own))) {
    abort(
      "`response` is ", symbol_type(response), ", but the fit's was ",
      symbol_type(own), ". Convert it."
    )
  }
  as.double(unclass(conform_class(response, own, "response")))
}
