# The layers of a scene's curves and data, its panel, and what plot() returns.
# On a discrete axis each level has a slot of its own, in which the groups stand
# side by side.

# The middle of each group's slot, and half its width.
slot_middle <- function(scene, at, group) {
  if (is.null(scene$levels)) {
    return(at)
  }
  at + 0.8 * ((group - 0.5) / group_count(scene) - 0.5)
}

slot_half <- function(scene) 0.32 / group_count(scene)

scene_group <- function(scene, group) {
  if (!is.null(scene$by)) as_group(group, scene$groups)
}

# A layer's data: the columns `...` at the curve's places.
at_places <- function(scene, curve, ...) {
  list(
    x = slot_middle(scene, curve$at, curve$group), ...,
    group = scene_group(scene, curve$group)
  )
}

# The same for a line or band. On a discrete axis each row is a piece of its
# own, as wide as its slot.
along_curve <- function(scene, curve, ...) {
  data <- at_places(scene, curve, ...)
  if (is.null(scene$levels)) {
    return(data)
  }
  data$piece <- seq_along(data$x)
  data <- lapply(data, rep, each = 2L)
  data$x <- data$x + c(-1, 1) * slot_half(scene)
  data
}

# The mean, dashed where it extrapolates, and the truth.
mean_layers <- function(scene, curve, style, label = "fit") {
  if (!is.null(scene$coef)) label <- "given coef"
  if (!is.null(scene$by)) label <- paste(scene$by, "=", scene$groups)
  line <- function(shown, ...) {
    shown <- shown & !is.na(curve$mean)
    rows <- curve[shown, ]
    starts <- diff(c(FALSE, shown)) == 1L | !duplicated(curve$group)
    piece <- cumsum(starts & shown)[shown]
    data <- along_curve(scene, rows, y = rows$mean, piece = piece)
    new_layer("line", data, col = scene_colours(scene), ...)
  }
  out <- curve$outside
  beyond <- out | c(out[-1L], FALSE) | c(FALSE, out[-length(out)])
  list(
    extrapolated = line(
      beyond, "extrapolated",
      lty = "22", style = style["lwd"]
    ),
    fit = line(!out, label, style = style[c("lwd", "lty")]),
    truth = truth_layer(scene, curve)
  )
}

truth_layer <- function(scene, curve) {
  if (is.null(curve$truth)) {
    return(NULL)
  }
  if (is.null(scene$levels)) curve <- curve[!duplicated(curve$at), ]
  curve <- curve[order(curve$at), ]
  data <- along_curve(scene, curve, y = curve$truth)
  data$group <- NULL
  new_layer("line", data, "truth", col = plot_colours[["truth"]], lty = "42")
}

# Where the data ends, if the curve goes on.
ends_layer <- function(scene, curve) {
  if (is.null(scene$by) && diff(scene$ends) > 0) {
    passed <- c(min(curve$at) < scene$ends[1L], max(curve$at) > scene$ends[2L])
    new_layer("rule", list(x = scene$ends[passed]), "end of the data", lty = 3L)
  }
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

# The rows, or those that are `shown`.
data_layer <- function(scene, style, ..., shown = NULL) {
  label <- if (length(scene$stated)) "data, adjusted" else "data"
  count <- length(scene$points$at)
  if (length(shown) && length(shown) < count) {
    label <- paste0(
      label, " (", length(shown), " of ", count_of(count, "row"), ")"
    )
  }
  # A `col` or `pch` for each row of the data is cut down to the rows drawn.
  origin <- origin_of(scene$fit)
  per_row <- lengths(style) == origin$height & origin$height > 1L
  style[per_row] <- lapply(style[per_row], function(look) {
    Reduce(take_rows, list(origin$used, positive_rows(scene$fit), shown), look)
  })
  group <- scene_group(scene, scene$points$group)
  data <- list(x = point_places(scene), y = scene$points$y, group = group)
  colour <- plot_colours[["data"]]
  if (length(group)) colour <- scene_colours(scene)[group]
  new_layer(
    "points", lapply(data, take_rows, shown), label,
    col = colour, ..., style = style
  )
}

# A cloud of rows would hide the `lines`, so it goes under them, and a few rows
# go on top.
with_data <- function(lines, data) {
  crowded <- NROW(data$data) > most_points
  append(lines, list(data = data), if (crowded) 0L else length(lines))
}

scene_panel <- function(scene, layers, style, ...) {
  y <- within_reach(scene, layers, style)
  new_panel(
    layers, style, ...,
    x = scene_span(scene), y = y, note = scene_notes(scene),
    levels = scene$levels, like = scene$columns[[scene$along]],
    xlab = scene$along, ylab = response_name(scene$fit)
  )
}

# A polynomial soon leaves the page beyond its data. The y axis follows it only
# a little further than a line could go, but always holds points and bars.
within_reach <- function(scene, layers, style) {
  if (is.null(style[["xlim"]]) || !is.null(scene$levels)) {
    return(NULL)
  }
  ends <- scene$ends
  heights <- c("y", "lower", "upper")
  over <- lapply(layers[lengths(layers) > 0L], function(layer) {
    if (layer$shape %in% c("points", "bars")) {
      return(layer)
    }
    x <- layer$data$x
    list(data = lapply(layer$data, `[`, x >= ends[1L] & x <= ends[2L]))
  })
  limits <- finite_range(extent(over, heights))
  beyond <- diff(range(as.double(style[["xlim"]]), ends)) / diff(ends) - 1
  reach <- diff(limits) * (0.5 + beyond)
  if (isTRUE(reach > 0)) {
    y <- extent(layers, heights)
    pmin(pmax(y, limits[1L] - reach), limits[2L] + reach)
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

# What plot() returns: its curve and points in the user's terms, and `...`.
scene_value <- function(scene, curve, ...) {
  places <- function(rows) {
    groups <- scene$groups[rows$group]
    c(
      list(x = axis_values(scene, rows$at)),
      if (length(groups)) list(group = groups)
    )
  }
  own <- setdiff(names(curve), c("at", "group", "unit_variance", "weight"))
  list(
    curve = list2DF(c(places(curve), curve[own])),
    points = list2DF(c(places(scene$points), scene$points["y"])),
    held = scene$held[scene$stated],
    loglik = trial_loglik(scene$fit, scene$coef, scene$sigma), ...
  )
}
