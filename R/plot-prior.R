#' Plot a ridge or Bayesian fit
#'
#' Both draw every type of [plot.likelm()] but `"sigma"` and `"surface"`. A
#' ridge fit has two more, against the penalty: `"path"`, each coefficient times
#' its scale \eqn{s_j}, and `"error"`, the leave-one-out error and GCV.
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
#' @export
plot.likelm_ridge <- function(x, type = "fit", ..., lambda = NULL) {
  own <- list(path = plot_ridge_path, error = plot_ridge_error)
  shared <- c("fit", "samples", "density", "slices", "noise", "sd", "acf")
  type <- check_choice(type, c(shared, names(own)))
  fit <- at_lambda(x, lambda)
  if (type %in% names(own)) {
    return(own[[type]](fit, ...))
  }
  if (!is.null(lambda) && has_rows(fit)) fit <- with_own_fitted(fit)
  plot_model(fit, type, ...)
}

#' @rdname plot.likelm_ridge
#' @export
plot.likelm_bayes <- function(x, type = "fit", ...) plot_model(x, type, ...)

plot_ridge_path <- function(fit, ..., legend = TRUE) {
  lambda <- penalty_rows(fit$path)$lambda
  coef <- scaled_coef_path(fit, lambda)
  if (!nrow(coef)) abort("The fit has no penalised coefficient to draw.")
  series <- lapply(asplit(coef, 1L), as.vector)
  label <- if (fit$standardize) "Standardised coefficient" else "Coefficient"
  draw_along_penalty(fit, lambda, series, plot_style(...), legend, ylab = label)
}

plot_ridge_error <- function(fit, ..., legend = TRUE) {
  path <- penalty_rows(fit$path)
  series <- Filter(function(e) any(is.finite(e)), c(path)[c("loo", "gcv")])
  draw_along_penalty(
    fit, path$lambda, series, plot_style(...), legend,
    ylab = "Mean squared error", log = if (spans_a_decade(series)) "xy" else "x"
  )
}

draw_along_penalty <- function(fit, lambda, series, style, legend, ...,
                               log = "x") {
  used <- guide_entry(paste("lambda =", brief(fit$lambda)))
  draw_series(
    lambda, series, style, legend,
    key = list(used), xlab = expression(lambda), log = log, ...
  )
  draw_guide(v = fit$lambda)
  invisible(as_data_frame(c(list(lambda = lambda), series)))
}
