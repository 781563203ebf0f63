# Curves whose coefficients are drawn from their distribution.
plot_samples <- function(fit, ..., n = 30L, along = NULL, by = NULL,
                         hold = NULL, coef = NULL, sigma = NULL, truth = NULL,
                         legend = TRUE) {
  style <- plot_style(...)
  check_count(n)
  scene <- new_scene(fit, along, by, hold, coef, sigma)
  noise_sd(fit, sigma, positive = TRUE)
  curve <- shown_curve(scene, style, truth)
  # One call for all the groups, so that a draw is one set of coefficients.
  rows <- scene_rows(scene, curve$at, curve$group)
  samples <- unname(draw_means(scene$fit, rows, n, coef, sigma))

  colours <- scene_colours(scene)
  pale <- tint(colours, 0.4)
  key <- c(scene_key(scene, style), list(
    key_entry(count_of(n, "draw"), pale[1L], 1L, lwd = 1),
    outside_key(curve, colours), truth_key(curve)
  ))
  open_scene(scene, c(samples, curve$truth), style, key, legend)
  draw_lines <- function() {
    for (i in seq_len(n)) draw_curves(scene, curve, samples[, i], pale, lwd = 1)
    draw_mean_and_truth(scene, curve, style)
  }
  draw_data_with(draw_lines(), scene, style)
  scene_drawn(scene, curve, samples = samples)
}
