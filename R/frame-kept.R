# The frame that a fit keeps must give the same answers for ever, though
# data.table can change a column in place.

# Up to this many values are copied. More are shared, under a checksum.
most_copied <- 1e5

keep_frame <- function(frame) {
  # Text has no checksum, but its codes do.
  for (i in seq_along(frame$symbols)) {
    if (!is.character(frame$symbols[[i]])) next
    frame$symbols[[i]] <- as_factor(frame$symbols[[i]])
  }
  size <- sum(lengths(frame$values), lengths(frame$symbols))
  if (size <= most_copied) {
    frame$checksums <- NULL
    return(cpp_copy(frame))
  }
  if (length(frame$symbols)) {
    survey <- engine(cpp_survey(frame$symbols, frame$height))
    frame$checksums <- c(frame$checksums, survey$checksums)
  }
  frame$labels <- cpp_copy(lapply(frame_columns(frame), levels))
  frame
}

# The large columns that a frame shares, if nothing has taken their checksums.
unsurveyed_columns <- function(frame) {
  shared <- !is.null(frame$labels)
  if (shared && is.null(frame$checksums)) frame$values else list()
}

has_rows <- function(fit) !is.null(fit$frame)

check_keeps_rows <- function(fit) {
  if (!has_rows(fit)) {
    abort(
      "This needs the rows, and a fit from moments or chunks keeps none. ",
      "Give rows as `newdata` where that is an argument, or fit in memory."
    )
  }
}

# The fit's frame, once it is known to be what was fitted.
training_frame <- function(fit) {
  check_keeps_rows(fit)
  frame <- fit$frame
  if (is.null(frame$labels)) {
    return(frame)
  }
  columns <- frame_columns(frame)
  checksums <- engine(cpp_survey(columns, frame$height))$checksums
  changed <- checksums != frame$checksums |
    !mapply(identical, lapply(columns, levels), frame$labels)
  if (any(changed)) {
    abort(
      enumerate(names(columns)[changed]), " changed in place after the fit, ",
      "so its rows cannot be read again. Refit, or give `newdata`."
    )
  }
  frame
}

# The weights of the rows in use, as a vector of their own.
frame_weights <- function(frame) {
  if (!is.null(frame$weights)) {
    as.vector(unclass(take_rows(frame$weights, frame$used)) + 0)
  }
}

# The columns that `newdata` needs, as they were in the rows in use.
training_symbols <- function(fit) {
  frame <- training_frame(fit)
  prototypes <- fit$recipe$prototypes
  direct <- vapply(fit$recipe$calls, function(call) {
    if (is.name(call)) as.character(call) else ""
  }, "")
  values <- c(frame$values, if (!is.null(frame$weights)) list(frame$weights))
  columns <- c(setNames(values, direct), frame$symbols)
  columns <- columns[intersect(names(prototypes), names(columns))]
  as_data_frame(lapply(columns, take_rows, frame$used), frame_row_names(frame))
}

# Row names fit for a data frame, in which none may repeat.
frame_row_names <- function(frame) {
  names <- if (!isFALSE(frame$names)) frame$names
  if (is.null(frame$used) && is.null(names)) {
    return(.set_row_names(frame$height))
  }
  rows <- used_rows(frame)
  names <- names[rows] %||% rows
  if (anyDuplicated(names)) make.unique(as.character(names)) else names
}
