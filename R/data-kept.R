# The frame that a fit keeps. It must give the same answers for ever, though
# data.table can change a column in place, and it saves only the rows in use.

# Up to this many values are copied. More are shared, under a checksum.
most_copied <- 1e5

# `variables` are the design's.
keep_frame <- function(frame, variables) {
  # Text has no checksum, but its codes do.
  for (i in seq_along(frame$symbols)) {
    x <- frame$symbols[[i]]
    if (!is.character(x)) next
    if (!is.null(frame$used)) x[-frame$used] <- NA
    frame$symbols[[i]] <- as_factor(x)
  }
  size <- sum(lengths(frame$values), lengths(frame$symbols))
  if (size / frame$height * count_used(frame) <= most_copied) {
    return(cpp_copy(compact_frame(frame, variables)))
  }
  if (length(frame$symbols)) {
    survey <- engine(cpp_survey(frame$symbols, frame$height))
    frame$checksums <- c(frame$checksums, survey$checksums)
  }
  frame$labels <- cpp_copy(lapply(frame_columns(frame), levels))
  frame
}

# The frame of just the rows in use, each column as `take()` gives it. Its
# `origin` says where in the data they were.
compact_frame <- function(frame, variables, take = take_used) {
  frame$checksums <- frame$labels <- NULL
  used <- frame$used
  if (is.null(used)) {
    return(frame)
  }
  frame$values <- Map(take, frame$values, list(used), variables, frame$slots)
  frame$symbols <- lapply(frame$symbols, take, used)
  frame["weights"] <- list(take(frame$weights, used))
  frame$slots <- Map(
    function(x, slots) {
      if (is.factor(x) && length(slots)) level_slots(x, levels(x)) else slots
    },
    frame$values, frame$slots
  )
  frame$origin <- data_rows(frame)
  if (!isFALSE(frame$names)) frame$names <- frame$names[used] %||% used
  frame[c("height", "used")] <- list(length(used), NULL)
  frame
}

# Where the rows in use were in the data: their numbers, or NULL for all, and
# the data's `height`.
data_rows <- function(frame) frame$origin %||% frame[c("used", "height")]

# A variable that is a factor gets the design's levels.
take_used <- function(x, used, variable = NULL, slots = NULL) {
  taken <- take_rows(x, used)
  if (!is.null(used)) attr(taken, "units") <- attr(x, "units")
  if (!is.factor(x) || is.null(variable)) {
    return(taken)
  }
  if (variable$kind == "key") {
    return(without_unused(taken))
  }
  structure(
    slots[as.integer(taken) + 1L] + 1L,
    levels = variable$levels, contrasts = variable$own_contrasts,
    class = c(if (variable$ordered) "ordered", "factor")
  )
}

# What to save of a large frame that has rows out of use. Copying the others
# would take longer than the fit, so its columns are made only when they are
# read, as they are by saving.
# `changed` then says which are no longer what was fitted.
frame_to_save <- function(frame, variables) {
  if (is.null(frame$used)) {
    return(frame)
  }
  pending <- list()
  made <- NULL
  # All are made at one moment, so that none can change after the check.
  delay <- function(make, like, length, attributes = list()) {
    pending[[at <- length(pending) + 1L]] <<- make
    take <- function() {
      (made <<- made %||% lapply(pending, do.call, list()))[[at]]
    }
    cpp_delay(take, like, length, attributes)
  }
  saved <- compact_frame(frame, variables, function(x, used, ...) {
    if (isS4(x) || !typeof(x) %in% c("double", "integer", "logical")) {
      return(take_used(x, used))
    }
    # A key's levels depend on the rows, so they cannot wait.
    if (is.factor(x) && ...length() && ..1$kind == "key") {
      return(take_used(x, used, ...))
    }
    like <- take_used(x, integer(), ...)
    shape <- as.list(attributes(like))
    shape$names <- NULL
    if (is.matrix(x)) shape$dim[1L] <- length(used)
    delay(
      function() take_used(x, used, ...), like, NCOL(x) * length(used), shape
    )
  })
  count <- length(frame$labels)
  saved$changed <- delay(function() changed_columns(frame), NA, count)
  saved
}

# The large columns that a frame shares, if nothing has taken their checksums.
unsurveyed_columns <- function(frame) {
  shared <- !is.null(frame$labels)
  if (shared && is.null(frame$checksums)) frame$values else list()
}

# Whether the fitted values can wait until they are read. A data.table's cannot,
# since it is meant to be changed in place.
can_delay_fitted <- function(frame, data) {
  !is.null(frame$labels) && is.null(frame$positive) && is.data.frame(data) &&
    !inherits(data, "data.table")
}

# The response less the residuals. Saving reads them too, and must not fail, so
# a response that has changed makes them missing.
delayed_fitted <- function(frame, residuals) {
  frame <- list(
    values = frame$values[1L], used = frame$used, height = frame$height,
    checksums = frame$checksums[1L], labels = frame$labels[1L]
  )
  make <- function() {
    if (!changed_columns(frame)) {
      response <- take_rows(unclass(frame$values[[1L]]), frame$used)
      return(as.vector(response) - residuals)
    }
    warn(
      "`", names(frame$values), "` changed in place before the fitted values ",
      "were first read, so they are NA. Refit."
    )
    rep(NA_real_, length(residuals))
  }
  cpp_delay(make, 0, length(residuals), list(names = names(residuals)))
}

changed_columns <- function(frame) {
  columns <- frame_columns(frame)
  engine(cpp_survey(columns, frame$height))$checksums != frame$checksums |
    !mapply(identical, lapply(columns, levels), frame$labels)
}

# A kept frame, once it is known to be what was fitted.
unchanged_frame <- function(frame) {
  changed <- if (is.null(frame$labels)) {
    frame$changed
  } else {
    changed_columns(frame)
  }
  if (any(changed)) {
    abort(
      enumerate(names(frame_columns(frame))[changed]), " changed in place ",
      "after the fit, so its rows cannot be read again. Refit, or give ",
      "`newdata`."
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
