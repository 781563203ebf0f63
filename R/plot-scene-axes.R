# The axes, notes and key of a plot of a scene, and what that plot returns.

# `y` are the heights, besides the data's, that the plot should hold.
open_scene <- function(scene, y, style, key, legend, ...) {
  discrete <- !is.null(scene$levels)
  x <- if (discrete) c(0.5, length(scene$levels) + 0.5) else scene$ends
  y <- c(
    range(scene$points$y, finite = TRUE),
    within_reach(scene, y[is.finite(y)], style)
  )
  own_axis <- discrete && !identical(style$xaxt, "n") && !isFALSE(style$axes)
  if (own_axis) style$xaxt <- "n"
  dated <- inherits(scene$columns[[scene$along]], c("Date", "POSIXct"))
  open_plot(
    if (dated) axis_values(scene, x) else x, y, style, key, scene_notes(scene),
    legend = legend, xlab = scene$along, ylab = response_name(scene$fit), ...
  )
  if (own_axis) {
    looks <- style[grepl("^las$|\\.axis$", names(style))]
    labels <- list(1L, seq_along(scene$levels), as.character(scene$levels))
    do.call(graphics::axis, c(labels, looks))
  }
}

# A polynomial soon leaves the page beyond its data. The y axis follows it only
# as far as a line of twice the data's own steepness would go.
within_reach <- function(scene, y, style) {
  if (is.null(style[["xlim"]]) || !is.null(scene$levels)) {
    return(y)
  }
  ends <- scene$ends
  beyond <- diff(range(as.double(style[["xlim"]]), ends)) / diff(ends) - 1
  limits <- range(scene$points$y, finite = TRUE)
  reach <- diff(limits) * (1 + 2 * beyond)
  if (isTRUE(reach > 0)) {
    pmin(pmax(y, limits[1L] - reach), limits[2L] + reach)
  } else {
    y
  }
}

scene_notes <- function(scene) {
  values <- vapply(scene$held[scene$stated], brief, "")
  hidden <- sum(is.na(scene$points$y))
  c(
    if (length(values)) {
      paste("at", enumerate(paste(names(values), "=", values), "", 6L))
    },
    if (length(scene$dropped)) {
      paste("without the aliased", enumerate(scene$dropped, ""))
    },
    if (hidden) {
      paste(count_of(hidden, "row"), "with no estimate there not shown")
    },
    if (!is.null(robust_label(scene$fit))) {
      paste("errors", robust_label(scene$fit))
    },
    trial_note(scene$fit, scene$coef, scene$sigma)
  )
}

scene_colours <- function(scene) {
  if (!is.null(scene$by)) {
    return(group_colours(group_count(scene)))
  }
  plot_colours[[if (is.null(scene$coef)) "fit" else "trial"]]
}

# The data and the mean, or each group's.
scene_key <- function(scene, style, ...) {
  looks <- point_looks(length(scene$points$at), style, ...)
  label <- if (length(scene$stated)) "data, adjusted" else "data"
  data <- key_entry(label, looks$col[1L], pch = looks$pch[1L])
  labels <- if (!is.null(scene$by)) {
    paste(scene$by, "=", as.character(scene$groups))
  } else if (is.null(scene$coef)) {
    "fit"
  } else {
    "given coef"
  }
  lty <- style[["lty"]] %||% 1L
  c(list(data), Map(key_entry, labels, scene_colours(scene), list(lty)))
}

outside_key <- function(curve, colour) {
  if (any(curve$outside & !is.na(curve$mean))) {
    grey <- plot_colours[["guide"]]
    key_entry("extrapolated", if (length(colour) == 1L) colour else grey, "22")
  }
}

truth_key <- function(curve) {
  if (!is.null(curve$truth)) key_entry("truth", plot_colours[["truth"]], "42")
}

# What a plot returns: its curve and points in the user's terms, and `...`.
scene_drawn <- function(scene, curve, ...) {
  places <- function(rows) {
    groups <- scene$groups[rows$group]
    c(
      list(x = axis_values(scene, rows$at)),
      if (length(groups)) list(group = groups)
    )
  }
  own <- setdiff(names(curve), c("at", "group", "unit_variance", "weight"))
  invisible(list(
    curve = list2DF(c(places(curve), curve[own])),
    points = list2DF(c(places(scene$points), scene$points["y"])),
    held = scene$held[scene$stated],
    loglik = trial_loglik(scene$fit, scene$coef, scene$sigma), ...
  ))
}
