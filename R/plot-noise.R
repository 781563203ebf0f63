# A histogram of the residuals under the Gaussian that the model gives them.
noise_picture <- function(fit, ..., breaks = NULL, coef = NULL, sigma = NULL) {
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

  layers <- list(
    histogram = histogram_layer(
      bins, count_of(length(residuals), "residual"), style[["col"]]
    ),
    gaussian = new_layer(
      "line", list(x = x, y = curve$density), paste("Gaussian, SD", brief(sd)),
      col = plot_colours[[if (is.null(sigma)) "fit" else "trial"]],
      style = style[c("lwd", "lty")]
    )
  )
  panel <- new_panel(
    layers, style,
    x = limits, note = trial_note(fit, coef, sigma), ylab = "Density",
    xlab = if (is.null(weights)) "Residual" else "Weighted residual"
  )
  new_picture(panel, list(
    histogram = bins, curve = curve, sigma = sd,
    loglik = trial_loglik(fit, coef, sigma)
  ))
}

# `bins` are from hist().
histogram_layer <- function(bins, label, fill = NULL, heights = bins$density) {
  edges <- bins$breaks
  data <- list(
    left = edges[-length(edges)], right = edges[-1L], lower = 0,
    upper = heights
  )
  fill <- fill %||% tint(plot_colours[["data"]], 0.25)
  new_layer("boxes", data, label, fill = fill, col = "white")
}
