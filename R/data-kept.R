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

# The weights of the rows in use, as a vector of their own.
frame_weights <- function(frame) {
  if (!is.null(frame$weights)) {
    as.vector(unclass(take_rows(frame$weights, frame$used)) + 0)
  }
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
