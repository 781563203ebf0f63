# The confidence and prediction bands of the default plot.

# Bands are those of predict(). Parameters on trial are taken as known.
band_noise <- function(scene) {
  if (is.null(c(scene$coef, scene$sigma))) {
    return(fit_noise(scene$fit))
  }
  given_noise(scene$sigma %||% fit_noise(scene$fit, "ml")$sd)
}

# The bands that are wanted and can be known, the inner one first.
fit_bands <- function(scene, curve, noise, level, interval) {
  own <- if (is.null(scene$coef)) curve$unit_variance else 0
  # A row of infinite weight has no noise, so its band is that of the mean.
  weights <- list(confidence = Inf, prediction = curve$weight)
  if (interval != "both") weights <- weights[names(weights) == interval]
  reaches <- lapply(weights, function(weights) {
    if (has_varying_noise(scene$fit) && is.finite(noise$df)) {
      noise$df <- band_df(scene, curve, weights)
    }
    row_sd(interval_reach(noise, level) * noise$sd, weights, own)
  })
  reaches <- Filter(function(reach) any(reach > 0, na.rm = TRUE), reaches)
  Map(function(reach, kind) {
    inner <- kind == "confidence"
    if (inner && traits(scene$fit)$evidence) kind <- "credible"
    list(
      label = paste0(brief(100 * level), "% ", kind), inner = inner,
      lower = curve$mean - reach, upper = curve$mean + reach
    )
  }, reaches, names(reaches))
}

band_df <- function(scene, curve, weights) {
  df <- weights + curve$mean
  known <- which(!is.na(df))
  if (length(known)) {
    newdata <- scene_newdata(scene, curve$at[known], curve$group[known])
    own <- if (!identical(weights, Inf)) weights[known]
    df[known] <- row_df(scene$fit, rows_for(scene$fit, newdata), newdata, own)
  }
  df
}

band_strength <- function(band) if (band$inner) 0.36 else 0.14

band_key <- function(band, scene, bars) {
  colour <- scene_colours(scene)
  if (length(colour) > 1L) colour <- plot_colours[["data"]]
  if (bars) {
    colour <- bar_colour(colour, band)
    return(key_entry(band$label, colour, 1L, lwd = bar_width(band)))
  }
  key_entry(band$label, fill = tint(colour, band_strength(band)))
}

bar_colour <- function(colour, band) tint(colour, if (band$inner) 0.8 else 0.45)

bar_width <- function(band) if (band$inner) 3 else 1.2

draw_band <- function(scene, curve, band, bars) {
  curve[c("lower", "upper")] <- band[c("lower", "upper")]
  curve$x <- slot_middle(scene, curve$at, curve$group)
  # On a logarithmic axis, a band that goes below 0 runs off the bottom.
  if (graphics::par("ylog")) {
    curve$lower <- pmax(curve$lower, graphics::grconvertY(-0.1, "npc"))
    curve$upper <- pmax(curve$upper, curve$lower)
  }
  colours <- scene_colours(scene)
  for (part in split(curve, curve$group)) {
    draw <- if (bars) draw_band_bars else draw_band_area
    draw(scene, part, band, colours[part$group[1L]])
  }
}

draw_band_bars <- function(scene, part, band, colour) {
  if (is.null(scene$levels)) part <- part[seq(1L, nrow(part), by = 10L), ]
  colour <- bar_colour(colour, band)
  draw_bars(part$x, part$lower, part$upper, colour, bar_width(band))
}

draw_band_area <- function(scene, part, band, colour) {
  fill <- function(share) band_fill(scene, colour, share * band_strength(band))
  if (is.null(scene$levels)) {
    draw_ribbon(part, with_neighbours(part$outside), fill(0.5))
    draw_ribbon(part, !part$outside, fill(1))
  } else {
    half <- slot_half(scene)
    graphics::rect(
      part$x - half, part$lower, part$x + half, part$upper,
      col = fill(1), border = NA
    )
  }
}

# Only bands that may overlap need a device with transparency.
band_fill <- function(scene, colour, strength) {
  if (is.null(scene$by)) {
    return(tint(colour, strength))
  }
  grDevices::adjustcolor(colour, 0.7 * strength)
}

draw_ribbon <- function(part, shown, fill) {
  shown <- shown & !is.na(part$lower)
  for (run in split(which(shown), cumsum(!shown)[shown])) {
    graphics::polygon(
      part$x[c(run, rev(run))], c(part$lower[run], rev(part$upper[run])),
      col = fill, border = NA
    )
  }
}

draw_bars <- function(x, lower, upper, colour, lwd = 1) {
  graphics::segments(x, lower, x, upper, col = colour, lwd = lwd, lend = "butt")
}
