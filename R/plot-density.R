# p(t | x) as colour over the plane, with the parameters held fixed.
density_picture <- function(fit, ..., along = NULL, hold = NULL, coef = NULL,
                            sigma = NULL, weights = NULL, truth = NULL) {
  style <- plot_style(...)
  scene <- new_scene(fit, along, NULL, hold, coef, sigma, weights)
  extended <- !is.null(style$xlim)
  if (is.null(scene$levels) && !extended) {
    style$xlim <- density_span(scene, style)
  }
  curve <- with_noise(scene, shown_curve(scene, style, truth))
  # Many points would cover the colour, so an even selection stands for them.
  shown <- evenly(length(scene$points$at), 500L)
  layers <- list(
    ends = if (extended) ends_layer(scene, curve),
    truth = truth_layer(scene, curve),
    data = data_layer(scene, style, pch = 21L, shown = shown)
  )
  on_log <- is_log(style, "y")
  if (is.null(style$ylim)) {
    tails <- new_layer("band", list(
      x = curve$at, lower = curve$mean - 3 * curve$sd,
      upper = curve$mean + 3 * curve$sd
    ))
    held <- scene_panel(scene, c(layers, list(tails)), style)$axes$ylim
    style$ylim <- padded(held, on_log)
  }
  response <- axis_grid(style$ylim, 300L, on_log)
  density <- dnorm(outer(curve$mean, response, "-"), sd = curve$sd)
  image <- image_layer(scene, curve, response, density)
  layers <- c(list(density = image), layers)
  new_picture(
    scene_panel(scene, layers, style, xaxs = "i", yaxs = "i"),
    scene_value(scene, curve, response = response, density = density)
  )
}

density_span <- function(scene, style) {
  on_log <- is_log(style, "x")
  padded(axis_grid(scene_span(scene), 2L, on_log), on_log)
}

# The colours span the density's peaks over the data. Where the noise is far
# smaller than is typical, a peak would leave the rest blank, so it is cut off.
image_layer <- function(scene, curve, response, density) {
  peaks <- dnorm(0, sd = curve$sd)
  over_data <- !curve$outside & !is.na(peaks)
  typical <- if (any(over_data)) peaks[over_data] else peaks[!is.na(peaks)]
  top <- min(max(typical), 2 * median(typical))
  cut <- any(peaks > top, na.rm = TRUE)
  data <- list(
    x = rep(curve$at, length(response)), y = rep(response, each = nrow(curve)),
    value = c(density)
  )
  new_layer(
    "image", data, density_label(scene),
    fill = ramp_colours(64L), top = top,
    ends = c("0", paste0(format(top, digits = 2L), if (cut) "+"))
  )
}

# The curve with the `sd` of a new row's noise.
with_noise <- function(scene, curve) {
  sd <- noise_sd(scene$fit, scene$sigma, positive = TRUE)
  if (all(is.na(curve$weight))) {
    if (!is_weighted(scene$fit) || !is.null(scene$weights)) {
      abort("The fit's `noise` has no value along this curve.")
    }
    abort(
      "The fit is weighted, so a new row's density depends on its weight. ",
      "Give one as `weights`."
    )
  }
  curve$sd <- row_sd(sd, curve$weight)
  curve
}

density_label <- function(scene) {
  paste0("p(", response_name(scene$fit), " | ", scene$along, ")")
}
