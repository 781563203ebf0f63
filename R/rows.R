# The one path from a fit and some rows to a value for each row, for every class
# of fit. *Rows* are a frame with `count` rows of output, their `names`, and
# which of them are `complete` (NULL for all). A *map* takes the engine's form of
# a row to numbers: it is a matrix, as `hi` plus an optional `lo`, with a column
# for each output.

rows_for <- function(fit, newdata = NULL, response = FALSE) {
  check_format(fit)
  if (is.null(newdata)) training_rows(fit) else new_rows(fit, newdata, response)
}

# The rows in use, those of weight 0 too, in the order of `fit$residuals`.
training_rows <- function(fit) {
  rows <- if (is.object(fit)) training_frame(fit) else fit$frame
  rows$count <- count_used(rows)
  rows["names"] <- list(row_names(rows))
  rows$training <- TRUE
  rows
}

# A matrix of the rows by the map's outputs.
row_values <- function(fit, rows, map) {
  values <- engine(cpp_evaluate, fit$design, rows, map)
  dim(values) <- c(count_used(rows), ncol(map$hi))
  pad_rows(values, rows)
}

# The sum of the squares of each row's outputs.
row_squares <- function(fit, rows, map) {
  pad_rows(engine(cpp_squared_norms, fit$design, rows, map), rows)
}

row_response <- function(fit, rows) {
  response <- rows$values[[fit$design$response]]
  if (isTRUE(rows$training)) response <- take_rows(response, rows$used)
  as.double(unclass(response))
}

# Row i's noise has variance sigma^2 / weights[i]. Unless `needed`, it is NULL
# where it cannot be known.
row_weights <- function(fit, rows, newdata = NULL, weights = NULL,
                        needed = TRUE) {
  if (is.null(newdata) && is.null(weights)) {
    return(fit$weights %||% 1)
  }
  weights <- new_weights(fit, newdata, weights, rows$count)
  if (is.null(weights) && needed) {
    needs <- fit$recipe$needs[names(fit$recipe$calls) == "(weights)"]
    abort(
      "The fit is weighted, so a new row's noise depends on its weight. Give ",
      "`weights`",
      if (length(unlist(needs)) && fit$recipe$portable[length(fit$recipe$portable)]) {
        paste0(", or put ", enumerate(unlist(needs)), " in `newdata`")
      }, "."
    )
  }
  weights
}

pad_rows <- function(values, rows) {
  if (is.null(rows$complete)) {
    return(values)
  }
  at <- rep(NA_integer_, rows$count)
  at[rows$complete] <- seq_along(rows$complete)
  take_rows(values, at)
}

# Each row's `mean` and, if asked, its `spread`: the variance of that mean over
# sigma^2. Both are NA where the data does not determine them.
predict_rows <- function(fit, rows, spread = FALSE, coef = NULL, warn = TRUE) {
  mean <- engine(cpp_evaluate, fit$design, rows, mean_map(fit, coef))
  found <- list(mean = pad_rows(mean, rows))
  deficient <- any(fit$solution$aliased)
  if (!spread && !deficient) {
    return(found)
  }
  maps <- directions(fit)
  found$spread <- row_squares(fit, rows, maps$spread)
  lost <- if (deficient) unestimable(fit, rows, maps$defect, found$spread)
  if (length(lost)) {
    found$mean[lost] <- found$spread[lost] <- NA
    if (warn) warn_unestimable(fit, rows, lost)
  }
  found
}

# A row must keep each relation that aliased a column. It may miss by a thousand
# times what the training rows' rounding leaves uncertain at its leverage.
unestimable <- function(fit, rows, defect, spread, moments = fit$moments) {
  total_weight <- moments$sums$hi[1L] * moments$weight_scale
  which(row_squares(fit, rows, defect) > 1e6 * (spread + 1 / total_weight))
}

warn_unestimable <- function(fit, rows, lost) {
  warn(
    "No estimate for ", count_of(length(lost), "row"), " (",
    enumerate(rows$names[lost] %||% lost, ""), "): the mean there depends on ",
    enumerate(fit$design$names[fit$solution$aliased]),
    ", which the data could not separate from earlier columns."
  )
}

# `spread` maps a row to its coordinates along independent directions of unit
# variance, and `defect` to how far it breaks each aliasing relation.
directions <- function(fit) {
  fit$solution$directions %||% engine(cpp_directions, fit$solution$factor)
}

# The map to the mean, at the fit's coefficients or at each row of `coef`. They
# enter as steps from the solution, which holds more digits than they do.
mean_map <- function(fit, coef = NULL) {
  solution <- fit$solution
  kept <- which(!solution$aliased)
  steps <- coef_steps(fit, coef)
  if (ncol(steps) == 1L && all(steps == 0)) {
    return(solution$mean_map)
  }
  shift_map(solution$mean_map, cpp_column_map(fit$design, kept, steps), diag(ncol(steps)))
}

# The map to `base` plus each column of `directions` times `steps`.
shift_map <- function(base, directions, steps) {
  plane <- function(map, name) map[[name]] %||% (0 * map$hi)
  both <- lapply(c(hi = "hi", lo = "lo"), function(name) {
    cbind(plane(base, name), plane(directions, name))
  })
  engine(cpp_product, both, rbind(1, steps))
}

# `coef` less the solution's, on the kept columns: one column for each of its
# rows. By default it is `fit$coefficients`, which other packages may replace.
coef_steps <- function(fit, coef = NULL) {
  kept <- !fit$solution$aliased
  estimate <- fit$solution$coef[kept]
  if (is.null(coef)) {
    return(cbind(unname(fit$coefficients[kept] %||% estimate) - estimate))
  }
  t(match_coef(coef, fit$design$names, kept)) - estimate
}

# A matrix with a column for each kept coefficient.
match_coef <- function(coef, names, kept) {
  if (is.data.frame(coef)) coef <- as.matrix(coef)
  if (!is.numeric(coef) || !length(coef)) abort("`coef` must be numeric.")
  if (!is.matrix(coef)) coef <- t(coef)
  given <- colnames(coef)
  if (!is.null(given) && !identical(given, names)) {
    odd <- c(setdiff(given, names), setdiff(names[kept], given), given[duplicated(given)])
    if (length(odd)) {
      abort(
        "`coef` must name each of the coefficients ", enumerate(names[kept]),
        " once. Check ", enumerate(odd), "."
      )
    }
    coef <- coef[, match(names, given), drop = FALSE]
  }
  if (ncol(coef) == length(kept)) {
    if (any(coef[, !kept] != 0, na.rm = TRUE)) {
      abort("`coef` must be NA for the aliased ", enumerate(names[!kept]), ".")
    }
    coef <- coef[, kept, drop = FALSE]
  }
  if (ncol(coef) != sum(kept)) {
    abort("`coef` must have ", count_of(sum(kept), "value"), ", not ", ncol(coef), ".")
  }
  if (!all(is.finite(coef))) abort("`coef` must hold finite numbers.")
  unname(coef)
}
