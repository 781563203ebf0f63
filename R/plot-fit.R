# The default plot: the data, the mean and its bands.
plot_fit <- function(fit, ..., along = NULL, by = NULL, hold = NULL,
                     coef = NULL, sigma = NULL, weights = NULL, truth = NULL,
                     interval = NULL, level = 0.95, bars = FALSE,
                     noise_bars = FALSE, legend = TRUE) {
  style <- plot_style(...)
  # Two bands for each of several groups would hide one another.
  interval <- interval %||% if (is.null(by)) "both" else "confidence"
  intervals <- c("both", "confidence", "prediction", "none")
  interval <- check_choice(interval, intervals)
  check_level(level)
  check_flag(bars)
  check_flag(noise_bars)
  scene <- new_scene(fit, along, by, hold, coef, sigma, weights)
  curve <- shown_curve(scene, style, truth)
  noise <- band_noise(scene)
  bands <- fit_bands(scene, curve, noise, level, interval)
  whiskers <- if (noise_bars) {
    row_sd(noise_sd(fit, sigma, "unbiased"), scene$points$weight)
  }
  # Hand-picked coefficients are drawn beside the fit that they try to match.
  if (!is.null(coef)) {
    rows <- scene_rows(scene, curve$at, curve$group)
    curve$fitted <- predict_rows(scene$fit, rows, warn = FALSE)$mean
  }

  key <- c(
    scene_key(scene, style), lapply(bands, band_key, scene, bars),
    list(
      if (!is.null(coef)) {
        key_entry("fit", plot_colours[["guide"]], 1L, lwd = 1)
      },
      outside_key(curve, scene_colours(scene)), truth_key(curve)
    )
  )
  limits <- unlist(lapply(bands, `[`, c("lower", "upper")), recursive = FALSE)
  curve[sub(".", "_", names(limits), fixed = TRUE)] <- limits
  reached <- c(scene$points$y - whiskers, scene$points$y + whiskers)
  heights <- c(
    curve$mean, curve$truth, reached, unlist(limits, use.names = FALSE)
  )
  open_scene(scene, heights, style, key, legend)
  for (band in rev(bands)) draw_band(scene, curve, band, bars)
  if (noise_bars) {
    y <- scene$points$y
    draw_bars(
      point_places(scene), y - whiskers, y + whiskers, plot_colours[["guide"]]
    )
  }
  draw_data_with(draw_fit_lines(scene, curve, bands, style), scene, style)
  scene_drawn(scene, curve)
}

draw_fit_lines <- function(scene, curve, bands, style) {
  thin <- function(y, colours) draw_curves(scene, curve, y, colours, lwd = 1)
  # A cloud covers the bands, so their edges are drawn again on top of it.
  if (length(scene$points$at) > most_points) {
    for (band in bands) {
      lapply(band[c("lower", "upper")], thin, scene_colours(scene))
    }
  }
  if (!is.null(curve$fitted)) thin(curve$fitted, plot_colours[["guide"]])
  draw_mean_and_truth(scene, curve, style)
}
