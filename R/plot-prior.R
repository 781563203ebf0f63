#' Plot a ridge or Bayesian fit
#'
#' Both draw the types of [plot.likelm()], but for `"sigma"` and, for a ridge
#' fit, `"surface"`. A ridge fit has two more, against the penalty: `"path"`,
#' each coefficient times its scale \eqn{s_j}, and `"error"`, the leave-one-out
#' error and GCV.
#'
#' @section Prior and posterior:
#' For a Bayesian fit, `"surface"` draws the posterior density of two
#' coefficients, averaged over the others. Its ellipse holds the share `level`
#' of the probability. With `prior_cov` both are exact. Otherwise they are those
#' of the t distribution that gives the fit's intervals. Each of the returned
#' `contours` has a `density`. With a `ylim`, the plot is sheared only if you
#' ask, so that a series of plots has the same axes.
#'
#' `"surface"` and `"samples"` take `from = "prior"`, to show what was believed
#' before any row was seen. As for [sample_coef()], the fit needs a `prior_cov`
#' with finite variances.
#'
#' @param x A fit from [likelm_ridge()] or [likelm_bayes()].
#' @param type What to draw.
#' @param ... As for [plot.likelm()].
#' @param lambda A penalty to draw, or to mark, in place of the chosen one.
#' @return What was drawn, invisibly: as for [plot.likelm()], or a data frame
#'   with a row for each positive `lambda`.
#' @examples
#' ridge <- likelm_ridge(time ~ poly(year, 8, raw = TRUE), olympic100m)
#' plot(ridge)
#' plot(ridge, "path")
#' plot(ridge, "error")
#'
#' octic <- time ~ poly(year, 8)
#' plot(likelm_bayes(octic, olympic100m, prior_scale = "learned"), "samples")
#'
#' # Learning a line: the prior, and then the posterior after 1, 2 and 20 rows
#' set.seed(1)
#' rows <- data.frame(x = runif(20, -1, 1))
#' rows$t <- -0.3 + 0.5 * rows$x + rnorm(20, sd = 0.2)
#' fit <- likelm_bayes(t ~ x, rows[1, ], prior_cov = 0.5, sigma = 0.2)
#' show <- function(fit, ...) {
#'   for (type in c("surface", "samples")) {
#'     plot(fit, type, xlim = c(-2, 2), ylim = c(-2, 2), legend = FALSE, ...)
#'   }
#' }
#' before <- par(mfcol = c(2, 4), mar = c(4, 4, 2, 1))
#' show(fit, from = "prior")
#' show(fit)
#' for (new in list(2, 3:20)) {
#'   fit <- add_rows(fit, rows[new, ])
#'   show(fit)
#' }
#' par(before)
#' @export
plot.likelm_ridge <- function(x, type = "fit", ..., lambda = NULL) {
  draw_picture(picture(x, type, ..., lambda = lambda))
}

#' @rdname plot.likelm_ridge
#' @export
plot.likelm_bayes <- function(x, type = "fit", ...) {
  draw_picture(picture(x, type, ...))
}

# nolint start: object_name_linter.
#' @export
picture.likelm_bayes <- function(x, type = "fit", ...) {
  model_picture(x, type, ...)
}

#' @export
picture.likelm_ridge <- function(x, type = "fit", ..., lambda = NULL) {
  # nolint end
  own <- list(path = ridge_path_picture, error = ridge_error_picture)
  shared <- c("fit", "samples", "density", "slices", "noise", "sd", "acf")
  type <- check_choice(type, c(shared, names(own)))
  fit <- at_lambda(x, lambda)
  if (type %in% names(own)) {
    return(own[[type]](fit, plot_style(...)))
  }
  if (!is.null(lambda) && has_rows(fit)) fit <- with_own_fitted(fit)
  model_picture(fit, type, ...)
}

ridge_path_picture <- function(fit, style) {
  lambda <- penalty_rows(fit$path)$lambda
  coef <- scaled_coef_path(fit, lambda)
  if (!nrow(coef)) abort("The fit has no penalised coefficient to draw.")
  series <- lapply(asplit(coef, 1L), as.vector)
  label <- if (fit$standardize) "Standardised coefficient" else "Coefficient"
  penalty_picture(fit, lambda, series, style, ylab = label, log = "x")
}

ridge_error_picture <- function(fit, style) {
  path <- penalty_rows(fit$path)
  series <- Filter(function(e) any(is.finite(e)), c(path)[c("loo", "gcv")])
  penalty_picture(
    fit, path$lambda, series, style,
    ylab = "Mean squared error", log = if (spans_a_decade(series)) "xy" else "x"
  )
}

penalty_picture <- function(fit, lambda, series, style, ...) {
  label <- paste("lambda =", brief(fit$lambda))
  used <- new_layer("rule", list(x = fit$lambda[fit$lambda > 0]), label)
  layers <- c(list(lambda = used), series_layers(lambda, series, style))
  new_picture(
    new_panel(layers, style, xlab = expression(lambda), ...),
    as_data_frame(c(list(lambda = lambda), series))
  )
}
