# Moments key a factor's levels by label. An *order* is what it takes to put
# them as they would be with all the rows in memory:
#
#   labels   every level, used or not
#   from     "text" for a variable that is text, and "factor" for a factor with
#            levels of its own; for factor(x), the storage type of `x`
#   sorted   whether the labels of every part were in order as `numbers`, and
#            as `text`; the union's then are too
#   strict   whether the order was declared as part of the meaning

# Adds the `orders` to an evaluated request, and makes its text into factors.
# Whether text is numbers in disguise can be judged only from all the rows.
with_level_orders <- function(found) {
  found$orders <- list()
  count <- length(attr(found$terms, "variables")) - 1L
  for (i in setdiff(seq_len(count)[-1L], found$offsets)) {
    x <- found$values[[i]]
    if (is.character(x) && NCOL(x) == 1L) {
      found$values[[i]] <- x <- as_factor(x)
      order <- new_level_order(levels(x), "text")
    } else if (is.factor(x)) {
      order <- factor_order(x, found$calls[[i]], found$data, found$scopes[[i]])
    } else {
      next
    }
    found$orders[[names(found$calls)[i]]] <- order
  }
  found
}

# Sorted text needs no other label to be put in order, so none is kept.
with_used_text <- function(order, variable) {
  if (order$from != "factor") order$labels <- variable$levels
  order
}

factor_order <- function(x, call, data, scope) {
  inner <- factor_argument(call)
  source <- if (is.null(inner)) x else evaluate_rowwise(inner, data, scope)
  if (is.factor(source)) {
    return(new_level_order(levels(source), "factor", strict = is.ordered(x)))
  }
  is_number <- is.numeric(source) || inherits(source, "difftime")
  new_level_order(levels(x), if (is_number) typeof(source) else "character")
}

new_level_order <- function(labels, from, strict = FALSE) {
  sorted <- c(numbers = from %in% c("integer", "double"), text = TRUE)
  if (from == "factor") {
    numbers <- suppressWarnings(as.numeric(labels))
    sorted[] <- c(
      isFALSE(is.unsorted(numbers)) && !anyNA(numbers),
      identical(order(labels), seq_along(labels))
    )
  }
  list(labels = labels, from = from, sorted = sorted, strict = strict)
}

merge_level_orders <- function(a, b, label) {
  within <- function(a, b) isFALSE(is.unsorted(match(a, b))) && all(a %in% b)
  if (within(a$labels, b$labels)) {
    a$labels <- b$labels
  } else if (a$strict && !within(b$labels, a$labels)) {
    abort(
      "The ordered factor `", label, "` has other levels than in the earlier ",
      "rows. Give it all its levels, in one order, throughout."
    )
  }
  a$labels <- union(a$labels, b$labels)
  a$sorted <- a$sorted & b$sorted
  a
}

ordered_levels <- function(order) {
  labels <- order$labels
  if (order$sorted[["numbers"]]) {
    labels[order(as.numeric(labels))]
  } else if (order$sorted[["text"]]) {
    labels[order(labels)]
  } else {
    labels
  }
}

# factor() labels the integer 100000 "100000" and the double "1e+05". Together,
# they are doubles.
with_same_spelling <- function(parts) {
  respell <- function(labels) as.character(as.numeric(labels))
  for (label in names(parts[[1L]]$orders)) {
    from <- lapply(parts, function(part) part$orders[[label]]$from)
    if (!setequal(from, c("integer", "double"))) next
    i <- match("integer", from)
    part <- parts[[i]]
    labels <- respell(part$orders[[label]]$labels)
    part$orders[[label]] <- new_level_order(labels, "double")
    levels <- respell(part$design$variables[[label]]$levels)
    part$design$variables[[label]]$levels <- levels
    parts[[i]] <- part
  }
  parts
}

check_text <- function(orders, count) {
  for (label in names(orders)) {
    order <- orders[[label]]
    if (order$from == "text") {
      check_not_numbers(ordered_levels(order), NULL, label, count)
    } else if (order$from == "factor") {
      check_factor_meant(structure(factor(), levels = order$labels), label)
    }
  }
}

# Numbers that were read as text are the likeliest cause of too wide a design.
checking_text <- function(expr, orders, count) {
  withCallingHandlers(
    expr,
    likelm_too_wide = function(e) check_text(orders, count)
  )
}
