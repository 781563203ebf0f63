#' The numbers behind a plot
#'
#' Gives what `plot()` would draw, as plain data frames, and draws nothing. Use
#' it to check a figure, or to design your own.
#'
#' A plot is made of *layers*, such as the data's points, the fitted line and a
#' band. A layer's columns depend on its shape:
#'
#' | shape | columns |
#' | --- | --- |
#' | points, a line or an outline | `x`, `y` |
#' | a band or error bars | `x`, `lower`, `upper` |
#' | a histogram | `left`, `right`, `lower`, `upper` |
#' | a line across the plot | `x`, or `y`, or `intercept` and `slope` |
#' | colour over the plane | `x`, `y`, `value` |
#' | labels | `x`, `y`, `label` |
#'
#' Rows of one `group` share a colour. Rows of one `piece` are joined, as one
#' sampled curve is. Where the x axis has categories, they are at 1, 2, ..., and
#' the column `level` names them.
#'
#' @param x Any object of this package that `plot()` draws: see [plot.likelm()],
#'   [plot.likelm_bayes()], [plot.likelm_comparison()], [plot.likelm_profile()]
#'   and [plot.likelm_bias_variance()].
#' @param ... The arguments of its `plot()` method, such as the type.
#' @return A named list with a data frame for each layer, from the bottom one to
#'   the top. A plot that can have several panels gives a list of such lists,
#'   one for each panel.
#' @seealso [autoplot.likelm()], to draw the same layers with ggplot2.
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' layers <- plot_data(fit)
#' names(layers)
#' head(layers$prediction)
#'
#' # Two forecasts and their error bars
#' plot_data(fit, bars = c(2012, 2016))[c("predicted", "prediction")]
#' @export
plot_data <- function(x, ...) {
  panels <- lapply(picture(x, ...)$panels, function(panel) {
    lapply(panel$layers, function(layer) {
      data <- with_dates(layer$data, panel)
      if (length(panel$levels) && length(data[["x"]])) {
        data$level <- panel$levels[round(data$x)]
      }
      data
    })
  })
  if (is.null(names(panels))) panels[[1L]] else panels
}

# Everything that a plot shows, worked out with no device.
picture <- function(x, ...) UseMethod("picture")

#' @export
picture.default <- function(x, ...) { # nolint: object_name_linter.
  abort("`x` must be a fit, or another result of likelm that plot() draws.")
}

# `panels` is one panel, or a named list of them, which share a page unless they
# are `paged`. `value` is what plot() returns.
new_picture <- function(panels, value, paged = FALSE) {
  if (inherits(panels, "likelm_panel")) panels <- list(panels)
  list(panels = panels, value = value, paged = paged)
}

# The panels of a named list of `pictures`, and the list of their values.
join_pictures <- function(pictures) {
  new_picture(
    lapply(pictures, function(picture) picture$panels[[1L]]),
    lapply(pictures, `[[`, "value")
  )
}

# A named list of `layers`, the bottom one first, on axes that hold them or else
# `x` and `y`. `...` are defaults for plot.default(), which the `style`
# overrides. The x axis has `levels` at 1, 2, ..., or the given `ticks`, or
# dates if it is `like` them.
new_panel <- function(layers, style, ..., x = NULL, y = NULL, note = NULL,
                      levels = NULL, ticks = NULL, like = NULL) {
  layers <- layers[lengths(layers) > 0L]
  axes <- utils::modifyList(list(...), style[names(style) != "legend"])
  if (length(levels)) {
    ticks <- seq_along(levels)
    x <- c(0.5, length(levels) + 0.5)
  }
  axes$xlim <- as.double(axes$xlim %||% finite_range(
    x %||% extent(layers, c("x", "left", "right")), is_log(axes, "x")
  ))
  axes$ylim <- as.double(axes$ylim %||% finite_range(
    y %||% extent(layers, c("y", "lower", "upper")), is_log(axes, "y")
  ))
  structure(class = "likelm_panel", list(
    layers = layers, axes = axes, note = note, levels = levels, ticks = ticks,
    key = if (!isFALSE(style$legend)) do.call(c, lapply(rev(layers), key_of)),
    like = if (inherits(like, c("Date", "POSIXct"))) like[0L]
  ))
}

extent <- function(layers, columns) {
  values <- lapply(layers, function(x) x$data[names(x$data) %in% columns])
  unlist(values, use.names = FALSE)
}

with_dates <- function(data, panel) {
  dated <- names(data) %in% c("x", "left", "right") & !is.null(panel$like)
  data[dated] <- lapply(data[dated], as_type_of, panel$like)
  data
}

# The shapes of layers, and the looks that each has. ?plot_data has the columns.
default_looks <- list(
  points = list(col = "#262626", pch = 19L, cex = NULL, bg = "white"),
  line = list(col = "#0072B2", lty = 1L, lwd = 2, cex = 1),
  bars = list(col = "#7F7F7F", lty = 1L, lwd = 1),
  rule = list(col = "#7F7F7F", lty = 2L, lwd = 1),
  outline = list(col = NA, lwd = 1),
  band = list(col = NA, lwd = 1),
  boxes = list(col = NA),
  image = list(),
  text = list()
)

# `data` is a list of columns, and `...` are looks: those above, a `fill`, or a
# `pch` for the points of a line. A look has a value for all, or for each level
# of the factor `group`; for points, for each row. So has the `label`, which
# puts the layer in the key. With `ends`, the key shows `fill` as a colour bar
# between those two labels. The user's `style` overrides the looks.
new_layer <- function(shape, data, label = NULL, ..., style = list()) {
  data <- data[!vapply(data, is.null, NA)]
  if (!length(data) || any(lengths(data) == 0L)) {
    return(NULL)
  }
  single <- lengths(data) == 1L
  data[single] <- lapply(data[single], rep, max(lengths(data)))
  looks <- default_looks[[shape]]
  given <- style[names(style) %in% names(looks)]
  list(
    shape = shape, data = as_data_frame(lapply(data, unname)), label = label,
    looks = Reduce(utils::modifyList, list(looks, list(...), given))
  )
}

# The factor whose `labels` are numbered by `codes`.
as_group <- function(codes, labels) {
  structure(codes, levels = make.unique(as.character(labels)), class = "factor")
}

# A layer's entries in the key: each is a `label` and the looks of its glyph.
key_of <- function(layer) {
  looks <- layer$looks
  if (length(looks$ends)) {
    return(list(c(looks[c("fill", "ends")], label = layer$label)))
  }
  if (length(layer$label) == 1L) {
    colours <- names(looks) %in% c("col", "fill")
    looks[colours] <- lapply(looks[colours], common_colour)
  }
  lapply(seq_along(layer$label), function(i) {
    c(nth_looks(looks, i), label = layer$label[[i]])
  })
}

nth_looks <- function(looks, i) {
  lapply(looks[lengths(looks) > 0L], function(x) x[(i - 1L) %% length(x) + 1L])
}
