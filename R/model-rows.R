# The one path from a fit and some rows to a value for each row, for every class
# of fit. *Rows* are a frame with `count` rows of output, their `names`, and
# which of them are `complete` (NULL for all).

rows_for <- function(fit, newdata = NULL, response = FALSE) {
  if (is.null(newdata)) {
    training_rows(training_frame(fit))
  } else {
    new_rows(fit, newdata, response)
  }
}

# The rows in use, those of weight 0 too, in the order of `fit$residuals`.
training_rows <- function(rows) {
  rows$count <- count_used(rows)
  rows["names"] <- list(row_names(rows))
  rows$training <- TRUE
  rows
}

# In one pass, each row's outputs of each of `maps` or, where `squared`, the sum
# of their squares.
map_rows <- function(fit, rows, maps, squared) {
  found <- engine(cpp_evaluate(fit$design, engine_rows(rows), maps, squared))
  if (is.null(rows$complete)) found else lapply(found, pad_rows, rows)
}

# A matrix of the rows by the map's outputs.
row_values <- function(fit, rows, map) {
  values <- map_rows(fit, rows, list(map), FALSE)[[1L]]
  if (!is.matrix(values)) dim(values) <- c(length(values), 1L)
  values
}

row_squares <- function(fit, rows, map) {
  map_rows(fit, rows, list(map), TRUE)[[1L]]
}

row_response <- function(fit, rows) {
  response <- rows$values[[fit$design$response]]
  if (isTRUE(rows$training)) response <- take_rows(response, rows$used)
  as.double(unclass(response))
}

row_offsets <- function(fit, rows) {
  offsets <- lapply(rows$values[fit$design$offsets], as.double)
  offsets <- Reduce(`+`, offsets)
  if (isTRUE(rows$training)) take_rows(offsets, rows$used) else offsets
}

# Row i's noise has variance sigma^2 / weights[i].
row_weights <- function(fit, rows, newdata = NULL, weights = NULL) {
  if (is.null(newdata) && is.null(weights)) {
    return(fit$weights %||% 1)
  }
  weights <- new_weights(fit, newdata, weights, rows$count)
  if (is.null(weights)) {
    at <- names(fit$recipe$calls) == "(weights)" & fit$recipe$portable
    needs <- unlist(fit$recipe$needs[at])
    if (!all(needs %in% names(fit$recipe$prototypes))) needs <- NULL
    abort(
      "The fit is weighted, so a new row's noise depends on its weight. Give ",
      "`weights`",
      if (length(needs)) paste0(", or put ", enumerate(needs), " in `newdata`"),
      "."
    )
  }
  weights
}

# Gives NA to the rows that are not complete.
pad_rows <- function(values, rows) {
  at <- rep(NA_integer_, rows$count)
  at[rows$complete] <- seq_along(rows$complete)
  take_rows(values, at)
}

# Each row's `mean` and, if `uncertain`, its `unit_variance`: the variance of
# that mean over sigma^2. Both are NA where the data does not determine them.
# Several rows of `coef` give a column of means each.
predict_rows <- function(fit, rows, uncertain = FALSE, coef = NULL,
                         warn = TRUE) {
  if (!is.null(fit$groups)) {
    return(predict_in_groups(fit, rows, uncertain, warn))
  }
  deficient <- any(fit$solution$aliased) && is.null(fit$aliased_as_zero)
  found <- map_mean(fit, rows, mean_map(fit, coef), uncertain, deficient)
  lost <- if (deficient) unestimable(found, total_weight(fit))
  if (length(lost)) {
    found$unit_variance[lost] <- NA
    found$mean[rep_len(is.na(found$unit_variance), length(found$mean))] <- NA
    if (warn) warn_unestimable(rows, lost, enumerate(aliased_names(fit)))
  }
  found
}

# The `mean` from its map, the `unit_variance` if it is `uncertain`, and the
# `defect` if the fit is `deficient`. A large defect brings the variance too.
map_mean <- function(fit, rows, mean, uncertain, deficient) {
  evaluate <- function(maps) {
    setNames(map_rows(fit, rows, maps, names(maps) != "mean"), names(maps))
  }
  maps <- list(mean = mean)
  if (!uncertain && !deficient) {
    return(evaluate(maps))
  }
  if (is_wide(fit)) {
    return(c(evaluate(maps), wide_row_spread(fit, rows, uncertain)))
  }
  spread <- row_root(fit)
  if (uncertain) maps$unit_variance <- spread$root
  if (deficient) maps$defect <- spread$defect
  found <- evaluate(maps)
  if (!uncertain && length(unestimable(found, total_weight(fit)))) {
    found$unit_variance <- row_squares(fit, rows, spread$root)
  }
  found
}

# The model that lacks the aliased columns, and so estimates every row.
without_aliased <- function(fit) {
  fit$aliased_as_zero <- TRUE
  fit
}

# A row must keep each relation that aliased a column. It may miss by a thousand
# times what the training rows' rounding leaves uncertain at its leverage.
unestimable <- function(found, total_weight) {
  variance <- found$unit_variance %||% 0
  which(found$defect > 1e6 * (variance + 1 / total_weight))
}

warn_unestimable <- function(rows, lost, cause) {
  warn(
    "No estimate for ", count_of(length(lost), "row"), " (",
    enumerate(rows$names[lost] %||% lost, ""), "): the mean there depends on ",
    cause, ", which the data could not separate from earlier columns."
  )
}

# A model with the fitted values and residuals of its own solution.
with_own_fitted <- function(model, frame = training_frame(model)) {
  rows <- training_rows(frame)
  fitted <- predict_rows(model, rows, warn = FALSE)$mean
  names(fitted) <- rows$names
  model$fitted.values <- fitted
  model$residuals <- row_response(model, rows) - fitted
  model
}
