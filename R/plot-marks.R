# Drawing a scene's curves and data. On a discrete axis each level has a slot of
# its own, in which the groups stand side by side.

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
    graphics::segments(
      x - half, y, x + half, y, colour, lty, lwd,
      lend = "butt"
    )
    return(invisible())
  }
  graphics::lines(
    x, replace(y, curve$outside, NA),
    col = colour, lwd = lwd, lty = lty
  )
  beyond <- with_neighbours(curve$outside)
  graphics::lines(
    x, replace(y, !beyond, NA),
    col = colour, lwd = lwd, lty = "22"
  )
}

with_neighbours <- function(x) x | c(x[-1L], FALSE) | c(FALSE, x[-length(x)])

# Each group's line through the heights `y`, in that group's colour.
draw_curves <- function(scene, curve, y, colours, ...) {
  colours <- rep_len(colours, group_count(scene))
  for (group in unique(curve$group)) {
    own <- curve$group == group
    draw_curve(scene, curve[own, ], y[own], colours[group], ...)
  }
}

draw_mean_and_truth <- function(scene, curve, style) {
  draw_curves(
    scene, curve, curve$mean, scene_colours(scene),
    lwd = style[["lwd"]] %||% 2, lty = style[["lty"]] %||% 1L
  )
  draw_truth(scene, curve)
}

# The places of the rows. Within a slot they are jittered by multiples of the
# golden ratio, which fall evenly and use no random numbers.
point_places <- function(scene) {
  points <- scene$points
  x <- slot_middle(scene, points$at, points$group)
  if (is.null(scene$levels)) {
    return(x)
  }
  x + 1.2 * slot_half(scene) * ((seq_along(x) * 0.618034) %% 1 - 0.5)
}

# A cloud of rows would hide the curves, so it goes under them, and a few rows
# go on top. `curves` is the drawing of those curves, not yet evaluated. `shown`
# picks some of the points.
draw_data_with <- function(curves, scene, style, ..., shown = NULL) {
  x <- take_rows(point_places(scene), shown)
  if (length(x) <= most_points) force(curves)
  colour <- plot_colours[["data"]]
  if (!is.null(scene$by)) colour <- scene_colours(scene)[scene$points$group]
  # A `col` or `pch` for each row of the data is cut down to the rows drawn.
  origin <- origin_of(scene$fit)
  per_row <- lengths(style) == origin$height
  style[per_row] <- lapply(style[per_row], function(look) {
    Reduce(take_rows, list(origin$used, positive_rows(scene$fit), shown), look)
  })
  draw_points(x, take_rows(scene$points$y, shown), style, col = colour, ...)
  force(curves)
}

draw_truth <- function(scene, curve) {
  if (is.null(curve$truth)) {
    return(invisible())
  }
  curve$outside <- FALSE
  if (is.null(scene$levels)) {
    curve <- curve[!duplicated(curve$at), ]
    curve <- curve[order(curve$at), ]
  }
  draw_curve(scene, curve, curve$truth, plot_colours[["truth"]], lty = "42")
}

draw_guide <- function(...) {
  graphics::abline(..., lty = 2L, col = plot_colours[["guide"]])
}
