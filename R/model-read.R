# From the arguments of a fitting function (formula-request.R), which may be
# saved moments, to a model that is ready for fit_model():
#
#   terms   what the formula means, in an environment of its own
#   frame   the variables' values and the rows in use (data-frame.R); from
#           saved moments there is none, and the model has `moments` already
#   design  what the columns are (design-variables.R)
#   recipe  how to compute the variables for new rows (data-recipe.R)
#   others  what read_others(data) gave. Rows must be complete in its `columns`
#   groups  of `by` or of absorbed factors (model-groups.R)
#
# Those and a matrix response are only for a function that makes `many` fits. A
# model that may be `wide` is ready for under_prior() instead. One that
# goes `straight` to fit_model() may leave the survey of its values to that.
read_model <- function(arguments, caller, call, read_others = NULL,
                       wide = FALSE, many = FALSE, by = NULL,
                       straight = FALSE) {
  given <- given_values(arguments)
  if (inherits(given$formula, "likelm_moments")) {
    if (!is.null(read_others)) abort_needs_rows()
    if (!is.null(by)) abort_combined("`by`", "moments, which keep no rows")
    return(with_home(read_moments(given), caller))
  }
  request <- read_request(arguments, caller, call, given)
  if (many) request <- c(with_groups(request, by), list(many = TRUE))
  others <- if (!is.null(read_others)) read_others(request$data)
  request$others <- others$columns
  request$wide <- wide
  request$straight <- straight && is.null(read_others)
  model <- whole_model(request)
  model$others <- others
  if (length(request$scopes)) model$dotted <- dotted_arguments(request, call)
  model
}

abort_needs_rows <- function() {
  abort(
    "`noise` and `vcov` need each row's residual, and moments and chunks keep ",
    "no rows. Fit in memory."
  )
}

whole_model <- function(request, found = evaluate_request(request)) {
  model <- evaluate_model(request, found)
  check_rows_left(model$frame)
  model$design <- code_design(model$design, request$contrasts)
  if (any(lengths(found$polynomials, FALSE))) {
    model <- with_recurrences(model, power_moments(model))
  }
  model$frame <- keep_frame(model$frame, model$design$variables)
  model$data <- request$data
  with_home(model, environment(request$formula))
}

with_home <- function(model, home) {
  model$home <- home
  if (!identical(home, globalenv())) {
    columns <- names(model$recipe$prototypes)
    model$locals <- describe_locals(model$terms, home, columns)
  }
  model
}

matrix_model <- function(x, y, weights, offset, many = FALSE) {
  x <- as_numeric_matrix(x, "x")
  values <- list(y = as_response(y, "y", many), x = x)
  if (!is.null(offset)) values$offset <- as_numbers(offset, "offset")
  names <- rownames(x) %||% names(y) %||% FALSE
  frame <- new_frame(values, weights, names = names)
  is_simple <- is.null(weights) && NCOL(y) == 1L
  if (!is_simple || !all(vapply(values, is.double, NA))) {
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
  list(design = design, frame = keep_frame(frame, design$variables))
}

# Adds the moments, their least-squares solution and, given rows, the residuals.
# Every kind of model starts so.
fit_model <- function(model) {
  frame <- model$frame
  if (is.null(frame)) {
    model$solution <- solve_columns(model)
    return(model)
  }
  unsurveyed <- unsurveyed_columns(frame)
  if (!length(unsurveyed)) {
    return(fit_frame(model, unsurveyed))
  }
  # A value that is not finite stops the fit, and only then is it looked for.
  model$frame$na_action <- NULL
  tryCatch(fit_frame(model, unsurveyed), likelm_error = function(e) {
    surveyed <- survey_frame(model$frame, frame$na_action %||% na.fail)
    check_rows_left(surveyed)
    model$frame <- keep_frame(surveyed, model$design$variables)
    fit_frame(model, list())
  })
}

fit_frame <- function(model, unsurveyed) {
  frame <- model$frame
  rows <- engine_rows(positive_frame(frame))
  names <- if (is.null(frame$positive)) row_names(frame)
  later <- can_delay_fitted(frame, model$data)
  found <- engine(cpp_fit(model$design, rows, names, unsurveyed, !later))
  if (length(unsurveyed)) model$frame$checksums <- found$checksums
  if (later) found$fitted <- delayed_fitted(model$frame, found$residuals)
  model$design$scaling <- found$scaling
  model$moments <- found$moments
  model$solution <- found$solution
  with_residuals(model, found)
}

# `found` has them for the rows of positive weight.
with_residuals <- function(model, found) {
  frame <- model$frame
  if (is.null(frame$positive)) {
    model$residuals <- found$residuals
    model$fitted.values <- found$fitted
    return(model)
  }
  model <- unclass(with_own_fitted(as_kind(model, "ml_model"), model$frame))
  model$residuals[frame$positive] <- found$residuals
  model
}

# fit_model() for a matrix, which is not surveyed first even when it is small.
fit_matrix <- function(model) {
  withCallingHandlers(
    fit_model(model),
    likelm_error = function(e) survey_frame(model$frame, na.fail)
  )
}
