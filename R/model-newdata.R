# New rows, in the form of a frame whose rows in use are the complete ones. The
# response is read only if asked for.
new_rows <- function(fit, newdata, response = FALSE) {
  read <- if (is.null(fit$terms)) read_matrix_rows else read_formula_rows
  rows <- conform_rows(read(fit, newdata, response), fit$design$variables)
  survey <- engine(cpp_survey(rows$values, rows$height, summed = FALSE))
  if (any(survey$infinite)) check_finite(rows$values[survey$infinite], rows)
  rows["names"] <- list(row_names(rows))
  if (any(survey$missing)) rows$used <- rows$complete <- which(!survey$missing)
  rows$count <- rows$height
  rows
}

read_matrix_rows <- function(fit, newdata, response) {
  values <- new_matrix_values(fit, newdata, response)
  names <- rownames(newdata) %||% FALSE
  list(values = values, height = nrow(values$x), names = names)
}

read_formula_rows <- function(fit, newdata, response) {
  newdata <- as_data(newdata, "newdata")
  design <- fit$design
  recipe <- fit$recipe
  variables <- design$variables
  wanted <- in_mean(design)
  wanted[1L] <- wanted[1L] || response
  wanted <- seq_along(wanted)[wanted]
  height <- new_height(newdata, unlist(recipe$needs[wanted]))
  values <- vector("list", length(variables))
  names(values) <- names(variables)
  values[wanted] <- follow_recipe(recipe, wanted, newdata, height)
  list(values = values, height = height, names = data_row_names(newdata))
}

# The weight of each new row: as given, or else by the fit's own expression.
# NULL if there is no way to know.
new_weights <- function(fit, newdata, weights, count) {
  if (is.null(weights) && !is_weighted(fit)) {
    return(1)
  }
  if (inherits(weights, "formula")) {
    weights <- with_context(
      eval(weights[[length(weights)]], newdata, environment(weights)),
      "Cannot evaluate `weights`"
    )
  }
  weights <- weights %||% recipe_weights(fit$recipe, newdata, count)
  if (is.null(weights)) {
    return(NULL)
  }
  weights <- as.vector(unclass(as_numbers(weights, "weights")))
  if (!length(weights) %in% c(1L, count) || any(weights < 0, na.rm = TRUE)) {
    abort("`weights` must be one number or one for each row, and not negative.")
  }
  if (any(weights == Inf, na.rm = TRUE)) {
    abort(
      "`weights` is infinite in row ", match(Inf, weights), ", which would ",
      "have no noise. Give it a finite weight."
    )
  }
  weights
}

# The values of a matrix fit's variables in new rows.
new_matrix_values <- function(fit, newdata, response) {
  wanted <- fit$design$names
  has_offset <- length(fit$design$offsets) > 0L
  extras <- c("y", "offset")[c(response, has_offset)]
  if (any(extras %in% wanted)) {
    abort(
      "In `newdata`, ", enumerate(intersect(extras, wanted)), " would name ",
      "both a column of `x` and an argument. Rename the column, and refit."
    )
  }
  newdata <- as_new_matrix(newdata, wanted, extras)
  by_position <- is.null(colnames(newdata)) && ncol(newdata) == length(wanted)
  given <- if (by_position) wanted else matrix_names(newdata)
  check_has_columns(given, c(wanted, extras))
  unknown <- setdiff(given, c(wanted, extras, "y"))
  if (length(unknown)) {
    abort(
      "`newdata` has ", enumerate(unknown), ", which the fit does not. Give ",
      "it just the columns of `x`."
    )
  }
  pick <- function(names) match_columns(newdata, names, given = given)
  c(
    list(y = if (response) pick("y"), x = pick(wanted)),
    if (has_offset) list(offset = pick("offset"))
  )
}
