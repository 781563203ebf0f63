# A *key* is a variable whose values only label groups. It stays as it is, since
# a factor's labels would cost more than the fit.

as_key <- function(x, label) {
  x <- as_stored(x)
  if (is.character(x) && NCOL(x) == 1L) {
    return(as_factor(x))
  }
  if (!typeof(x) %in% c("double", "integer", "logical") || NCOL(x) != 1L) {
    abort(
      "`", label, "` is a ", class(x)[1L], ", but groups need a vector with ",
      "one label for each row."
    )
  }
  x
}

# For the `used` rows of some keys: the group `of` each row, from 0, their
# `count`, and an `example` row of each. They are in the order of the keys.
number_groups <- function(keys, used) {
  found <- engine(cpp_number_groups(keys[[1L]], used))
  for (key in keys[-1L]) {
    more <- engine(cpp_number_groups(key, used))
    pairs <- found$of * as.double(length(more$example)) + more$of
    found <- engine(cpp_number_groups(pairs, used))
  }
  c(found, list(count = length(found$example)))
}

# A value of each key for each group.
group_labels <- function(keys, groups) {
  labels <- lapply(keys, labels_at, groups$example)
  for (name in names(labels)) {
    x <- unclass(labels[[name]])
    if (is.double(x) && max(abs(x)) >= 2^53) {
      abort(
        "`", name, "` has numbers of 16 digits or more, so rounding may have ",
        "merged its groups. Read or convert it as text."
      )
    }
  }
  labels
}

labels_at <- function(key, rows) without_unused(unname(key[rows]))

# droplevels(), with no work on the labels that stay.
without_unused <- function(x) {
  seen <- if (is.factor(x)) tabulate(x, nlevels(x)) > 0L
  if (all(seen)) {
    return(x)
  }
  structure(cumsum(seen)[x], levels = levels(x)[seen], class = class(x))
}

# As "a", or as "a/b" for two keys.
group_names <- function(labels) {
  text <- lapply(unname(labels), function(x) {
    whole <- is.double(x) && !is.object(x) && all(x == round(x) & abs(x) < 2^31)
    as.character(if (whole) as.integer(x) else x)
  })
  if (length(text) == 1L && !is.double(labels[[1L]])) {
    return(if (anyNA(levels(labels[[1L]]))) paste(text[[1L]]) else text[[1L]])
  }
  make.unique(do.call(paste, c(text, sep = "/")), " #")
}

# The group, from 1, that has the same labels as each row of `keys`, or NA.
match_groups <- function(keys, labels) {
  count <- as.double(length(labels[[1L]]))
  own <- found <- 0
  for (k in seq_along(labels)) {
    known <- labels[[k]]
    pairs <- own * count + match_labels(known, known)
    found <- match(found * count + match_labels(keys[[k]], known), pairs)
    own <- match(pairs, pairs)
  }
  found
}

match_labels <- function(x, known) {
  if (is.factor(x) && is.factor(known)) {
    match(match(levels(x), levels(known)), as.integer(known))[x]
  } else {
    match(unclass(x), unclass(known))
  }
}
