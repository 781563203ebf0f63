# From a request (request.R), or from saved moments, to a *model*:
#
#   terms   what the formula means, in an environment of its own
#   frame   the variables' values and the rows in use (frame.R); from saved
#           moments there is none, and the model has `moments` already
#   design  what the columns are (design.R)
#   recipe  how to compute the variables for new rows (recipe.R)
read_model <- function(arguments, caller) {
  given <- given_values(arguments)
  if (inherits(given$formula, "likelm_moments")) {
    return(read_moments(given))
  }
  request <- read_request(arguments, caller, given)
  model <- evaluate_model(request)
  check_rows_left(model$frame)
  model$design <- code_design(model$design, request$contrasts)
  model <- with_recurrences(model, power_moments(model))
  model$frame <- keep_frame(model$frame)
  model
}

# A model whose factors have no contrasts yet, and whose orthogonal polynomials
# have no recurrence: both depend on all the rows, of which these may be a part.
# `found` is the request, evaluated. If these rows are the `whole` of the data,
# a variable outside `data` may have a value for each.
evaluate_model <- function(request, found = evaluate_request(request),
                           whole = TRUE) {
  raw <- found$values
  values <- as_variables(raw[names(raw) != "(weights)"], found$offsets)
  data <- request$data
  frame <- new_frame(
    values, raw[["(weights)"]], found$subset,
    names = if (is.data.frame(data)) {
      data_row_names(data)
    } else {
      names(values[[1L]])
    }
  )
  frame <- survey_frame(frame, request$na_action)
  height <- if (whole) frame$height
  recipe <- new_recipe(found$calls, raw, found$data, found$scopes, height)
  recipe$maker <- describe_maker(request, names(recipe$prototypes), height)
  frame$symbols <- recipe$symbols
  recipe$symbols <- NULL

  described <- describe_variables(frame, found$polynomials)
  frame$slots <- described$slots
  list(
    terms = portable_terms(found$terms, recipe, values, found$polynomials),
    frame = frame, recipe = recipe,
    design = new_design(found$terms, described$variables, found$offsets)
  )
}
