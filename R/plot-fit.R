# The default plot: the data, the mean and its bands.
fit_picture <- function(fit, ..., along = NULL, by = NULL, hold = NULL,
                        coef = NULL, sigma = NULL, weights = NULL, truth = NULL,
                        interval = NULL, level = 0.95, bars = FALSE,
                        noise_bars = FALSE, variance = NULL) {
  style <- plot_style(...)
  check_level(level)
  check_flag(noise_bars)
  if (!is.null(variance)) fit <- with_band_variance(fit, variance, coef, sigma)
  scene <- new_scene(fit, along, by, hold, coef, sigma, weights, grouped = TRUE)
  # Two bands for each of several groups would hide one another.
  interval <- interval %||% if (is.null(scene$by)) "both" else "confidence"
  intervals <- c("both", "confidence", "prediction", "none")
  interval <- check_choice(interval, intervals)
  places <- bar_places(scene, bars)
  if (is.null(scene$levels) && length(places)) {
    style$xlim <- style$xlim %||% range(scene_span(scene), places)
  }
  curve <- with_bands(scene, shown_curve(scene, style, truth), level, interval)
  # Hand-picked coefficients are drawn beside the fit that they try to match.
  if (!is.null(coef)) {
    rows <- scene_rows(scene, curve$at, curve$group)
    curve$fitted <- predict_rows(scene$fit, rows, warn = FALSE)$mean
  }
  spots <- if (length(places)) {
    with_bands(scene, scene_curve(scene, places), level, interval)
  } else if (bars) {
    every <- if (is.null(scene$levels)) 10L else 1L
    curve[seq(1L, nrow(curve), by = every), ]
  }
  bands <- band_layers(scene, spots %||% curve, level, !is.null(spots))
  lines <- c(
    list(fitted = fitted_layer(scene, curve)), mean_layers(scene, curve, style),
    list(predicted = if (length(places)) predicted_layer(scene, spots))
  )
  data <- data_layer(scene, style)
  under <- list(
    ends = ends_layer(scene, curve), noise = if (noise_bars) noise_layer(scene)
  )
  if (is.null(spots)) lines <- c(edge_layers(scene, bands, data), lines)
  layers <- c(bands, under, with_data(lines, data))
  new_picture(scene_panel(scene, layers, style), scene_value(scene, curve))
}

with_band_variance <- function(fit, variance, coef, sigma) {
  if (!is.null(c(coef, sigma))) {
    abort(
      "With `coef` or `sigma` the noise is taken as known, so leave ",
      "`variance` out."
    )
  }
  for_intervals(fit, check_choice(variance, c("unbiased", "ml")))
}

# Where the user asks for error bars, if `bars` is not just a flag.
bar_places <- function(scene, bars) {
  if (is.logical(bars)) {
    check_flag(bars)
    return(NULL)
  }
  given_places(scene, bars, "bars")
}

fitted_layer <- function(scene, curve) {
  if (!is.null(curve$fitted)) {
    data <- along_curve(scene, curve, y = curve$fitted)
    new_layer("line", data, "fit", col = plot_colours[["guide"]], lwd = 1)
  }
}

predicted_layer <- function(scene, spots) {
  data <- at_places(scene, spots, y = spots$mean)
  colours <- scene_colours(scene)[spots$group]
  new_layer("points", data, "predicted", col = colours, pch = 21L, cex = 1)
}

# One noise SD each way from each row.
noise_layer <- function(scene) {
  sd <- noise_sd(scene$fit, scene$sigma, "unbiased")
  reach <- row_sd(sd, scene$points$weight)
  y <- scene$points$y
  new_layer("bars", list(
    x = point_places(scene), lower = y - reach, upper = y + reach
  ))
}
