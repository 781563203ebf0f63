# What moments remember of the data's columns, so that later rows can be held to
# the same:
#
#   types       each one's type, in words; NA while it has had no value
#   prototypes  a zero-row slice of each that has, for predict()
#   coded       the names of those whose factor codes a call may have read
describe_columns <- function(calls, data) {
  symbols <- unique(unlist(lapply(calls, free_symbols), use.names = FALSE))
  columns <- .subset(data, intersect(symbols, names(data)))
  types <- vapply(columns, column_type, "")
  typed <- columns[!is.na(types) & vapply(columns, is_column, NA)]
  factors <- names(typed)[vapply(typed, is.factor, NA)]
  list(
    types = types, prototypes = lapply(typed, take_rows, 0L),
    coded = if (length(factors)) {
      intersect(factors, unlist(lapply(calls, coded_symbols)))
    }
  )
}

# symbol_type(), and also what new rows are converted for but summed ones cannot
# be: text against factors, units and time zones. Saved moments hold the words.
column_type <- function(x) {
  if (is_blank(x)) {
    return(NA_character_)
  }
  if (!is.object(x)) {
    return(if (is.character(x)) "text" else mode(x))
  }
  if (is.factor(x)) {
    return(if (is.ordered(x)) "an ordered factor" else "a factor")
  }
  zone <- if (inherits(x, "POSIXt")) attr(x, "tzone")[1L]
  unit <- c(as.character(attr(x, "units")), zone[nzchar(zone)])
  type <- if (is.character(x)) "text" else symbol_type(x)
  if (length(unit)) paste(type, "in", toString(unit)) else type
}

merge_columns <- function(a, b) {
  if (identical(a, b)) {
    return(a)
  }
  check_earlier_types(a$types, b$types)
  blank <- names(which(is.na(a$types)))
  a$types[blank] <- b$types[blank]
  a$coded <- union(a$coded, b$coded)
  for (name in names(b$prototypes)) {
    a$prototypes[[name]] <- merge_prototypes(
      a$prototypes[[name]], b$prototypes[[name]], name, name %in% a$coded
    )
  }
  a
}

merge_prototypes <- function(a, b, name, coded) {
  if (!is.factor(a) || identical(levels(a), levels(b))) {
    return(a %||% b)
  }
  if (coded) {
    abort(
      "The formula may depend on the levels of `", name, "`, which are not ",
      "those of the earlier rows. Give it the same levels throughout."
    )
  }
  structure(a, levels = union(levels(a), levels(b)))
}

check_earlier_types <- function(before, now, data = NULL) {
  for (name in names(which(before != now[names(before)]))) {
    if (before[[name]] == "numeric" && is.character(data[[name]])) {
      abort(not_numbers_message(data[[name]], name))
    }
    check_same_type(
      name, now[[name]], before[[name]], "the earlier rows",
      "Give it one type throughout; read.csv() takes `colClasses`."
    )
  }
}

# Checks a chunk against the `known` moments before any work is spent on it. Its
# blank columns all become logical, which stands for no type.
conform_chunk <- function(data, known) {
  before <- known$columns$types
  check_has_columns(names(data), union(names(before), known$dot), "data")
  extra <- if (!is.null(known$dot)) setdiff(names(data), known$dot)
  if (length(extra)) {
    abort(
      "The earlier rows had no column ", enumerate(extra), ", which `.` would ",
      "take in. Drop it, or write the formula out."
    )
  }
  columns <- as.list(data)
  if (!is.null(known$dot) && !identical(names(data), known$dot)) {
    columns <- columns[known$dot]
  }
  columns[vapply(columns, is_blank, NA)] <- list(rep(NA, nrow(data)))
  if (length(before)) {
    now <- vapply(columns[names(before)], column_type, "")
    check_earlier_types(before, now, columns)
  }
  as_data_frame(columns, .row_names_info(data, 0L))
}
