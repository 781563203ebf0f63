# Drawing a scene: its axes, curves, bands and data. A *curve* is a data frame
# from scene_curve(). On a discrete axis each level has a slot of its own, in
# which the groups stand side by side.

# `y` are the heights, besides the data's, that the plot should hold.
open_scene <- function(scene, y, style, key, legend, ...) {
  check_flag(legend)
  fit <- scene$fit
  discrete <- !is.null(scene$levels)
  x <- if (discrete) {
    c(0.5, length(scene$levels) + 0.5)
  } else {
    range(scene$points$at, na.rm = TRUE)
  }
  y <- c(range(scene$points$y, finite = TRUE), within_reach(scene, y, style))
  own_axis <- discrete && !identical(style$xaxt, "n") && !isFALSE(style$axes)
  if (own_axis) style$xaxt <- "n"
  dated <- inherits(scene$columns[[scene$along]], c("Date", "POSIXct"))
  open_plot(
    if (dated) axis_values(scene, x) else x, y, style,
    key = if (legend) key,
    note = c(scene_notes(scene), trial_note(fit, scene$coef, scene$sigma)),
    xlab = scene$along, ylab = names(fit$design$variables)[fit$design$response],
    ...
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
  ends <- range(scene$points$at, na.rm = TRUE)
  beyond <- diff(range(as.double(style[["xlim"]]), ends)) / diff(ends) - 1
  limits <- range(scene$points$y, finite = TRUE)
  reach <- diff(limits) * (1 + 2 * beyond)
  if (isTRUE(reach > 0)) pmin(pmax(y, limits[1L] - reach), limits[2L] + reach) else y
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
    if (hidden) paste(count_of(hidden, "row"), "with no estimate there not shown")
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

# The middle of each group's slot, and half its width.
slot_middle <- function(scene, at, group) {
  if (is.null(scene$levels)) {
    return(at)
  }
  at + 0.8 * ((group - 0.5) / group_count(scene) - 0.5)
}

slot_half <- function(scene) 0.32 / group_count(scene)

# One group's line through the heights `y`, dashed where it extrapolates.
draw_curve <- function(scene, curve, y, colour, lwd = 2, lty = 1L) {
  x <- slot_middle(scene, curve$at, curve$group)
  if (!is.null(scene$levels)) {
    half <- slot_half(scene)
    graphics::segments(x - half, y, x + half, y, colour, lty, lwd, lend = "butt")
    return(invisible())
  }
  graphics::lines(x, replace(y, curve$outside, NA), col = colour, lwd = lwd, lty = lty)
  beyond <- with_neighbours(curve$outside)
  graphics::lines(x, replace(y, !beyond, NA), col = colour, lwd = lwd, lty = "22")
}

with_neighbours <- function(x) x | c(x[-1L], FALSE) | c(FALSE, x[-length(x)])

draw_means_of <- function(scene, curve, style) {
  Map(function(part, colour) {
    draw_curve(
      scene, part, part$mean, colour, style[["lwd"]] %||% 2, style[["lty"]] %||% 1L
    )
  }, split(curve, curve$group), scene_colours(scene))
}

# The places of the rows. Within a slot they are spread by the golden ratio's
# multiples, which fall evenly and leave the random numbers alone.
point_places <- function(scene) {
  points <- scene$points
  x <- slot_middle(scene, points$at, points$group)
  if (is.null(scene$levels)) {
    return(x)
  }
  x + 1.2 * slot_half(scene) * ((seq_along(x) * 0.618034) %% 1 - 0.5)
}

# A cloud of rows would hide the curves, so it goes under them, and a few rows
# go on top. `curves` is the drawing of those curves, not yet evaluated.
draw_data_with <- function(curves, scene, style, ...) {
  points <- scene$points
  few <- length(points$at) <= most_points
  if (few) force(curves)
  colour <- if (is.null(scene$by)) plot_colours[["data"]] else scene_colours(scene)
  draw_points(point_places(scene), points$y, style, col = colour[points$group], ...)
  force(curves)
}

# The true curve's heights, or NULL.
true_heights <- function(scene, truth, at) {
  if (is.null(truth)) {
    return(NULL)
  }
  y <- if (is.function(truth)) {
    with_context(truth(axis_values(scene, at)), "Cannot evaluate `truth`")
  }
  if (!is.numeric(y) || !length(y) %in% c(1L, length(at))) {
    abort("`truth` must be a function that gives a number for each x.")
  }
  as.double(y)
}

truth_key <- function(curve) {
  if (!is.null(curve$truth)) key_entry("truth", plot_colours[["truth"]], "42")
}

draw_truth <- function(scene, curve) {
  if (is.null(curve$truth)) {
    return(invisible())
  }
  curve$outside <- FALSE
  if (is.null(scene$levels)) curve <- curve[curve$group == 1L, ]
  draw_curve(scene, curve, curve$truth, plot_colours[["truth"]], lty = "42")
}

# What a plot returns: its curve and points in the user's terms, and `...`.
scene_drawn <- function(scene, curve, ...) {
  places <- function(rows) {
    groups <- scene$groups[rows$group]
    c(list(x = axis_values(scene, rows$at)), if (length(groups)) list(group = groups))
  }
  own <- setdiff(names(curve), c("at", "group", "spread", "weight"))
  invisible(list(
    curve = list2DF(c(places(curve), curve[own])),
    points = list2DF(c(places(scene$points), scene$points["y"])),
    held = scene$held[scene$stated],
    loglik = trial_loglik(scene$fit, scene$coef, scene$sigma), ...
  ))
}
