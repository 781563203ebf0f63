#' Fit a Gaussian linear model to a matrix
#'
#' As [likelm()], for \eqn{t = X w + \epsilon} with the matrix \eqn{X} taken as
#' given: no intercept is added and no row is dropped.
#'
#' New rows for [predict()] are a matrix or data frame whose columns are matched
#' by name, or by position if they have no names at all. A fit with an offset
#' needs one more column, `offset`; whatever needs a response finds it in `y`.
#'
#' @param x A numeric matrix. Columns without a name are called `x1`, `x2`, and
#'   so on, by their position.
#' @param y The response, with one value for each row of `x`.
#' @param weights,offset `NULL`, or one value for each row of `x`. See
#'   [likelm()].
#' @inheritParams likelm
#' @return An object of class `likelm`.
#' @examples
#' x <- cbind(one = 1, year = olympic100m$year)
#' fit <- likelm_fit(x, olympic100m$time)
#' predict(fit, cbind(year = 2012, one = 1))
#' @export
likelm_fit <- function(x, y, weights = NULL, offset = NULL, sigma = NULL) {
  if (!is.null(sigma)) check_positive(sigma)
  if (missing(x) || missing(y)) abort("Both `x` and `y` are needed.")
  model <- matrix_model(x, y, weights, offset)
  model <- withCallingHandlers(
    fit_model(model),
    likelm_error = function(e) survey_frame(model$frame, na.fail)
  )
  new_likelm(model, match.call(), sigma)
}

matrix_model <- function(x, y, weights, offset) {
  x <- as_numeric_matrix(x, "x")
  values <- list(y = as_response(y, "y"), x = x)
  if (!is.null(offset)) values$offset <- as_numbers(offset, "offset")
  names <- rownames(x) %||% names(y) %||% FALSE
  frame <- new_frame(values, weights, names = names)
  # A double that is not finite stops the fit by itself, and is looked for then.
  if (!is.null(weights) || !all(vapply(values, is.double, NA))) {
    frame <- survey_frame(frame, na.fail)
  }
  check_rows_left(frame)
  frame$slots <- vector("list", length(values))
  design <- list(
    variables = lapply(values, describe_variable),
    pattern = matrix(as.integer(names(values) == "x")),
    intercept = FALSE, response = 1L,
    offsets = which(names(values) == "offset"),
    names = matrix_names(x), assign = seq_len(ncol(x))
  )
  check_width(design, "x")
  list(design = design, frame = keep_frame(frame))
}

as_numeric_matrix <- function(x, name) {
  if (inherits(x, "integer64")) x <- as_numbers(x, name, single = FALSE)
  if (!(is.numeric(x) || is.logical(x)) || length(dim(x)) > 2L) {
    abort(
      "`", name, "` must be a numeric matrix, not ",
      if (is.matrix(x)) paste("a", typeof(x), "one") else class(x)[1L], ". ",
      "For a data frame use likelm(); for a sparse matrix, likelm_descent()."
    )
  }
  if (!is.matrix(x)) x <- as.matrix(x)
  if (ncol(x) == 0L) abort("`", name, "` has no columns.")
  x
}

# A made-up name gives way to the user's own, as in cbind(1, x1).
matrix_names <- function(x) {
  names <- colnames(x) %||% character(ncol(x))
  blank <- is.na(names) | !nzchar(names)
  names[blank] <- paste0("x", which(blank))
  own_first <- c(which(!blank), which(blank))
  names[own_first] <- make.unique(names[own_first])
  names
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
  pick <- function(names) newdata[, match(names, given), drop = FALSE]
  c(
    list(y = if (response) pick("y")),
    list(x = if (identical(given, wanted)) newdata else pick(wanted)),
    if (has_offset) list(offset = pick("offset"))
  )
}

# A vector is one row, unless the fit has one column.
as_new_matrix <- function(newdata, wanted, extras) {
  if (is.data.frame(newdata)) {
    names <- c(wanted, extras)
    check_has_columns(names(newdata), names)
    return(do.call(cbind, Map(as_numbers, as.list(newdata)[names], names)))
  }
  if (is.null(dim(newdata)) && is.numeric(newdata)) {
    newdata <- if (length(wanted) == 1L) cbind(unname(newdata)) else t(newdata)
  }
  as_numeric_matrix(newdata, "newdata")
}
