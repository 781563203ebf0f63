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
  values <- as_variables(raw, found$offsets, found$keys, isTRUE(request$many))
  data <- request$data
  frame <- new_frame(
    values, weights, found$subset,
    names = if (is.data.frame(data)) {
      data_row_names(data)
    } else {
      rownames(values[[1L]]) %||% names(values[[1L]])
    }
  )
  subset <- frame$used
  if (isTRUE(request$straight) && can_survey_later(frame, found, request)) {
    frame$na_action <- request$na_action
  } else {
    frame <- survey_with(frame, request$na_action, request$others)
  }
  recipe <- new_recipe(found, frame, whole)
  frame$symbols <- recipe$symbols
  recipe$symbols <- NULL

  described <- describe_variables(frame, found$polynomials, found$keys)
  frame$slots <- described$slots
  variables <- described$variables
  if (length(found$idle)) {
    variables[found$idle] <- list(list(kind = "numeric", pieces = 0L))
    frame$values[found$idle] <- list(NULL)
    frame$checksums[found$idle] <- 0
  }
  most <- most_columns(if (isTRUE(request$wide)) count_used(frame))
  if (is.matrix(values[[1L]])) check_bound_numbers(recipe)
  design <- new_design(found$terms, variables, found$offsets, most)
  design$keys <- found$keys
  model <- list(
    terms = portable_terms(found$terms, recipe, raw, found$polynomials),
    frame = frame, recipe = recipe, design = design
  )
  if (!is.null(found$keys)) {
    omitted <- subset[frame$omitted] %||% as.integer(frame$omitted)
    model$groups <- read_groups(request$groups, values[found$keys], omitted)
  }
  model
}

# Whether a large fit can start on the hope that no value is missing. It must be
# that dropping rows would change nothing but the frame, and that every value
# enters the moments, where one that is not finite shows.
can_survey_later <- function(frame, found, request) {
  values <- frame$values
  others <- list(frame$used, frame$weights, found$keys, dim(values[[1L]]))
  sum(lengths(values)) > most_copied && !length(found$idle) &&
    all(vapply(others, is.null, NA)) &&
    all(vapply(values, is.double, NA), vapply(found$calls, is.name, NA)) &&
    na_action_kind(request$na_action) != "own"
}

# A fit by group keeps the `keys` of its `omitted` rows, so that each group's
# own fit can say which of its rows those were.
read_groups <- function(groups, keys, omitted) {
  groups[c("keys", "scope")] <- NULL
  if (is.null(groups$bar)) {
    groups$omitted <- lapply(keys, labels_at, omitted)
  }
  groups
}

# cbind() turns a factor into its codes without a word.
check_bound_numbers <- function(recipe) {
  call <- recipe$calls[[1L]]
  columns <- if (is_call_to(call, "cbind")) Filter(is.name, as.list(call)[-1L])
  for (name in vapply(columns, as.character, "")) {
    x <- recipe$prototypes[[name]]
    if (is.factor(x)) abort(not_numbers_message(x, name))
  }
}
