# Curves whose coefficients are drawn from their distribution.
samples_picture <- function(fit, ..., n = 30L, along = NULL, by = NULL,
                            hold = NULL, coef = NULL, sigma = NULL,
                            truth = NULL, from = c("posterior", "prior")) {
  style <- plot_style(...)
  check_count(n)
  from <- check_choice(from, c("posterior", "prior"))
  scene <- new_scene(fit, along, by, hold, coef, sigma, grouped = TRUE)
  noise_sd(fit, sigma, positive = TRUE)
  curve <- shown_curve(scene, style, truth)
  # One call for all the groups, so that a draw is one set of coefficients.
  rows <- scene_rows(scene, curve$at, curve$group)
  label <- count_of(n, "draw")
  if (from == "prior") {
    check_memory(n, rows$count + 3 * length(coef_names(fit)))
    coefs <- rbind(proper_prior(fit)$mean, prior_draws(fit, n, coef, sigma))
    means <- row_values(scene$fit, rows, mean_map(scene$fit, coefs))
    samples <- means[, -1L, drop = FALSE]
    curve[c("mean", "outside")] <- list(means[, 1L], FALSE)
    lines <- mean_layers(scene, curve, style, "prior mean")
    label <- paste(label, "from the prior")
  } else {
    samples <- draw_means(scene$fit, rows, n, coef, sigma)
    lines <- mean_layers(scene, curve, style)
    lines <- with_data(lines, data_layer(scene, style))
  }
  data <- along_curve(
    scene, lapply(curve[c("at", "group")], rep, n),
    y = c(samples), piece = c(col(samples))
  )
  pale <- tint(scene_colours(scene), 0.4)
  draws <- new_layer("line", data, label, col = pale, lwd = 1)
  new_picture(
    scene_panel(scene, c(list(samples = draws), lines), style),
    scene_value(scene, curve, samples = unname(samples))
  )
}
