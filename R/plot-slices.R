# p(t | x) at a few values of x: sideways on the fit, or upright on its own.
slices_picture <- function(fit, ..., at = NULL, upright = FALSE, along = NULL,
                           hold = NULL, coef = NULL, sigma = NULL,
                           weights = NULL, truth = NULL) {
  style <- plot_style(...)
  check_flag(upright)
  scene <- new_scene(fit, along, NULL, hold, coef, sigma, weights)
  centres <- with_noise(scene, scene_curve(scene, slice_places(scene, at)))
  lost <- is.na(centres$mean + centres$sd)
  if (any(lost)) {
    abort(
      "The model has no density at ", scene$along, " = ",
      enumerate(brief(axis_values(scene, centres$at[lost])), ""),
      ". Choose other values for `at`."
    )
  }
  z <- seq(-3.5, 3.5, length.out = 141L)
  slices <- data.frame(
    piece = rep(seq_len(nrow(centres)), each = length(z)),
    response = c(outer(z, centres$sd)) + rep(centres$mean, each = length(z)),
    density = c(outer(dnorm(z), centres$sd, "/"))
  )
  if (upright) {
    if (!is.null(truth)) {
      abort("`truth` has no place in an upright plot. Drop one.")
    }
    curve <- centres
    panel <- upright_panel(scene, centres$at, slices, style)
  } else {
    share <- min(0.14, 0.7 / nrow(centres))
    if (is.null(scene$levels) && is.null(style$xlim)) {
      ends <- range(scene_span(scene), centres$at)
      style$xlim <- range(ends, max(centres$at) + 1.1 * share * diff(ends))
    }
    curve <- shown_curve(scene, style, truth)
    sideways <- sideways_layer(scene, centres$at, slices, share, style)
    lines <- c(list(slices = sideways), mean_layers(scene, curve, style))
    layers <- with_data(lines, data_layer(scene, style))
    panel <- scene_panel(scene, layers, style)
  }
  x <- axis_values(scene, centres$at[slices$piece])
  new_picture(panel, scene_value(scene, curve, slices = cbind(x, slices[-1L])))
}

slice_places <- function(scene, at) {
  if (!is.null(at)) {
    return(given_places(scene, at, "at"))
  }
  if (!is.null(scene$levels)) {
    return(seq_along(scene$levels))
  }
  unique(along_axis(c(0.15, 0.45, 0.75), scene$ends))
}

upright_panel <- function(scene, at, slices, style) {
  colours <- group_colours(length(at))
  labels <- paste(scene$along, "=", brief(axis_values(scene, at)))
  data <- list(
    x = slices$response, y = slices$density,
    group = as_group(slices$piece, labels)
  )
  pale <- grDevices::adjustcolor(colours, 0.15)
  layers <- list(
    areas = new_layer("outline", data, fill = pale),
    slices = new_layer("line", data, labels, col = colours, style = style)
  )
  new_panel(
    layers, style,
    y = c(0, slices$density), note = scene_notes(scene),
    xlab = response_name(scene$fit), ylab = density_label(scene)
  )
}

# The highest slice takes this `share` of the axis. All have one scale, so that
# a wider one is also a lower one.
sideways_layer <- function(scene, at, slices, share, style) {
  on_log <- is_log(style, "x")
  limits <- as.double(style$xlim)
  if (!is.null(scene$levels)) {
    limits <- c(1, 2)
    share <- 0.42
  }
  x <- axis_shares(at[slices$piece], limits, on_log) +
    share * slices$density / max(slices$density)
  data <- list(
    x = along_axis(x, limits, on_log), y = slices$response, piece = slices$piece
  )
  colour <- group_colours(3L)[3L]
  new_layer(
    "outline", data, density_label(scene),
    fill = tint(colour, 0.25), col = colour, lwd = 1.5
  )
}
