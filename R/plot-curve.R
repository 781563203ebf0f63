# The model along a scene's axis.

# The places at which to evaluate curves: the whole axis, evenly.
scene_grid <- function(scene, style, count = 301L) {
  if (!is.null(scene$levels)) {
    return(seq_along(scene$levels))
  }
  limits <- style[["xlim"]] %||% range(scene$points$at, na.rm = TRUE)
  axis_grid(unclass(limits), count, is_log(style, "x"))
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
  recipe <- scene$fit$recipe
  computed <- which(in_mean(scene$fit$design))
  computed <- Filter(function(i) is.call(recipe$calls[[i]]), computed)
  suppressWarnings({
    for (value in follow_recipe(recipe, computed, newdata, length(at))) {
      at[rowSums(is.infinite(cbind(unclass(value)))) > 0L] <- NA
    }
    if (anyNA(at)) newdata <- scene_newdata(scene, at, group)
    rows_for(scene$fit, newdata)
  })
}

# For each group and each place `at`: the `mean`, its `spread` (its variance over
# sigma^2), a new row's `weight` (NA if unknown), and whether the place is
# `outside` the group's data.
scene_curve <- function(scene, at, coef = scene$coef) {
  group <- rep(seq_len(group_count(scene)), each = length(at))
  at <- rep(at, group_count(scene))
  rows <- scene_rows(scene, at, group)
  found <- predict_rows(scene$fit, rows, TRUE, coef, warn = FALSE)
  ends <- data_ends(scene)
  data.frame(
    at, group,
    mean = found$mean, spread = found$spread,
    weight = scene_weights(scene, at, group),
    outside = is.null(scene$levels) & (at < ends[1L, group] | at > ends[2L, group])
  )
}

# The weights' expression may make no sense beyond the data, as 1 / x does below
# 0. Then a new row's weight is unknown there.
scene_weights <- function(scene, at, group) {
  weights_at <- function(at, group) {
    newdata <- scene_newdata(scene, at, group)
    try_quietly(new_weights(scene$fit, newdata, scene$weights, length(at))) %||% NA
  }
  weights <- weights_at(at, group)
  if (identical(weights, NA)) weights <- mapply(weights_at, at, group)
  ifelse(is.finite(weights) & weights > 0, weights, NA_real_)
}

# The least and the greatest place of the rows, a column for each group.
data_ends <- function(scene) {
  points <- scene$points
  places <- if (is.null(scene$by)) list(points$at) else split(points$at, points$group)
  vapply(places, range, numeric(2L), na.rm = TRUE, USE.NAMES = FALSE)
}
