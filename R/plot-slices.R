# p(t | x) at a few values of x: sideways on the fit, or upright on its own.
plot_slices <- function(fit, ..., at = NULL, upright = FALSE, along = NULL,
                        hold = NULL, coef = NULL, sigma = NULL, weights = NULL,
                        truth = NULL, legend = TRUE) {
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
  # The matrices have a column for each slice.
  slices <- list(
    at = centres$at, density = outer(dnorm(z), centres$sd, "/"),
    response = outer(z, centres$sd) + rep(centres$mean, each = length(z))
  )
  curve <- if (upright) {
    if (!is.null(truth)) {
      abort("`truth` has no place in an upright plot. Drop one.")
    }
    draw_upright(scene, slices, style, legend)
    centres
  } else {
    draw_sideways(scene, slices, truth, style, legend)
  }
  scene_drawn(scene, curve, slices = data.frame(
    x = axis_values(scene, rep(centres$at, each = length(z))),
    response = c(slices$response), density = c(slices$density)
  ))
}

slice_places <- function(scene, at) {
  if (!is.null(at)) {
    x <- scene$columns[[scene$along]]
    return(axis_places(
      scene, predictor_values(at, x, !is.null(scene$levels), "at")
    ))
  }
  if (!is.null(scene$levels)) {
    return(seq_along(scene$levels))
  }
  unique(scene$ends[1L] + c(0.15, 0.45, 0.75) * diff(scene$ends))
}

draw_upright <- function(scene, slices, style, legend) {
  colours <- group_colours(length(slices$at))
  labels <- paste(scene$along, "=", brief(axis_values(scene, slices$at)))
  open_plot(
    slices$response, c(0, slices$density), style,
    Map(key_entry, labels, colours, 1L), scene_notes(scene),
    legend = legend, xlab = response_name(scene$fit),
    ylab = density_label(scene)
  )
  for (i in seq_along(colours)) {
    outline <- cbind(slices$response[, i], slices$density[, i])
    fill <- grDevices::adjustcolor(colours[i], 0.15)
    graphics::polygon(outline, col = fill, border = NA)
    draw_line(outline, NULL, style, colours[i])
  }
}

# All slices share one scale, so that a wider one is also a lower one.
draw_sideways <- function(scene, slices, truth, style, legend) {
  places <- slices$at
  share <- min(0.14, 0.7 / length(places))
  if (is.null(scene$levels) && is.null(style$xlim)) {
    ends <- range(scene$ends, places)
    style$xlim <- range(ends, max(places) + 1.1 * share * diff(ends))
  }
  curve <- shown_curve(scene, style, truth)
  colour <- group_colours(3L)[3L]
  key <- c(scene_key(scene, style), list(
    key_entry(density_label(scene), fill = tint(colour, 0.4)),
    outside_key(curve, scene_colours(scene)), truth_key(curve)
  ))
  heights <- c(curve$mean, slices$response, curve$truth)
  open_scene(scene, heights, style, key, legend)

  if (!is.null(scene$levels)) share <- 0.42 / length(scene$levels)
  widths <- share * slices$density / max(slices$density)
  draw_lines <- function() {
    for (i in seq_along(places)) {
      base <- graphics::grconvertX(places[i], "user", "npc")
      graphics::polygon(
        graphics::grconvertX(base + widths[, i], "npc"), slices$response[, i],
        col = tint(colour, 0.25), border = colour, lwd = 1.5
      )
    }
    draw_mean_and_truth(scene, curve, style)
  }
  draw_data_with(draw_lines(), scene, style)
  curve
}
