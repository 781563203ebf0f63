# What `na.action` does to a frame. R's own four actions are carried out on row
# numbers, so that no column is copied.

# `missing` says whether each of the frame's rows is incomplete; it is empty if
# none is.
apply_na_action <- function(frame, columns, missing, na_action) {
  action <- na_action_kind(na_action)
  if (action == "own") {
    return(apply_own_na_action(frame, columns, na_action))
  }
  if (length(missing)) missing <- take_rows(missing, frame$used)
  if (!any(missing)) {
    return(frame)
  }
  if (action == "fail") {
    abort_at_first(
      columns, frame, is.na, "is missing", "Drop or fill that row."
    )
  }
  omitted <- which(missing)
  names(omitted) <- row_names(frame, omitted)
  frame$omitted <- `class<-`(omitted, action)
  complete <- which(!missing)
  frame$used <- frame$used[complete] %||% complete
  frame
}

# A missing value cannot be fitted, so na.pass() fails on one too.
na_action_kind <- function(f) {
  if (identical(f, na.omit)) {
    "omit"
  } else if (identical(f, na.exclude)) {
    "exclude"
  } else if (identical(f, na.fail) || identical(f, na.pass)) {
    "fail"
  } else {
    "own"
  }
}

# Any other function gets a data frame, from which it may drop rows and in which
# it may fill values.
apply_own_na_action <- function(frame, columns, na_action) {
  used <- used_rows(frame)
  before <- as_data_frame(lapply(columns, take_rows, used), seq_along(used))
  after <- with_context(na_action(before), "`na.action` failed")
  used <- used[match(rownames(after), seq_along(used))]
  if (!is.data.frame(after) || length(after) != length(before) || anyNA(used)) {
    abort("`na.action` must return its data frame, less any rows it drops.")
  }
  for (j in seq_along(columns)) {
    starts <- (seq_len(NCOL(columns[[j]])) - 1) * frame$height
    columns[[j]][as.vector(outer(used, starts, "+"))] <- after[[j]]
  }
  weights <- if (!is.null(frame$weights)) columns[[length(columns)]]
  kept <- new_frame(columns[seq_along(frame$values)], weights, used)
  kept <- survey_frame(kept, na.fail)
  kept["names"] <- list(frame$names)
  omitted <- attr(after, "na.action")
  if (!is.null(omitted)) names(omitted) <- row_names(frame, unclass(omitted))
  kept$omitted <- omitted
  kept
}
