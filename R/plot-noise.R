# A histogram of the residuals under the Gaussian that the model gives them.
plot_noise <- function(fit, ..., breaks = NULL, coef = NULL, sigma = NULL,
                       legend = TRUE) {
  style <- plot_style(...)
  check_plot_rows(fit)
  check_trial(fit, coef, sigma)
  sd <- noise_sd(fit, sigma, positive = TRUE)
  weights <- noise_weights(fit)
  residuals <- trial_residuals(fit, coef) * sqrt(weights %||% 1)
  residuals <- take_rows(residuals, positive_rows(fit))
  breaks <- breaks %||% min(80, ceiling(2 * length(residuals)^(1 / 3)))
  bins <- with_context(
    graphics::hist(residuals, breaks, plot = FALSE), "Cannot use `breaks`"
  )
  limits <- style$xlim %||% range(bins$breaks, -3.5 * sd, 3.5 * sd)
  x <- sort(c(axis_grid(limits, 101L), axis_grid(c(-5, 5) * sd, 201L)))
  curve <- data.frame(residual = x, density = dnorm(x, sd = sd))

  fill <- style[["col"]] %||% tint(plot_colours[["data"]], 0.25)
  colour <- plot_colours[[if (is.null(sigma)) "fit" else "trial"]]
  key <- list(
    key_entry(count_of(length(residuals), "residual"), fill = fill[1L]),
    key_entry(paste("Gaussian, SD", brief(sd)), colour, style[["lty"]] %||% 1L)
  )
  open_plot(
    limits, c(0, bins$density, curve$density), style, key,
    trial_note(fit, coef, sigma),
    xlab = if (is.null(weights)) "Residual" else "Weighted residual",
    ylab = "Density", legend = legend
  )
  draw_histogram(bins, fill)
  draw_line(x, curve$density, style[names(style) != "col"], colour)
  invisible(list(
    histogram = bins, curve = curve, sigma = sd,
    loglik = trial_loglik(fit, coef, sigma)
  ))
}
