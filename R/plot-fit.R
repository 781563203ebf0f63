# The default plot: the data, the mean and its bands.
plot_fit <- function(fit, ..., along = NULL, by = NULL, hold = NULL,
                     coef = NULL, sigma = NULL, weights = NULL, truth = NULL,
                     interval = c("both", "confidence", "prediction", "none"),
                     level = 0.95, bars = FALSE, noise_bars = FALSE,
                     legend = TRUE) {
  style <- plot_style(...)
  interval <- check_choice(interval, c("both", "confidence", "prediction", "none"))
  check_level(level)
  check_flag(bars)
  check_flag(noise_bars)
  scene <- new_scene(fit, along, by, hold, coef, sigma, weights)
  curve <- scene_curve(scene, scene_grid(scene, style))
  curve$truth <- true_heights(scene, truth, curve$at)
  noise <- band_noise(scene)
  bands <- fit_bands(scene, curve, noise, level, interval)
  whiskers <- if (noise_bars) trial_sd(fit, noise$sd) / sqrt(scene$points$weight)
  # Hand-picked coefficients are drawn beside the fit that they try to match.
  if (!is.null(coef)) curve$fitted <- scene_curve(scene, unique(curve$at), NULL)$mean

  key <- c(
    scene_key(scene, style), lapply(bands, band_key, scene, bars),
    list(
      if (!is.null(coef)) key_entry("fit", plot_colours[["guide"]], 1L, lwd = 1),
      outside_key(curve, scene_colours(scene)), truth_key(curve)
    )
  )
  limits <- unlist(lapply(bands, `[`, c("lower", "upper")), recursive = FALSE)
  curve[sub(".", "_", names(limits), fixed = TRUE)] <- limits
  reached <- scene$points$y + c(-1 * whiskers, whiskers)
  heights <- c(curve$mean, curve$truth, reached, unlist(limits, use.names = FALSE))
  open_scene(scene, heights, style, key, legend)
  for (band in rev(bands)) draw_band(scene, curve, band, bars)
  if (noise_bars) {
    y <- scene$points$y
    draw_bars(point_places(scene), y - whiskers, y + whiskers, plot_colours[["guide"]])
  }
  draw_data_with(draw_fit_lines(scene, curve, bands, style), scene, style)
  scene_drawn(scene, curve)
}

draw_fit_lines <- function(scene, curve, bands, style) {
  parts <- split(seq_len(nrow(curve)), curve$group)
  thin <- function(y, colours) {
    Map(function(rows, colour) {
      draw_curve(scene, curve[rows, ], y[rows], colour, lwd = 1)
    }, parts, colours)
  }
  # A cloud covers the bands, so their edges are drawn again on top of it.
  if (length(scene$points$at) > most_points) {
    for (band in bands) lapply(band[c("lower", "upper")], thin, scene_colours(scene))
  }
  if (!is.null(curve$fitted)) thin(curve$fitted, plot_colours[["guide"]])
  draw_means_of(scene, curve, style)
  draw_truth(scene, curve)
}
