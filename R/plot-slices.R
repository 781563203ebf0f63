# p(t | x) at a few values of x: sideways on the fit, or upright on its own.
plot_slices <- function(fit, ..., at = NULL, upright = FALSE, along = NULL,
                        hold = NULL, coef = NULL, sigma = NULL, weights = NULL,
                        truth = NULL, legend = TRUE) {
  style <- plot_style(...)
  check_flag(upright)
  check_flag(legend)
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
  slices <- lapply(split(centres, seq_len(nrow(centres))), function(centre) {
    list(
      at = centre$at, response = centre$mean + z * centre$sd,
      density = dnorm(z) / centre$sd
    )
  })
  curve <- if (upright) {
    if (!is.null(truth)) {
      abort("`truth` has no place in an upright plot. Drop one.")
    }
    draw_upright(scene, slices, style, legend)
    centres
  } else {
    draw_sideways(scene, slices, truth, style, legend)
  }
  column <- function(name) unlist(lapply(slices, `[[`, name), use.names = FALSE)
  scene_drawn(scene, curve, slices = data.frame(
    x = axis_values(scene, rep(centres$at, each = length(z))),
    response = column("response"), density = column("density")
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
  ends <- range(scene$points$at, na.rm = TRUE)
  unique(ends[1L] + c(0.15, 0.45, 0.75) * diff(ends))
}

draw_upright <- function(scene, slices, style, legend) {
  colours <- group_colours(length(slices))
  values <- axis_values(scene, vapply(slices, `[[`, 0, "at"))
  labels <- paste(scene$along, "=", brief(values))
  open_plot(
    unlist(lapply(slices, `[[`, "response")),
    c(0, unlist(lapply(slices, `[[`, "density"))), style,
    key = if (legend) Map(key_entry, labels, colours, 1L),
    note = c(
      scene_notes(scene), trial_note(scene$fit, scene$coef, scene$sigma)
    ),
    xlab = response_name(scene$fit),
    ylab = density_label(scene)
  )
  Map(function(slice, colour) {
    fill <- grDevices::adjustcolor(colour, 0.15)
    graphics::polygon(slice$response, slice$density, col = fill, border = NA)
    draw_line(slice$response, slice$density, style, colour)
  }, slices, colours)
}

# All slices share one scale, so that a wider one is also a lower one.
draw_sideways <- function(scene, slices, truth, style, legend) {
  places <- vapply(slices, `[[`, 0, "at")
  share <- min(0.14, 0.7 / length(slices))
  if (is.null(scene$levels) && is.null(style$xlim)) {
    ends <- range(scene$points$at, places, na.rm = TRUE)
    style$xlim <- range(ends, max(places) + 1.1 * share * diff(ends))
  }
  curve <- shown_curve(scene, style, truth)
  colour <- group_colours(3L)[3L]
  key <- c(scene_key(scene, style), list(
    key_entry(density_label(scene), fill = tint(colour, 0.4)),
    outside_key(curve, scene_colours(scene)), truth_key(curve)
  ))
  heights <- unlist(lapply(slices, `[[`, "response"))
  open_scene(scene, c(curve$mean, heights, curve$truth), style, key, legend)

  if (!is.null(scene$levels)) share <- 0.42 / length(scene$levels)
  peak <- max(unlist(lapply(slices, `[[`, "density")))
  draw_lines <- function() {
    for (slice in slices) {
      base <- graphics::grconvertX(slice$at, "user", "npc")
      x <- graphics::grconvertX(base + share * slice$density / peak, "npc")
      graphics::polygon(
        x, slice$response,
        col = tint(colour, 0.25), border = colour, lwd = 1.5
      )
    }
    draw_mean_curves(scene, curve, style)
    draw_truth(scene, curve)
  }
  draw_data_with(draw_lines(), scene, style)
  curve
}
