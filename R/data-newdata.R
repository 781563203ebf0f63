# A recipe's variables, for new rows.

new_height <- function(newdata, needs) {
  if (is.data.frame(newdata)) {
    return(.row_names_info(newdata, 2L))
  }
  check_has_columns(names(newdata), needs)
  if (length(needs)) {
    return(common_height(as.list(newdata)[needs]))
  }
  if (is.list(newdata) && length(newdata)) NROW(newdata[[1L]]) else 1L
}

follow_recipe <- function(recipe, which, newdata, height) {
  stuck <- which[!recipe$portable[which]]
  if (length(stuck)) abort_not_portable(names(recipe$calls)[stuck[1L]])
  needs <- c(recipe$needs[which], recursive = TRUE)
  if (anyNA(match(needs, names(newdata)))) abort_absent(recipe, needs, newdata)
  columns <- conform_symbols(recipe, unique(needs), newdata, new_labels = TRUE)
  values <- recipe$calls[which]
  for (i in seq_along(values)) {
    call <- values[[i]]
    values[i] <- list(if (is.name(call)) {
      columns[[as.character(call)]]
    } else {
      compute_variable(recipe, which[i], columns, height)
    })
  }
  values
}

abort_not_portable <- function(label) {
  abort(
    "`", label, "` cannot be computed for new rows, since a row's value does ",
    "not follow from that row alone. Make it a column of the data, and refit."
  )
}

compute_variable <- function(recipe, i, columns, height) {
  call <- recipe$calls[[i]]
  label <- names(recipe$calls)[i]
  columns <- columns[recipe$needs[[i]]]
  if (is.call(call)) check_learnt_levels(call, columns, recipe$scope)
  value <- with_context(
    eval_rows(call, columns, recipe$scope),
    paste0("Cannot evaluate `", label, "` in `newdata`")
  )
  if (NROW(value) != height) {
    abort(
      "`", label, "` does not give one value for each row of `newdata`. Make ",
      "it a column of the data, and refit."
    )
  }
  if (!is.null(recipe$examples[[i]])) {
    check_unchanged(recipe, i)
    if (height > 1L && !is_rowwise(call, columns, recipe$scope, value)) {
      abort_not_portable(label)
    }
  }
  value
}

# No copy of a function is complete: it may read an environment, an option or a
# file. So call `i` must still give the value that it gave for the `example`.
check_unchanged <- function(recipe, i, example = recipe$examples[[i]]) {
  again <- try_quietly(eval_rows(recipe$calls[[i]], example$rows, recipe$scope))
  if (!same_values(again, example$value)) {
    abort(
      "`", names(recipe$calls)[i], "` no longer gives the values that it gave ",
      "for the earlier rows: something that it uses has changed. Put that ",
      "back, or start again."
    )
  }
}

# factor(x, levels) would turn an unseen value into NA without a word. That is
# what the user's own `levels` ask for, but not those that freeze() wrote in.
check_learnt_levels <- function(call, columns, scope) {
  if (makes_factor(call) && !is.null(attr(call$levels, "learnt"))) {
    x <- try_quietly(eval(call$x, columns, scope))
    excluded <- try_quietly(eval(call$exclude, columns, scope))
    check_known_levels(
      x[!x %in% call$levels & !x %in% excluded], call$levels, deparse1(call$x)
    )
  }
  map_arguments(call, check_learnt_levels, columns, scope)
}

abort_absent <- function(recipe, needs, newdata) {
  tables <- setdiff(intersect(needs, recipe$outside), names(recipe$prototypes))
  if (length(tables)) {
    abort(
      "The formula takes its variables out of `", tables[1L], "`, so they ",
      "cannot come from `newdata`. Refit with their bare names and `data = ",
      tables[1L], "`."
    )
  }
  check_has_columns(names(newdata), needs)
}

recipe_weights <- function(recipe, newdata, count) {
  at <- match("(weights)", names(recipe$calls))
  known <- !is.na(at) && recipe$portable[at] &&
    all(recipe$needs[[at]] %in% names(newdata))
  if (known) follow_recipe(recipe, at, newdata, count)[[1L]]
}
