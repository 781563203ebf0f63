# A *frame* is the variables' values, whole and uncopied, and which rows count:
#
#   values    one vector or matrix a variable, each of `height` rows
#   weights   NULL, or one a row
#   used      the rows left by `subset` and `na.action`; NULL for all
#   positive  which of those have a positive weight; NULL for all
#   omitted   the record that `na.action` leaves
#   names     every row's name; NULL to number them, FALSE for no names
#   slots     for each factor, the design's level (from 0) of each code (from 0)
#   symbols   what the variables were computed from, if not themselves
#   na_action  what to do about missing values, until they have been looked for
#   checksums, labels   to know shared columns again by (data-kept.R)
new_frame <- function(values, weights = NULL, subset = NULL, names = NULL) {
  if (!is.null(weights)) weights <- as_numbers(weights, "weights")
  frame <- list(values = values, weights = weights)
  height <- common_height(frame_columns(frame))
  if (length(names) != height && !identical(names, FALSE)) names <- NULL
  used <- if (!is.null(subset)) subset_rows(subset, height, names)
  c(frame, list(height = height, names = names, used = used))
}

frame_columns <- function(frame) {
  weights <- if (!is.null(frame$weights)) list(weights = frame$weights)
  c(frame$values, weights, frame$symbols)
}

# Reads every value once, to leave in use only rows that can be fitted.
survey_frame <- function(frame, na_action) {
  columns <- frame_columns(frame)
  survey <- engine(cpp_survey(columns, frame$height))
  frame$checksums <- survey$checksums
  frame <- apply_na_action(frame, columns, survey$missing, na_action)
  if (any(survey$infinite)) check_finite(columns[survey$infinite], frame)
  if (!is.null(frame$weights)) frame$positive <- find_positive(frame)
  frame
}

# As survey_frame(), where a row must be complete in some `others` too.
survey_with <- function(frame, na_action, others) {
  if (!length(others)) {
    return(survey_frame(frame, na_action))
  }
  count <- length(frame_columns(frame))
  common_height(c(frame$values[1L], others))
  others <- Filter(anyNA, others)
  if (length(others) && na_action_kind(na_action) == "own") {
    abort(
      "`", names(others)[1L], "` has missing values, so `na.action` must be ",
      "na.omit, na.exclude or na.fail."
    )
  }
  frame$symbols <- lapply(others, missing_marks)
  frame <- survey_frame(frame, na_action)
  frame$checksums <- frame$checksums[seq_len(count)]
  frame$symbols <- NULL
  frame
}

common_height <- function(columns) {
  heights <- lengths(columns, FALSE)
  for (j in which_not_plain(columns)) heights[j] <- NROW(columns[[j]])
  if (any(heights != heights[1L])) {
    odd <- match(TRUE, heights != heights[1L])
    abort(
      "`", names(columns)[odd], "` has ", count_of(heights[odd], "row"),
      ", but `", names(columns)[1L], "` has ", heights[1L], "."
    )
  }
  as.integer(heights[[1L]])
}

subset_rows <- function(subset, height, names) {
  if (is.logical(subset) && length(subset) == height) {
    return(which(as.vector(subset)))
  }
  rows <- picked_rows(subset, height, names)
  if (is.null(rows) || anyNA(rows)) {
    abort(
      "`subset` must be TRUE or FALSE for each of the ",
      count_of(height, "row"), ", or the numbers or names of some of them."
    )
  }
  rows
}

# NULL if `subset` is no way to pick rows.
picked_rows <- function(subset, height, names) {
  if (is.character(subset)) {
    return(match(subset, names %||% seq_len(height)))
  }
  is_flag <- is.numeric(subset) && length(subset) == height && height > 1L
  if (is_flag && all(subset %in% c(0, 1, NA))) {
    abort(
      "`subset` holds 0 and 1, which as row numbers would repeat the first ",
      "row. Compare it with 1."
    )
  }
  if (is.numeric(subset) || is.logical(subset) && length(subset) %in% 1:2) {
    with_context(seq_len(height)[subset], "Cannot use `subset`")
  }
}

check_finite <- function(columns, frame) {
  abort_at_first(
    columns, frame, is.infinite, "is infinite",
    "Drop that row, or make the value NA."
  )
}

find_positive <- function(frame) {
  weights <- take_rows(frame$weights, frame$used)
  if (!length(weights) || min(weights) > 0) {
    return(NULL)
  }
  abort_at_first(
    list(weights = frame$weights), frame, function(w) w < 0, "is negative",
    "Weights are precisions, so none may be."
  )
  which(unname(weights > 0))
}

# Names the first column, and its first row in use, where `is_bad` holds.
abort_at_first <- function(columns, frame, is_bad, fault, remedy) {
  for (j in seq_along(columns)) {
    x <- take_rows(unclass(columns[[j]]), frame$used)
    cell <- match(TRUE, is_bad(x)) - 1
    if (is.na(cell)) next
    position <- cell %% NROW(x) + 1
    abort(
      if (NCOL(x) > 1L) {
        paste0("Column `", matrix_names(x)[cell %/% NROW(x) + 1], "` of ")
      },
      "`", names(columns)[j], "` ", fault, " in row ",
      row_names(frame, position) %||% as.integer(position), ". ", remedy
    )
  }
}

check_rows_left <- function(frame) {
  if (count_used(frame) > 0L && !identical(frame$positive, integer())) {
    return(invisible())
  }
  empty <- vapply(frame$values, function(x) length(x) && all(is.na(x)), NA)
  abort(
    "There are no rows to fit: ",
    if (frame$height == 0L) {
      paste0("`", names(frame$values)[1L], "` is empty.")
    } else if (!is.null(frame$positive)) {
      "all the `weights` are 0."
    } else if (any(empty)) {
      paste0("`", names(empty)[empty][1L], "` is missing in every row.")
    } else if (!is.null(frame$omitted)) {
      "every row has a missing value."
    } else {
      "`subset` leaves none."
    }
  )
}

count_used <- function(frame) {
  if (is.null(frame$used)) frame$height else length(frame$used)
}

used_rows <- function(frame) {
  if (is.null(frame$used)) seq_len(frame$height) else frame$used
}

# The names of the rows in use, or of those at `positions` among them.
row_names <- function(frame, positions = NULL) {
  names <- frame$names
  if (identical(names, FALSE)) {
    return(NULL)
  }
  rows <- used_rows(frame)
  if (!is.null(positions)) rows <- rows[positions]
  as.character(if (is.null(names)) as.integer(rows) else names[rows])
}

# The frame cut down to the rows that enter the likelihood.
positive_frame <- function(frame) {
  if (!is.null(frame$positive)) {
    frame$used <- used_rows(frame)[frame$positive]
  }
  frame
}
