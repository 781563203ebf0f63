# A fit's model with the moments of more rows merged in, ready for its kind. The
# new rows are read by the fit's recipe, so the basis does not change. While
# there are at most `keep` rows in all, it has their frame too.
with_added_rows <- function(fit, newdata, na_action, keep) {
  before <- mergeable_model(fit)
  model <- before
  model$recipe <- with_new_labels(model$recipe, newdata)
  added <- read_added_rows(model, newdata, na_action)
  model$design <- with_new_levels(model, added)
  frame <- with_slots(added$frame, model$design)
  count <- count_used(positive_frame(frame))
  if (count > 0L) {
    part <- summarize_rows(model, positive_frame(frame), mergeable = TRUE)
    model <- pool_moments(model, list(before, part))
  }
  model$dropped <- before$dropped + length(frame$omitted)
  model$weightless <- before$weightless + count_used(frame) - count
  model <- fit_model(model)
  if (has_rows(fit) && model$moments$count + model$weightless <= keep) {
    seen <- before$moments$count + before$weightless + before$dropped
    frame <- joined_frame(model, training_symbols(fit), added, seen)
    model$frame <- with_omitted(frame, fit$na.action, added$frame, seen)
  }
  model
}

# What more rows are added to. A fit that counts the rows that it `dropped` came
# from mergeable moments. Any other may have cut corners that suited its own
# rows, and so those are summarised again, once.
mergeable_model <- function(fit) {
  fields <- c("terms", "recipe", "design", "moments", "home", "locals")
  model <- .subset(fit, match(fields, names(fit), 0L))
  if (!is.null(fit$dropped)) {
    return(c(model, .subset(fit, c("dropped", "weightless"))))
  }
  remembered(fit, "mergeable", {
    check_row_by_row(model$recipe)
    check_width(model$design)
    frame <- training_frame(fit)
    # Format 1 kept the values of variables that are in no term.
    idle <- setdiff(which(!in_mean(model$design)), 1L)
    model$design$variables[idle] <- list(list(kind = "numeric", pieces = 0L))
    model$recipe$calls[idle] <- NA
    model$recipe$needs[idle] <- frame$values[idle] <- list(NULL)
    model <- summarize_rows(model, positive_frame(frame), mergeable = TRUE)
    model$dropped <- as.double(length(fit$na.action))
    model$weightless <- count_used(frame) - model$moments$count
    model
  })
}

# On the few rows that a fit may start from, any term looks to work row by row.
check_row_by_row <- function(recipe) {
  for (i in which(lengths(recipe$examples) > 0L)) {
    call <- recipe$calls[[i]]
    if (!passes_trial(call, recipe$examples[[i]]$rows, recipe$scope, FALSE)) {
      abort_not_portable(names(recipe$calls)[i])
    }
  }
}

# The `columns` that the recipe reads, conformed, and their `frame`.
read_added_rows <- function(model, newdata, na_action) {
  recipe <- model$recipe
  needs <- unique(unlist(recipe$needs))
  if (!all(needs %in% names(newdata))) abort_absent(recipe, needs, newdata)
  height <- new_height(newdata, needs)
  columns <- conform_symbols(recipe, needs, newdata)
  frame <- recipe_frame(model, columns, height, data_row_names(newdata))
  warn_if_levelless(frame$values, recipe$needs, columns)
  # As in the fit, a column that is in no term still drops incomplete rows.
  idle <- names(recipe$calls)[is_idle(recipe)]
  others <- if (length(idle)) as.list(newdata)[intersect(idle, names(newdata))]
  frame <- survey_with(frame, na_action, others)
  list(columns = columns, frame = frame)
}

# cut() keeps its first breaks, and beyond them it makes complete rows missing.
warn_if_levelless <- function(values, needs, columns) {
  for (i in which_not_plain(values)) {
    if (!is.factor(values[[i]]) || !anyNA(values[[i]])) next
    lost <- sum(is.na(values[[i]]) & complete.cases(columns[needs[[i]]]))
    if (lost > 0L) {
      warn(
        "`", names(values)[i], "` has no level for ", count_of(lost, "row"),
        " of `newdata`, which count as missing. Write the term so that its ",
        "levels cover every row, and fit again."
      )
    }
  }
}

is_idle <- function(recipe) is.na(recipe$calls)

# A frame, not yet surveyed, of what the recipe makes of `columns`.
recipe_frame <- function(model, columns, height, names) {
  recipe <- model$recipe
  variables <- model$design$variables
  read <- which(!is_idle(recipe))
  found <- follow_recipe(recipe, read, columns, height)
  places <- read[read <= length(variables)]
  values <- vector("list", length(variables))
  names(values) <- names(variables)
  for (j in seq_along(places)) {
    i <- places[j]
    values[[i]] <- conform_variable(found[[j]], variables[[i]], names(found)[j])
  }
  weights <- if (length(read) > length(places)) found[[length(found)]]
  frame <- new_frame(values[places], weights, names = names)
  frame$values <- values
  frame
}

# A level that the design lacks is only in rows that are not in use.
with_slots <- function(frame, design) {
  frame$slots <- vector("list", length(frame$values))
  for (i in which_not_plain(frame$values)) {
    x <- frame$values[[i]]
    levels <- design$variables[[i]]$levels
    if (is.null(levels)) next
    if (is.factor(x) && !all(levels(x) %in% levels)) {
      attr(x, "levels") <- respelt(levels(x), levels)
    }
    frame$slots[[i]] <- level_slots(x, levels)
  }
  frame
}

# The frame of the `earlier` rows and the `added` ones in use. Rows without
# names are numbered on from those `seen` before.
joined_frame <- function(model, earlier, added, seen) {
  used <- used_rows(added$frame)
  columns <- conform_symbols(model$recipe, names(added$columns), earlier)
  later <- take_each(added$columns, added$frame$used)
  for (j in seq_along(later)) {
    columns[[j]] <- bind_rows(columns[[j]], later[[j]])
  }
  names <- c(rownames(earlier), added$frame$names[used] %||% (seen + used))
  frame <- recipe_frame(model, columns, length(names), make.unique(names))
  frame <- with_slots(survey_frame(frame, na.fail), model$design)
  frame$symbols <- columns[!names(columns) %in% bare_symbols(model$recipe)]
  keep_frame(frame, model$design$variables)
}

# A joined frame that knows where the incomplete rows were, as that of one fit
# would: those omitted `earlier`, and those of the `added` frame.
with_omitted <- function(frame, earlier, added, seen) {
  later <- unclass(added$omitted) + as.integer(seen)
  if (is.null(added$names)) names(later) <- later
  omitted <- c(unclass(earlier), later)
  if (length(omitted)) {
    height <- frame$height + length(omitted)
    frame$origin <- list(used = seq_len(height)[-omitted], height = height)
    class(omitted) <- class(earlier %||% added$omitted)
    frame$omitted <- omitted
  }
  frame
}

# Both have one type, and the same levels and units. A series loses its times.
bind_rows <- function(a, b) {
  if (is.matrix(a)) {
    return(rbind(a, as.matrix(b)))
  }
  if (inherits(a, "ts")) a <- c(a)
  a[length(a) + seq_along(b)] <- b
  a
}
