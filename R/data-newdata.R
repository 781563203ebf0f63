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
  labels <- names(recipe$calls)
  stuck <- which[!recipe$portable[which]]
  if (length(stuck)) {
    abort(
      "`", labels[stuck[1L]], "` cannot be computed for new rows, since a ",
      "row's value does not follow from that row alone. Make it a column of ",
      "the data, and refit."
    )
  }
  needs <- c(recipe$needs[which], recursive = TRUE)
  if (anyNA(match(needs, names(newdata)))) abort_absent(recipe, needs, newdata)
  columns <- list()
  for (symbol in needs) {
    if (!is.null(columns[[symbol]])) next
    x <- .subset2(newdata, symbol)
    columns[[symbol]] <- conform_symbol(x, recipe$prototypes[[symbol]], symbol)
  }
  values <- recipe$calls[which]
  for (i in seq_along(values)) {
    call <- values[[i]]
    values[i] <- list(if (is.name(call)) {
      columns[[as.character(call)]]
    } else {
      compute_variable(call, labels[which[i]], columns, recipe$scope, height)
    })
  }
  values
}

compute_variable <- function(call, label, columns, scope, height) {
  check_pinned_levels(call, columns, scope)
  value <- with_context(
    eval_rows(call, columns, scope),
    paste0("Cannot evaluate `", label, "` in `newdata`")
  )
  if (NROW(value) != height) {
    abort(
      "`", label, "` does not give one value for each row of `newdata`. Make ",
      "it a column of the data, and refit."
    )
  }
  value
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

# factor(x, levels) would turn an unseen value into NA without a word.
check_pinned_levels <- function(call, columns, scope) {
  if (!is.call(call)) {
    return(invisible())
  }
  if (makes_factor(call) && !is.null(call$levels)) {
    x <- try_quietly(eval(call$x, columns, scope))
    check_known_levels(x[is.na(match(x, call$levels))], deparse1(call$x))
  }
  for (i in seq_along(call)[-1L]) {
    if (is.call(call[[i]])) check_pinned_levels(call[[i]], columns, scope)
  }
}

recipe_weights <- function(recipe, newdata, count) {
  at <- match("(weights)", names(recipe$calls))
  known <- !is.na(at) && recipe$portable[at] &&
    all(recipe$needs[[at]] %in% names(newdata))
  if (known) follow_recipe(recipe, at, newdata, count)[[1L]]
}
