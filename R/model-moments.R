# From saved moments to a model that is ready to solve. What depends on all the
# rows is decided here: the order of levels, contrasts, and orthogonal bases.

# `given` are the arguments of a fitting function whose `formula` is moments.
read_moments <- function(given) {
  unused <- names(Filter(Negate(isFALSE), given))
  unused <- setdiff(unused, c("formula", "contrasts"))
  if (length(unused)) {
    abort(
      "Moments have no rows to apply ", enumerate(unused), " to. Give such ",
      "arguments to likelm_moments()."
    )
  }
  moments_model(given$formula, given$contrasts)
}

moments_model <- function(x, contrasts = NULL) {
  x <- current_format(x)
  check_has_moments(x)
  check_text(x$orders, x$used + x$dropped)
  model <- x[c("terms", "recipe", "design", "moments")]
  model$recipe$prototypes <- x$columns$prototypes
  check_long_trial(model$recipe, x$used + x$dropped)
  model$recipe$portable[] <- TRUE
  for (label in names(x$orders)) {
    variable <- model$design$variables[[label]]
    levels <- intersect(ordered_levels(x$orders[[label]]), variable$levels)
    model$design$variables[[label]] <- with_levels(variable, levels)
  }
  check_width(model$design)
  if (length(x$orders)) model <- pool_moments(model, list(x))
  model$design <- code_design(model$design, contrasts)
  model$dropped <- x$dropped
  model$weightless <- x$used - x$moments$count
  with_recurrences(model, x$powers)
}

# No chunk can show a lag or a count that is longer than itself. So each term is
# tried on as many made-up rows as there were in all, up to a million.
check_long_trial <- function(recipe, count) {
  for (i in which(lengths(recipe$examples) > 0L)) {
    call <- recipe$calls[[i]]
    rows <- recipe$examples[[i]]$rows
    if (!is_rowwise_among(call, rows, recipe$scope, min(count, 1e6))) {
      abort_not_rowwise(call, names(recipe$calls)[i])
    }
  }
}

check_has_moments <- function(x) {
  if (x$used > 0 && x$moments$count > 0) {
    return(invisible())
  }
  blank <- names(which(is.na(x$columns$types)))
  abort(
    "There are no rows to fit: ",
    if (is.null(x$columns)) {
      "the data is empty, or was read to its end before."
    } else if (x$used > 0) {
      "all the `weights` are 0."
    } else if (length(blank)) {
      paste0("`", blank[1L], "` is missing in every row.")
    } else if (x$dropped > 0) {
      "every row has a missing value."
    } else {
      "`subset` leaves none."
    }
  )
}
