# The confidence and prediction bands of the default plot: those of predict().

# The curve with the limits, such as `confidence_lower`, of each band that is
# wanted and can be known. Parameters on trial are taken as known.
with_bands <- function(scene, curve, level, interval) {
  noise <- fit_noise(scene$fit)
  if (!is.null(c(scene$coef, scene$sigma))) {
    noise <- given_noise(scene$sigma %||% fit_noise(scene$fit, "ml")$sd)
  }
  own <- if (is.null(scene$coef)) curve$unit_variance else 0
  # A row of infinite weight has no noise, so its band is that of the mean.
  weights <- list(confidence = Inf, prediction = curve$weight)
  varies <- has_varying_noise(scene$fit) && is.finite(noise$df)
  if (interval != "both") weights <- weights[names(weights) == interval]
  for (kind in names(weights)) {
    if (varies) noise$df <- band_df(scene, curve, weights[[kind]])
    reach <- interval_reach(noise, level) * noise$sd
    reach <- row_sd(reach, weights[[kind]], own)
    if (any(reach > 0, na.rm = TRUE)) {
      curve[band_columns(kind)] <- list(curve$mean - reach, curve$mean + reach)
    }
  }
  curve
}

band_columns <- function(kind) paste0(kind, c("_lower", "_upper"))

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

# The curve's bands, the outer one first. Each has one colour all along.
band_layers <- function(scene, curve, level, as_bars) {
  kinds <- c("prediction", "confidence")
  kinds <- kinds[paste0(kinds, "_lower") %in% names(curve)]
  lapply(setNames(nm = kinds), function(kind) {
    colours <- scene_colours(scene)
    lower <- curve[[band_columns(kind)[1L]]]
    upper <- curve[[band_columns(kind)[2L]]]
    inner <- kind == "confidence"
    if (inner && traits(scene$fit)$evidence) kind <- "credible"
    label <- paste0(brief(100 * level), "% ", kind)
    if (as_bars) {
      data <- at_places(scene, curve, lower = lower, upper = upper)
      colours <- tint(colours, if (inner) 0.8 else 0.5)
      lwd <- if (inner) 3.5 else 1.5
      return(new_layer("bars", data, label, col = colours, lwd = lwd))
    }
    strength <- if (inner) 0.36 else 0.14
    # Only bands that may overlap need a device with transparency.
    fill <- if (is.null(scene$by)) {
      tint(colours, strength)
    } else {
      grDevices::adjustcolor(colours, 0.7 * strength)
    }
    data <- along_curve(scene, curve, lower = lower, upper = upper)
    new_layer("band", data, label, fill = fill)
  })
}

# A cloud of `data` covers the bands, so their edges are drawn again on top.
edge_layers <- function(scene, bands, data) {
  if (nrow(data$data) <= most_points) {
    return(NULL)
  }
  edges <- lapply(bands, function(band) {
    new_layer(band$shape, band$data, col = scene_colours(scene), fill = NA)
  })
  setNames(edges, sprintf("%s_edge", names(bands)))
}
