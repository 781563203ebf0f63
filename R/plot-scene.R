# A *scene* is a fit seen along one predictor, which the fit, samples, density
# and slices plots all draw. Besides the fields of its predictors, it has:
#
#   along, levels  the predictor on the x axis; its levels, if it is discrete
#   by, groups     the predictor that has a curve for each value; those values
#   held           the value of every other predictor
#   points         each row's place `at` on the axis, `y`, `group` and `weight`
#   ends           the least and the greatest of those places
#   coef, sigma    the parameters to try, or NULL for the fit's own
#   weights        a new row's weight, if the user gave one
#
# Levels are at 1, 2, ... on the axis, and groups are numbered likewise. Only a
# `grouped` plot can have groups.
new_scene <- function(fit, along = NULL, by = NULL, hold = NULL, coef = NULL,
                      sigma = NULL, weights = NULL, grouped = FALSE) {
  check_plot_rows(fit)
  check_trial(fit, coef, sigma)
  if (!is.null(weights)) check_positive(weights)
  scene <- with_axis(plot_predictors(fit), along, by)
  if (grouped) by <- scene$by <- by %||% default_by(scene, names(hold))
  positive <- positive_rows(fit)
  others <- setdiff(names(scene$columns), c(scene$along, by))
  scene$held <- held_values(scene, others, hold, positive)
  scene$stated <- Filter(function(name) {
    name %in% names(hold) || !is_constant(scene$columns[[name]])
  }, others)
  scene[c("coef", "sigma", "weights")] <- list(coef, sigma, weights)

  x <- take_rows(scene$columns[[scene$along]], positive)
  if (is_discrete(scene, scene$along)) scene$levels <- sort(unique(x))
  group <- if (!is.null(by)) take_rows(scene$columns[[by]], positive)
  scene$groups <- distinct_groups(group, by)
  scene$points <- list(
    at = axis_places(scene, x),
    group = if (is.null(by)) 1L else place_among(group, scene$groups),
    weight = take_rows(noise_weights(fit), positive) %||% 1
  )
  scene$ends <- range(scene$points$at, na.rm = TRUE)
  scene <- with_aliased_dropped(scene)
  scene$points$y <- adjusted_response(scene, positive)
  scene
}

with_axis <- function(scene, along, by) {
  names <- names(scene$columns)
  if (!is.null(by)) check_predictor(by, names)
  if (!is.null(along)) check_predictor(along, setdiff(names, by))
  along <- along %||% default_predictor(scene, setdiff(names, by))
  if (is.null(along)) {
    along <- make.unique(c(names, "Row"))[length(names) + 1L]
    scene$columns[[along]] <- seq_along(scene$fit$residuals)
  }
  c(scene, list(along = along, by = by))
}

# The first factor, unless it is held, that changes the curve's shape: it is in
# a term with the predictor on the axis.
default_by <- function(scene, held) {
  pattern <- attr(scene$fit$terms, "factors")
  if (!length(pattern)) {
    return(NULL)
  }
  needs <- fit_recipe(scene$fit)$needs[seq_len(nrow(pattern))]
  on_axis <- vapply(needs, function(names) scene$along %in% names, NA)
  terms <- colSums(pattern[on_axis, , drop = FALSE]) > 0L
  partners <- unlist(needs[rowSums(pattern[, terms, drop = FALSE]) > 0L])
  Find(function(name) {
    is_discrete(scene, name) && length(unique(scene$columns[[name]])) %in% 2:20
  }, setdiff(partners, c(scene$along, held)))
}

distinct_groups <- function(values, by) {
  groups <- sort(unique(values))
  if (length(groups) > 20L) {
    abort(
      "`by` would draw ", length(groups), " curves, one for each value of `",
      by, "`; 20 is the most. Choose one value with `hold`."
    )
  }
  groups
}

group_count <- function(scene) max(length(scene$groups), 1L)

axis_places <- function(scene, x) {
  levels <- scene$levels
  if (is.null(levels)) as.double(unclass(x)) else place_among(x, levels)
}

# The places of the user's `values` of the predictor, for the argument `name`.
given_places <- function(scene, values, name) {
  x <- scene$columns[[scene$along]]
  axis_places(scene, predictor_values(values, x, !is.null(scene$levels), name))
}

# The x axis, by default: the data's range, or some room around a single value.
scene_span <- function(scene) {
  if (diff(scene$ends) > 0) scene$ends else padded(scene$ends)
}

axis_values <- function(scene, at) {
  scene$levels[at] %||% as_type_of(at, scene$columns[[scene$along]])
}

# If a held predictor is tied to the one on the axis, no curve is estimable.
# Then the scene is that of the model without its aliased columns, and says so.
with_aliased_dropped <- function(scene) {
  if (!any(is_aliased(scene$fit))) {
    return(scene)
  }
  curve <- scene_curve(scene, scene_grid(scene, list()))
  needed <- if (is.null(scene$levels)) 2L else 1L
  if (length(unique(curve$at[!is.na(curve$mean)])) < needed) {
    scene$fit <- without_aliased(scene$fit)
    scene$dropped <- aliased_names(scene$fit)
  }
  scene
}

# Each row as it would be with the other predictors held: the curve at its
# place, plus its own residual.
adjusted_response <- function(scene, positive) {
  fit <- scene$fit
  if (!length(scene$stated)) {
    return(take_rows(row_response(fit, rows_for(fit)), positive))
  }
  rows <- scene_rows(scene, scene$points$at, scene$points$group)
  mean <- predict_rows(fit, rows, coef = scene$coef, warn = FALSE)$mean
  mean + take_rows(trial_residuals(fit, scene$coef), positive)
}
