# The levels that added rows bring. They are put in order as those of chunks are
# (moments-levels.R).

# The recipe, with the labels of `newdata` among those of the factors that it
# reads only by label.
with_new_labels <- function(recipe, newdata) {
  for (name in labelled_factors(recipe, names(newdata))) {
    known <- recipe$prototypes[[name]]
    x <- .subset2(newdata, name)
    if (!may_bring_levels(x, known)) next
    labels <- levels(if (is.factor(x)) x else as_factor(as.character(x)))
    labels <- respelt(labels, levels(known))
    if (all(labels %in% levels(known))) next
    order <- merge_level_orders(
      new_level_order(levels(known), "factor", strict = is.ordered(known)),
      new_level_order(labels, "factor"), name
    )
    attr(recipe$prototypes[[name]], "levels") <- ordered_levels(order)
  }
  recipe
}

# Text does not say where a new level goes among ordered ones. Numbers, where
# the `known` labels are words, are more likely their codes than new levels.
may_bring_levels <- function(x, known) {
  if (is.factor(x)) {
    return(TRUE)
  }
  are_words <- all(is.na(suppressWarnings(as.double(levels(known)))))
  !is.ordered(known) && is.atomic(x) && (is.character(x) || !are_words)
}

labelled_factors <- function(recipe, among) {
  found <- NULL
  for (name in names(recipe$prototypes)[which_not_plain(recipe$prototypes)]) {
    is_open <- is.factor(recipe$prototypes[[name]]) && name %in% among &&
      is_read_by_label(recipe$calls, name)
    if (is_open) found <- c(found, name)
  }
  found
}

# The model's design, with columns for the levels of the `added` rows in use.
with_new_levels <- function(model, added) {
  design <- model$design
  for (i in which_not_plain(added$frame$values)) {
    x <- added$frame$values[[i]]
    if (!is.factor(x)) next
    variable <- design$variables[[i]]
    seen <- describe_factor(x, added$frame$used)$levels
    new <- setdiff(respelt(seen, variable$levels), variable$levels)
    if (!length(new)) next
    label <- names(design$variables)[i]
    check_contrasts_extend(design$contrasts[[label]], label, new)
    levels <- levels_in_order(model, i, x, added$columns)
    levels <- intersect(levels, c(variable$levels, new))
    design$variables[[i]] <- with_levels(variable, levels)
  }
  if (identical(design, model$design)) {
    return(design)
  }
  check_width(design)
  code_design(design, design$contrasts)
}

# The levels of variable `i`, and those of its new values `x`.
levels_in_order <- function(model, i, x, columns) {
  recipe <- model$recipe
  label <- names(recipe$calls)[i]
  known <- model$design$variables[[i]]$levels
  new <- if (attr(model$terms, "dataClasses")[[label]] == "character") {
    new_level_order(levels(x), "text")
  } else {
    factor_order(x, recipe$calls[[i]], columns, recipe$scope)
  }
  new$labels <- respelt(new$labels, known)
  old <- new_level_order(known, new$from, new$strict)
  ordered_levels(merge_level_orders(old, new, label))
}

check_contrasts_extend <- function(contrasts, label, new) {
  if (!is.character(contrasts)) {
    abort(
      "`", label, "` has the new level ", enumerate(new, "\""), ", which its ",
      "matrix of `contrasts` does not cover. Give the contrasts by name, such ",
      "as \"contr.sum\"."
    )
  }
}
