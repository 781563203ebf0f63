# p(t | x) as colour over the plane, with the parameters held fixed.
plot_density <- function(fit, ..., along = NULL, hold = NULL, coef = NULL,
                         sigma = NULL, weights = NULL, truth = NULL,
                         legend = TRUE) {
  style <- plot_style(...)
  scene <- new_scene(fit, along, NULL, hold, coef, sigma, weights)
  if (is.null(scene$levels) && is.null(style$xlim)) {
    style$xlim <- padded_ends(scene, style)
  }
  curve <- with_noise(scene, shown_curve(scene, style, truth))
  extrapolates <- any(curve$outside) && "xlim" %in% ...names()
  # Many points would cover the colour, so an even selection stands for them.
  count <- length(scene$points$at)
  shown <- round(seq(1, count, length.out = min(count, 500L)))

  colours <- ramp_colours(64L)
  peak <- dnorm(0, sd = min(curve$sd, na.rm = TRUE))
  guide <- plot_colours[["guide"]]
  data <- scene_key(scene, style, pch = 21L)[[1L]]
  if (count > length(shown)) {
    data$label <- paste0(data$label, " (500 of ", count_of(count, "row"), ")")
  }
  ends <- c("0", format(peak, digits = 2L))
  key <- list(
    data, key_entry(density_label(scene), fill = colours, ends = ends),
    if (extrapolates) key_entry("end of the data", guide, "22", lwd = 1),
    truth_key(curve)
  )
  tails <- curve$mean + c(-3 * curve$sd, 3 * curve$sd)
  open_scene(scene, c(tails, curve$truth), style, key, legend, xaxs = "i")
  image <- draw_density(scene, curve, style, colours, peak)
  if (extrapolates) {
    graphics::abline(v = data_ends(scene), col = guide, lty = "22")
  }
  draw_data_with(
    draw_truth(scene, curve), scene, style,
    pch = 21L, bg = "white", shown = shown
  )
  scene_drawn(scene, curve, response = image$response, density = image$density)
}

draw_density <- function(scene, curve, style, colours, peak) {
  limits <- graphics::grconvertY(0:1, "npc")
  response <- axis_grid(limits, 300L, is_log(style, "y"))
  density <- dnorm(outer(curve$mean, response, "-"), sd = curve$sd)
  continuous <- is.null(scene$levels)
  graphics::image(
    if (continuous) curve$at else c(0, curve$at) + 0.5, response, density,
    zlim = c(0, peak), col = colours, add = TRUE,
    useRaster = continuous && !is_log(style, "[xy]")
  )
  list(response = response, density = density)
}

# The data's range, with the margin that an axis leaves by default.
padded_ends <- function(scene, style) {
  ends <- scene$ends
  if (ends[1L] == ends[2L]) {
    ends <- if (ends[1L] == 0) c(-1, 1) else range(ends * c(0.6, 1.4))
  }
  if (is_log(style, "x")) {
    return(exp(grDevices::extendrange(log(pmax(ends, 0)), f = 0.04)))
  }
  grDevices::extendrange(ends, f = 0.04)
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
