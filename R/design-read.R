# From an evaluated request to a model's `terms`, `frame`, `recipe` and
# `design`. Its factors have no contrasts yet, and its orthogonal polynomials no
# recurrence: both depend on all the rows, of which these may be a part. If they
# are the `whole` of the data, a variable outside it may have a value for each.
evaluate_model <- function(request, found = evaluate_request(request),
                           whole = TRUE) {
  raw <- found$values
  check_aligned(raw, found$calls)
  weights <- if (!is.null(found$weights)) raw[[found$weights]]
  raw[found$weights] <- NULL
  values <- as_variables(raw, found$offsets)
  data <- request$data
  frame <- new_frame(
    values, weights, found$subset,
    names = if (is.data.frame(data)) {
      data_row_names(data)
    } else {
      names(values[[1L]])
    }
  )
  frame <- survey_with(frame, request$na_action, request$others)
  recipe <- new_recipe(found, frame, whole)
  frame$symbols <- recipe$symbols
  recipe$symbols <- NULL

  described <- describe_variables(frame, found$polynomials)
  frame$slots <- described$slots
  variables <- described$variables
  if (length(found$idle)) {
    variables[found$idle] <- list(list(kind = "numeric", pieces = 0L))
    frame$values[found$idle] <- list(NULL)
    frame$checksums[found$idle] <- 0
  }
  most <- most_columns(if (isTRUE(request$wide)) count_used(frame))
  list(
    terms = portable_terms(found$terms, recipe, raw, found$polynomials),
    frame = frame, recipe = recipe,
    design = new_design(found$terms, variables, found$offsets, most)
  )
}
