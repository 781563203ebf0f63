# The groups of a model with `by` or absorbed factors. Its `groups` field has
# the request's `ways` and `bar` (formula-groups.R), and each way's
# `labels`. Its keys are variables, at the places `design$keys`.

is_absorbed <- function(fit) !is.null(fit$groups$bar)

is_by_group <- function(fit) !is.null(fit$groups) && !is_absorbed(fit)

# predict_rows(), by the class of the `groups`.
predict_in_groups <- function(fit, rows, uncertain, warn) {
  UseMethod("predict_in_groups", fit$groups)
}

way_keys <- function(fit, rows, way) {
  rows$values[fit$design$keys[fit$groups$ways[[way]]]]
}

# number_groups() for each way.
training_groups <- function(fit, frame) {
  lapply(setNames(nm = names(fit$groups$ways)), function(way) {
    number_groups(way_keys(fit, frame, way), frame$used)
  })
}

with_labels <- function(model, groups) {
  model$groups$labels <- Map(
    function(way, found) group_labels(way_keys(model, model$frame, way), found),
    names(groups), groups
  )
  kind <- if (is_absorbed(model)) "absorbed" else "by"
  class(model$groups) <- kind
  model
}

# Each way's labels as a list of columns, in the types that the data had.
fit_labels <- function(fit) {
  classes <- attr(fit$terms, "dataClasses")
  lapply(fit$groups$labels, function(columns) {
    text <- classes[names(columns)] == "character"
    replace(columns, text, lapply(columns[text], as.character))
  })
}

# The rows with their `groups`. A new row of a group that the fit did not see is
# no longer `complete`.
in_groups <- function(fit, rows, warn = TRUE) {
  if (isTRUE(rows$training)) {
    rows$groups <- training_groups(fit, rows)
    return(rows)
  }
  for (way in names(fit$groups$ways)) {
    labels <- fit$groups$labels[[way]]
    keys <- way_keys(fit, rows, way)
    of <- match_groups(keys, labels)
    if (anyNA(of)) {
      used <- used_rows(rows)
      unseen <- is.na(of[used])
      if (warn && any(unseen)) warn_unseen(keys, used[unseen])
      rows$used <- rows$complete <- used[!unseen]
      of[is.na(of)] <- 1L
    }
    rows$groups[[way]] <- list(of = of - 1L, count = length(labels[[1L]]))
  }
  rows
}

warn_unseen <- function(keys, rows) {
  labels <- do.call(paste, c(lapply(unname(keys), take_rows, rows), sep = "/"))
  warn(
    "No estimate for ", count_of(length(rows), "row"), ": the fit saw no ",
    "complete row with ", enumerate(unique(labels), "\""), " in ",
    enumerate(names(keys)), "."
  )
}
