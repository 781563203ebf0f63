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
