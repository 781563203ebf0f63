is_discrete <- function(predictors, name) {
  x <- predictors$columns[[name]]
  is.factor(x) || is.logical(x) || name %in% predictors$coded
}

# The first that varies: a number before a factor, and an offset last of all.
# A prior gives a slope even to one that does not vary, as in a single row.
default_predictor <- function(predictors, candidates) {
  discrete <- vapply(candidates, is_discrete, NA, predictors = predictors)
  ranked <- candidates[order(candidates %in% predictors$offsets, discrete)]
  Find(function(name) !is_constant(predictors$columns[[name]]), ranked) %||%
    if (traits(predictors$fit)$evidence && length(ranked)) ranked[1L]
}

# The value at which to hold each of `names`: as in `hold`, or else one that the
# data has, the commonest level or the lower median.
held_values <- function(predictors, names, hold, positive) {
  if (length(hold) && is.null(names(hold))) {
    abort("`hold` must be a named list, as in `list(weight = 3)`.")
  }
  for (name in names(hold)) check_predictor(name, names, "hold")
  lapply(setNames(nm = names), function(name) {
    x <- take_rows(predictors$columns[[name]], positive)
    discrete <- is_discrete(predictors, name)
    if (name %in% names(hold)) {
      predictor_value(hold[[name]], x, discrete, paste0("hold$", name))
    } else if (discrete) {
      levels <- sort(unique(x))
      levels[which.max(tabulate(place_among(x, levels)))]
    } else {
      median <- quantile(as.double(unclass(x)), 0.5, TRUE, FALSE, type = 1L)
      as_type_of(median, x)
    }
  })
}

place_among <- function(x, levels) match(unclass(x), unclass(levels))

predictor_value <- function(value, x, discrete, name) {
  if (length(value) != 1L) abort("`", name, "` must be one value.")
  predictor_values(value, x, discrete, name)
}

# `newdata` of `count` rows, from a value or a column for each predictor.
assemble_newdata <- function(predictors, values, count) {
  full <- function(x) if (length(x) == count) x else rep(x, count)
  columns <- lapply(predictors$inputs, function(names) {
    parts <- lapply(unname(values[names]), full)
    if (length(parts) == 1L) parts[[1L]] else do.call(cbind, parts)
  })
  as_data_frame(columns, .set_row_names(count))
}
