# The likelihood against sigma, with the coefficients held fixed.
sigma_picture <- function(fit, ..., scale = c("likelihood", "nll"),
                          coef = NULL, sigma = NULL) {
  style <- plot_style(...)
  scale <- check_choice(scale, c("likelihood", "nll"))
  check_trial(fit, coef, sigma)
  norm <- engine(cpp_residual_norms(likelihood_of(fit), single_step(fit, coef)))
  if (norm == 0) {
    abort(
      "The fit is exact, so its likelihood grows without limit as sigma ",
      "shrinks. Give a `coef` to try."
    )
  }
  count <- row_count(fit)
  best <- norm / sqrt(count)
  marks <- c(best, sigma %||% known_sd(fit))
  limits <- style$xlim %||% range(sigma_range(best, count, scale), marks)
  grid <- axis_grid(limits, 401L, is_log(style, "x"))
  grid <- sort(unique(c(grid[grid > 0], marks)))
  loglik <- gaussian_loglik(fit, norm, grid)
  at <- match(marks, grid)
  axis <- likelihood_axis(loglik, scale)

  colours <- plot_colours[c("fit", "trial")][seq_along(marks)]
  labels <- c(
    if (scale == "nll") "minimum at" else "maximum at",
    if (is.null(sigma)) "known sigma" else "given sigma"
  )
  labels <- paste(labels[seq_along(at)], vapply(marks, brief, ""))
  layers <- list(
    places = new_layer("rule", list(x = marks), lty = 3L),
    likelihood = new_layer("line", list(x = grid, y = axis$y), style = style),
    marks = new_layer(
      "points", list(x = marks, y = axis$y[at]), labels,
      col = colours, cex = 1.3
    )
  )
  panel <- new_panel(
    layers, style,
    x = limits, y = c(axis$limits, axis$y[at]),
    note = trial_note(fit, coef, sigma %||% if (!is.null(coef)) best),
    xlab = expression(sigma), ylab = axis$label
  )
  new_picture(panel, list(
    curve = data.frame(sigma = grid, loglik, y = axis$y),
    maximum = c(sigma = best, loglik = loglik[at[1L]]),
    loglik = if (!is.null(sigma)) loglik[at[2L]]
  ))
}

# log(sigma) has a standard error of about 1 / sqrt(2n), and the likelihood
# falls more slowly above its maximum than below.
sigma_range <- function(best, count, scale) {
  steps <- if (scale == "nll") c(-4.2, 6.5) else c(-4.2, 5.5)
  best * exp(steps / sqrt(2 * max(count, 4)))
}

likelihood_axis <- function(loglik, scale) {
  top <- max(loglik)
  if (scale == "nll") {
    # It soars as sigma nears 0, which would flatten the rest.
    highest <- -top + max(2 * (top - loglik[length(loglik)]), 10)
    limits <- c(-top, min(-min(loglik), highest))
    return(list(
      y = -loglik, limits = limits, label = "Negative log-likelihood"
    ))
  }
  # A product of many densities is beyond the range of a double.
  relative <- abs(top) > 200
  list(
    y = exp(loglik - relative * top), limits = 0,
    label = if (relative) "Likelihood / its maximum" else "Likelihood"
  )
}
