#' Plot bias, variance and noise
#'
#' @param x The result of [bias_variance()].
#' @param ... Arguments of [plot.default()].
#' @param legend Whether to draw the key.
#' @return The rows of `x` that were drawn, invisibly. Those with `lambda = 0`
#'   have no place on the logarithmic axis.
#' @examples
#' plot(bias_variance(sin, seq(0, 2 * pi, length.out = 15), 0.3, orders = 0:9))
#' @export
plot.likelm_bias_variance <- function(x, ..., legend = TRUE) {
  draw_picture(picture(x, ..., legend = legend))
}

#' @export
picture.likelm_bias_variance <- function(x, ...) { # nolint: object_name_linter.
  style <- plot_style(...)
  parts <- c(
    total = "total", "squared bias" = "bias2", variance = "variance",
    noise = "noise"
  )
  penalised <- "lambda" %in% names(x)
  check_has_columns(names(x), c(if (!penalised) "order", parts), "x")
  if (penalised) x <- penalty_rows(x)
  layers <- series_layers(
    if (penalised) x$lambda else x$order, setNames(c(x)[parts], names(parts)),
    style, c(total = which.min(x$total)),
    colours = plot_colours[c("data", "truth", "fit", "guide")]
  )
  new_picture(value = x, new_panel(
    layers, style,
    xlab = if (penalised) expression(lambda) else "Order",
    ylab = "Expected squared error", log = if (penalised) "x" else "",
    ticks = if (!penalised) x$order
  ))
}
