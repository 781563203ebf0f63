# A *curve* is the model along a scene's axis: a data frame from scene_curve().

# The curve that a plot draws, with the `truth` if there is one. Unless the user
# asks for an `xlim`, each group's keeps to that group's data.
shown_curve <- function(scene, style, truth) {
  curve <- scene_curve(scene, scene_grid(scene, style))
  if (is.null(style$xlim) && length(scene$by)) curve <- curve[!curve$outside, ]
  curve$truth <- true_heights(scene, truth, curve$at)
  curve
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

# The places at which to evaluate curves: the whole axis.
scene_grid <- function(scene, style, count = 301L) {
  if (!is.null(scene$levels)) {
    return(seq_along(scene$levels))
  }
  limits <- style[["xlim"]] %||% scene_span(scene)
  grid <- axis_grid(unclass(limits), count, is_log(style, "x"))
  if (is.null(scene$by)) {
    return(grid)
  }
  # A group's data may all lie between two neighbours on the grid.
  ends <- data_ends(scene)
  sort(unique(c(grid, ends[ends > grid[1L] & ends < grid[count]])))
}

scene_newdata <- function(scene, at, group) {
  values <- scene$held
  values[[scene$along]] <- axis_values(scene, at)
  if (!is.null(scene$by)) values[[scene$by]] <- scene$groups[group]
  assemble_newdata(scene, values, length(at))
}

# An axis may run past where a term is defined, as log(x) is not at 0. Such rows
# count as incomplete, and the curve stops there.
scene_rows <- function(scene, at, group) {
  newdata <- scene_newdata(scene, at, group)
  if (scene$along %in% unlist(fit_recipe(scene$fit)$needs)) {
    return(defined_rows(scene$fit, newdata, scene$along))
  }
  rows_for(scene$fit, newdata)
}

# For each group and each place `at`: the `mean`, its `unit_variance` (over
# sigma^2), a new row's `weight` (NA if unknown), and whether the place is
# `outside` the group's data.
scene_curve <- function(scene, at) {
  group <- rep(seq_len(group_count(scene)), each = length(at))
  at <- rep(at, group_count(scene))
  rows <- scene_rows(scene, at, group)
  found <- predict_rows(scene$fit, rows, TRUE, scene$coef, warn = FALSE)
  ends <- data_ends(scene)
  data.frame(
    at, group,
    mean = found$mean, unit_variance = found$unit_variance,
    weight = scene_weights(scene, at, group),
    outside = is.null(scene$levels) &
      (at < ends[1L, group] | at > ends[2L, group])
  )
}

# The weights or the noise may make no sense beyond the data, as 1 / x does
# below 0. Then a new row's weight is unknown there.
scene_weights <- function(scene, at, group) {
  weights_at <- function(at, group) {
    newdata <- scene_newdata(scene, at, group)
    weights <- new_weights(scene$fit, newdata, scene$weights, length(at))
    (weights %||% NA) * noise_factors(scene$fit, newdata)
  }
  one_by_one <- function(at, group) try_quietly(weights_at(at, group)) %||% NA
  weights <- try_quietly(weights_at(at, group)) %||%
    mapply(one_by_one, at, group)
  ifelse(is.finite(weights) & weights > 0, weights, NA_real_)
}

# The least and the greatest place of the rows, a column for each group.
data_ends <- function(scene) {
  points <- scene$points
  places <- if (is.null(scene$by)) {
    list(points$at)
  } else {
    split(points$at, points$group)
  }
  vapply(places, range, numeric(2L), na.rm = TRUE, USE.NAMES = FALSE)
}
