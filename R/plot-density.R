# p(t | x) as colour over the plane, with the parameters held fixed.
plot_density <- function(fit, ..., along = NULL, hold = NULL, coef = NULL,
                         sigma = NULL, weights = NULL, truth = NULL,
                         legend = TRUE) {
  style <- plot_style(...)
  scene <- new_scene(fit, along, NULL, hold, coef, sigma, weights)
  if (is.null(scene$levels)) style$xlim <- style$xlim %||% padded_ends(scene, style)
  curve <- with_noise(scene, shown_curve(scene, style, truth))

  colours <- ramp_colours(64L)
  peak <- dnorm(0, sd = min(curve$sd, na.rm = TRUE))
  key <- list(
    scene_key(scene, style, pch = 21L)[[1L]],
    key_entry(density_label(scene), fill = colours, ends = c("0", format(peak, digits = 2L))),
    if (any(curve$outside & !is.na(curve$mean)) && "xlim" %in% ...names()) {
      key_entry("end of the data", plot_colours[["guide"]], "22", lwd = 1)
    },
    truth_key(curve)
  )
  tails <- curve$mean + c(-3 * curve$sd, 3 * curve$sd)
  open_scene(scene, c(tails, curve$truth), style, key, legend, xaxs = "i")

  response <- axis_grid(graphics::grconvertY(0:1, "npc"), 300L, is_log(style, "y"))
  density <- matrix(dnorm(rep(response, each = nrow(curve)), curve$mean, curve$sd), nrow(curve))
  graphics::image(
    if (is.null(scene$levels)) curve$at else c(0, curve$at) + 0.5, response, density,
    zlim = c(0, peak), col = colours, add = TRUE,
    useRaster = is.null(scene$levels) && !is_log(style, "[xy]")
  )
  if (length(key[[3L]])) {
    graphics::abline(v = data_ends(scene), col = plot_colours[["guide"]], lty = "22")
  }
  draw_data_with(draw_truth(scene, curve), scene, style, pch = 21L, bg = "white")
  scene_drawn(scene, curve, response = response, density = density)
}

# The data's range, with the room around it that an axis leaves by default.
padded_ends <- function(scene, style) {
  ends <- range(scene$points$at, na.rm = TRUE)
  if (is_log(style, "x")) {
    return(exp(grDevices::extendrange(log(pmax(ends, 0)), f = 0.04)))
  }
  grDevices::extendrange(ends, f = 0.04)
}

# The curve with the `sd` of a new row's noise.
with_noise <- function(scene, curve) {
  sd <- noise_sd(scene$fit, scene$sigma, positive = TRUE)
  if (all(is.na(curve$weight))) {
    abort(
      "The fit is weighted, so a new row's density depends on its weight. ",
      "Give one as `weights`."
    )
  }
  curve$sd <- sd / sqrt(curve$weight)
  curve
}

density_label <- function(scene) {
  paste0("p(", response_name(scene$fit), " | ", scene$along, ")")
}
