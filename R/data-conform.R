# Makes new values mean what the fit's did: the same type, levels, units and
# columns. A *symbol* is conformed before a formula's calls read it, and a
# *variable*, which is what they return, before the engine does.

# The columns `symbols` of `newdata`. With `new_labels`, a factor may have those
# if the recipe reads it only by label.
conform_symbols <- function(recipe, symbols, newdata, new_labels = FALSE) {
  if (!is.list(newdata)) newdata <- mget(as.character(symbols), newdata)
  columns <- .subset(newdata, symbols)
  prototypes <- recipe$prototypes[symbols]
  odd <- logical(length(symbols))
  odd[c(which_not_plain(columns), which_not_plain(prototypes))] <- TRUE
  for (i in seq_along(odd)[odd]) {
    columns[i] <- list(conform_symbol(
      columns[[i]], prototypes[[i]], symbols[i],
      by_label = new_labels && is_read_by_label(recipe$calls, symbols[i])
    ))
  }
  columns
}

conform_symbol <- function(x, prototype, symbol, by_label = FALSE) {
  if (needs_no_change(x, prototype)) {
    return(x)
  }
  if (is.logical(x) && all(is.na(x))) {
    return(take_rows(prototype, rep(NA_integer_, NROW(x))))
  }
  if (!inherits(prototype, "Period")) x <- as_stored(x)
  if (is.factor(prototype) && is.atomic(x)) {
    return(relevelled(x, prototype, symbol, by_label))
  }
  name <- paste0("newdata$", symbol)
  check_same_type(name, symbol_type(x), symbol_type(prototype), "the fit")
  if (is.object(x) || is.object(prototype)) {
    x <- conform_class(x, prototype, symbol)
  }
  match_columns(x, column_names(prototype), name)
}

column_names <- function(x) if (is.matrix(x)) colnames(x)

needs_no_change <- function(x, prototype) {
  is.null(prototype) || is_plain_numbers(x) && is_plain_numbers(prototype)
}

# `now` and `before` are types in words, as from symbol_type().
check_same_type <- function(name, now, before, where, advice = "Convert it.") {
  if (now != before) {
    abort(
      "`", name, "` is ", now, ", but was ", before, " in ", where, ". ", advice
    )
  }
}

conform_class <- function(x, prototype, symbol) {
  if (is.factor(x)) {
    return(as.character(x))
  }
  if (inherits(x, "POSIXct")) attr(x, "tzone") <- attr(prototype, "tzone")[1L]
  if (inherits(prototype, "POSIXlt")) x <- as.POSIXlt(x)
  given <- attr(x, "units")
  wanted <- attr(prototype, "units")
  if (is.null(given) || is.null(wanted) || identical(given, wanted)) {
    return(x)
  }
  fault <- paste0("`", symbol, "` has other units than in the fit. Convert it")
  if (!inherits(x, "difftime") && !inherits(given, "symbolic_units")) {
    abort(fault, ".")
  }
  with_context(`units<-`(x, wanted), fault)
}

# A factor that the formula reads only `by_label` may have new levels.
relevelled <- function(x, prototype, symbol, by_label) {
  if (!is.factor(x)) x <- as_factor(as.character(x))
  if (identical(attributes(x), attributes(prototype))) {
    return(x)
  }
  levels <- levels(prototype)
  if (by_label) levels <- union(levels, respelt(levels(x), levels))
  places <- new_level_slots(x, levels, symbol)[-1L] + 1L
  codes <- places[x]
  if (anyNA(levels)) codes[is.na(codes)] <- match(NA, levels)
  structure(codes, levels = levels, class = class(prototype))
}

# Conforms each variable that was read, and gives the factors their `slots`.
conform_rows <- function(rows, variables) {
  rows$slots <- vector("list", length(variables))
  for (i in seq_along(variables)) {
    if (is.null(rows$values[[i]])) next
    label <- names(rows$values)[i]
    x <- conform_variable(rows$values[[i]], variables[[i]], label)
    rows$values[[i]] <- x
    if (variables[[i]]$kind == "factor") {
      rows$slots[[i]] <- new_level_slots(x, variables[[i]]$levels, label)
    }
  }
  rows
}

conform_variable <- function(x, variable, label) {
  if (variable$kind == "key") {
    return(as_key(x, label))
  }
  if (variable$kind == "factor") {
    coded <- is.factor(x) || is.logical(x)
    return(if (coded) x else as_factor(as.character(x)))
  }
  x <- as_numbers(x, label, single = FALSE)
  columns <- if (variable$kind == "numeric") variable$pieces else 1L
  if (NCOL(x) != columns) {
    abort(
      "`", label, "` has ", count_of(NCOL(x), "column"), " in `newdata`, but ",
      "had ", columns, " in the fit."
    )
  }
  x
}

new_level_slots <- function(x, levels, label) {
  if (is.factor(x) && !all(levels(x) %in% levels)) {
    labels <- respelt(levels(x), levels)
    present <- tabulate(x, length(labels)) > 0L
    unseen <- paste(labels[present & !labels %in% levels])
    check_known_levels(unseen, levels, label)
    attr(x, "levels") <- labels
  }
  level_slots(x, levels)
}

# The double 1e5 and the integer 100000 make different labels for one level.
respelt <- function(labels, levels) {
  number <- function(x) as.numeric(replace(x, !looks_like("plain", x), NA))
  same <- levels[match(number(labels), number(levels), incomparables = NA)]
  exponent <- grepl("e", paste(labels, same), fixed = TRUE, useBytes = TRUE)
  ifelse(!labels %in% levels & !is.na(same) & exponent, same, labels)
}

check_known_levels <- function(unseen, levels, label) {
  unseen <- unique(as.character(unseen[!is.na(unseen)]))
  if (length(unseen)) {
    abort(
      "`", label, "` has ", enumerate(unseen, "\""), " in `newdata`, but the ",
      "fit saw no complete row with such a level.",
      did_you_mean(unseen, levels, "\"")
    )
  }
}

level_slots <- function(x, levels) {
  labels <- if (is.factor(x)) c(levels[1L], levels(x)) else c("FALSE", "TRUE")
  match(labels, levels, nomatch = 1L) - 1L
}
