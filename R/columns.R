# What a column of the user's data may be, and the form that the engine reads:
# numbers, logicals and factors pass through without a copy.

as_variables <- function(values, offsets) {
  labels <- names(values)
  values[[1L]] <- as_response(values[[1L]], labels[1L])
  for (i in seq_along(values)[-1L]) {
    convert <- if (i %in% offsets) as_numbers else as_predictor
    values[[i]] <- convert(values[[i]], labels[i])
  }
  values
}

as_response <- function(x, label) {
  if (NCOL(x) > 1L) {
    abort(
      "The response `", label, "` has ", NCOL(x), " columns, and likelm fits ",
      "one at a time. Fit each column in turn, with lapply() for example."
    )
  }
  as_numbers(x, label)
}

as_predictor <- function(x, label) {
  if (is.factor(x)) {
    return(x)
  }
  if (!is.character(x) || NCOL(x) > 1L) {
    return(as_numbers(x, label, single = FALSE))
  }
  codes <- as_factor(x)
  check_not_numbers(levels(codes), x, label)
  codes
}

# Classes that are numbers underneath, such as Date, stay as they are.
as_numbers <- function(x, label, single = TRUE) {
  if (is.object(x)) {
    if (inherits(x, "POSIXlt")) x <- as.POSIXct(x)
    if (inherits(x, "integer64")) {
      loadNamespace("bit64")
      x <- structure(as.double(x), dim = dim(x), dimnames = dimnames(x))
    }
  }
  is_number <- is.double(x) || is.integer(x) && !is.factor(x) || is.logical(x)
  if (!is_number) abort(not_numbers_message(x, label))
  shape <- dim(x)
  if (length(shape) > 2L || length(shape) == 2L && shape[2L] != 1L &&
    (single || shape[2L] == 0L)) {
    abort(
      "`", label, "` has dimensions ", paste(shape, collapse = " x "),
      ". It must be a vector", if (!single) " or a matrix with columns", "."
    )
  }
  x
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
  paste0(
    "`", label, "` must be numeric, but is ",
    switch(kind,
      factor = "a factor. If its labels are numbers, convert those.",
      list = "a list column. Give each row one value, with unlist() perhaps.",
      closure = ,
      builtin = "a function. Is a column of that name missing from the data?",
      `NULL` = "NULL. Check its spelling.",
      paste0("of type ", kind, ".")
    )
  )
}

# factor(x) for text, a few times faster.
as_factor <- function(x) {
  found <- cpp_number_strings(x)
  distinct <- factor(unname(x[found$first]))
  codes <- as.integer(distinct)[found$codes]
  attributes(codes) <- attributes(distinct)
  codes
}

# Up to this many labels, some repeated, are believable as the codes of groups.
most_codes <- 20L

# Refuses text that is numbers in disguise: "1,5", "12 %", or one "n/a" among
# numbers. `labels` are the distinct values of `x`.
check_not_numbers <- function(labels, x, label) {
  matches <- function(pattern) {
    grepl(pattern, labels, ignore.case = TRUE, perl = TRUE, useBytes = TRUE)
  }
  # Bytes past ASCII cover currency signs, the true minus and thin spaces.
  number <- paste0(
    "^[-+(<>~$\\s\\x80-\\xff]*[.,]?\\d[\\d.,'\\s\\x80-\\xff]*(e[-+]?\\d+)?",
    "[%$)\\s]*"
  )
  if (!any(matches("\\d"))) {
    return(invisible())
  }
  few <- length(labels) <= most_codes &&
    (length(labels) <= 3L || length(labels) < length(x))
  numeric <- matches(paste0(number, if (few) "$" else "[a-z/]{0,3}$"))
  code <- matches("^-?\\d+$")
  gap <- matches("^\\s*(#?n[/.]?[ad]\\.?|nan|null|missing|#\\S+[!?]|[-.?*]*)\\s*$")
  suspect <- if (few) gap | numeric & !code else rep(TRUE, length(labels))
  if (sum(numeric) <= sum(!numeric & !gap) || !any(suspect)) {
    return(invisible())
  }
  unreadable <- is.na(suppressWarnings(as.numeric(labels)))
  value <- labels[order(!(suspect & unreadable), !suspect)[1L]]
  abort(
    "`", label, "` looks like numbers that were read as text: row ",
    match(value, x), " has ", encodeString(value, quote = "\""), ". Convert it ",
    "to numbers, or write `factor(", label, ")` if groups are meant."
  )
}

check_has_columns <- function(present, wanted, name = "newdata") {
  absent <- setdiff(wanted, present)
  if (!length(absent)) {
    return(invisible())
  }
  simplified <- function(x) tolower(make.names(trimws(x)))
  near <- present[simplified(present) == simplified(absent[1L])]
  abort(
    "`", name, "` has no column ", enumerate(absent), ".",
    if (length(near)) paste0(" It has `", near[1L], "`: rename it.")
  )
}
