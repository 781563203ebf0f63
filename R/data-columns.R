# What a column of the user's data may be, and the form that the engine reads:
# numbers, logicals and factors pass through without a copy.

as_variables <- function(values, offsets, keys = NULL, many = FALSE) {
  labels <- names(values)
  for (i in which_not_plain(values)) {
    convert <- if (i == 1L) {
      function(x, label) as_response(x, label, many)
    } else if (any(i == offsets)) {
      as_numbers
    } else if (any(i == keys)) {
      as_key
    } else {
      as_predictor
    }
    values[[i]] <- convert(values[[i]], labels[i])
  }
  values
}

# R pairs values by position, whatever times a series gives them. stats::lag()
# moves only the times, so a fit would ignore it.
check_aligned <- function(values, calls) {
  for (x in values[which_not_plain(values)]) {
    if (length(times_of(x))) {
      return(check_same_times(values, calls))
    }
  }
}

times_of <- function(x) attr(x, "tsp") %||% attr(x, "index")

check_same_times <- function(values, calls) {
  times <- lapply(values, times_of)
  timed <- lengths(times) > 0L
  lagged <- timed
  for (i in which(timed)) lagged[i] <- "lag" %in% all.names(calls[[i]])
  first <- which.max(timed + lagged)
  differs <- function(x) !isTRUE(all.equal(c(x), c(times[[first]]), 1e-12))
  compared <- which(timed | any(lagged))
  odd <- compared[vapply(times[compared], differs, NA)][1L]
  if (!is.na(odd)) {
    abort(
      enumerate(names(values)[sort(c(first, odd))]), " are not at the same ",
      "times. Line them up with ts.intersect() or merge(), and give that as ",
      "`data`. To pair them by position, wrap them in as.vector()."
    )
  }
}

as_response <- function(x, label, many = FALSE) {
  if (NCOL(x) > 1L && !many) {
    abort(
      "The response `", label, "` has ", NCOL(x), " columns. Only likelm() ",
      "and likelm_fit() take several. Fit each in turn, with lapply() perhaps."
    )
  }
  as_numbers(x, label, single = NCOL(x) <= 1L)
}

as_predictor <- function(x, label) {
  if (is.factor(x)) {
    check_factor_meant(x, label)
    return(x)
  }
  if (!is.character(x) || NCOL(x) > 1L) {
    return(as_numbers(x, label, single = FALSE))
  }
  codes <- as_factor(as_stored(x))
  meant <- startsWith(label, "as.character(")
  if (!meant) check_not_numbers(levels(codes), x, label)
  codes
}

as_numbers <- function(x, label, single = TRUE) {
  if (is_plain_numbers(x)) {
    return(x)
  }
  if (is.object(x)) {
    x <- as_stored(x)
    if (inherits(x, "haven_labelled")) x <- as.vector(unclass(x))
  }
  if (is.factor(x) || !any(typeof(x) == c("double", "integer", "logical"))) {
    abort(not_numbers_message(x, label))
  }
  if (length(dim(x)) > 1L) check_shape(dim(x), label, single)
  x
}

is_plain_numbers <- function(x) is.numeric(x) && is.null(attributes(x))

# A column whose storage is its value. Most classes, such as Date, are already.
as_stored <- function(x) {
  if (inherits(x, "POSIXlt")) {
    as.POSIXct(x)
  } else if (inherits(x, "integer64")) {
    loadNamespace("bit64")
    structure(as.double(x), dim = dim(x), dimnames = dimnames(x))
  } else if (inherits(x, "haven_labelled_spss")) {
    without_missing_codes(x)
  } else if (inherits(x, "Period")) {
    as.difftime(as.numeric(x), units = "secs")
  } else {
    x
  }
}

# SPSS keeps codes such as 99 among the values, and declares them missing.
without_missing_codes <- function(x) {
  values <- unclass(x)
  missing <- values %in% attr(x, "na_values")
  range <- attr(x, "na_range")
  if (length(range)) missing[values >= range[1L] & values <= range[2L]] <- TRUE
  values[missing] <- NA
  structure(values, class = class(x))
}

check_shape <- function(shape, label, single) {
  fits <- if (single) shape[2L] == 1L else shape[2L] > 0L
  if (length(shape) > 2L || !fits) {
    abort(
      "`", label, "` has dimensions ", paste(shape, collapse = " x "),
      ". It must be a vector", if (!single) " or a matrix with columns", "."
    )
  }
}

not_numbers_message <- function(x, label) {
  if (is.character(x)) {
    unreadable <- is.na(suppressWarnings(as.numeric(x))) & !is.na(x)
    row <- match(TRUE, unreadable, nomatch = match(FALSE, is.na(x), 1L))
    return(paste0(
      "`", label, "` must be numeric, but is text: row ", row, " has ",
      encodeString(x[row], quote = "\""), ". Convert it to numbers."
    ))
  }
  kind <- if (is.factor(x)) "factor" else typeof(x)
  if (is.data.frame(x)) kind <- "table"
  paste0(
    "`", label, "` must be numeric, but is ",
    switch(kind,
      factor = "a factor. If its labels are numbers, convert those.",
      table = "a data frame. Take a column of it, or use as.matrix().",
      list = "a list column. Give each row one value, with unlist() perhaps.",
      closure = ,
      builtin = "a function. Is a column of that name missing from the data?",
      `NULL` = "NULL. Check its spelling.",
      paste0("of type ", kind, ".")
    )
  )
}

is_column <- function(x) is.atomic(x) || inherits(x, "POSIXlt")

symbol_type <- function(x) {
  if (is.factor(x) || is.character(x)) {
    return("text or a factor")
  }
  if (is.object(x)) {
    known <- c(
      Date = "a Date", POSIXt = "a date-time", difftime = "a difftime",
      Period = "a Period"
    )
    found <- known[inherits(x, names(known), which = TRUE) > 0L]
    if (length(found)) {
      return(found[[1L]])
    }
  }
  if (is.numeric(x)) "numeric" else typeof(x)
}
