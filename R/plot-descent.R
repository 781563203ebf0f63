#' @rdname likelm_descent-methods
#' @export
plot.likelm_descent <- function(x, ...) {
  style <- plot_style(...)
  steps <- 0:x$iterations
  # A gradient of exactly zero has no place on a logarithmic axis.
  gradient <- pmax(x$gradient, .Machine$double.eps)
  key <- list(guide_entry("tolerance"))
  open_plot(
    steps, c(gradient, x$tolerance, 1), style, key,
    log = "y", xlab = "Iteration", ylab = "Relative size of the gradient",
    main = descent_outcome(x), las = 0L
  )
  draw_guide(h = x$tolerance)
  draw_line(steps, gradient, style)
  if (x$iterations <= 50L) {
    draw_points(steps, gradient, style, col = plot_colours[["fit"]])
  }
  invisible(x)
}
