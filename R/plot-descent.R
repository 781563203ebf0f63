#' @rdname likelm_descent-methods
#' @export
plot.likelm_descent <- function(x, ...) draw_picture(picture(x, ...))

#' @export
picture.likelm_descent <- function(x, ...) { # nolint: object_name_linter.
  style <- plot_style(...)
  # A gradient of exactly zero has no place on a logarithmic axis.
  data <- list(x = 0:x$iterations, y = pmax(x$gradient, .Machine$double.eps))
  pch <- if (x$iterations <= 50L) style$pch %||% 16L
  layers <- list(
    tolerance = new_layer("rule", list(y = x$tolerance), "tolerance"),
    gradient = new_layer("line", data, pch = pch, style = style)
  )
  new_picture(value = x, new_panel(
    layers, style,
    y = c(data$y, x$tolerance, 1), log = "y", xlab = "Iteration",
    ylab = "Relative size of the gradient", main = descent_outcome(x), las = 0L
  ))
}
