# A *comparison* is a table with a row for each model. Its attributes hold the
# `source` of its fits, and `notes` on what is unranked.

# `errors` holds, for each kind, every model's `mse` and the names of the rows
# that were `lost` to some.
new_comparison <- function(labels, criteria, errors, source, notes = NULL) {
  exact <- criteria$logLik %in% Inf
  for (kind in names(errors)) {
    # An exact fit's errors on its own rows are only rounding.
    rounding <- kind != "holdout" & exact & !is.na(errors[[kind]]$mse)
    errors[[kind]]$mse[rounding] <- 0
    lost <- unique(errors[[kind]]$lost)
    if (length(lost)) {
      notes <- c(notes, paste0(
        "`", kind, "` is NA for models that cannot predict row",
        if (length(lost) > 1L) "s", " ", enumerate(lost, ""), "."
      ))
    }
  }
  if (any(exact)) {
    notes <- c(notes, paste0(
      "Exact, and so not ranked by likelihood: ", names(labels), " ",
      enumerate(labels[[1L]][exact], ""), "."
    ))
  }
  structure(
    as_data_frame(c(labels, criteria, lapply(errors, `[[`, "mse"))),
    class = c("likelm_comparison", "data.frame"), source = source, notes = notes
  )
}

scored <- function(fit, misses) {
  list(
    mse = mean_squares(misses, positive_weights(fit)),
    lost = unpredictable_names(fit, misses)
  )
}

# The errors of `models` on the rows of `newdata` that are complete for all of
# them. Each reads its rows as the fit beside it does.
holdout_errors <- function(fits, newdata, models = fits) {
  rows <- lapply(unname(fits), rows_for, newdata, response = TRUE)
  weights <- row_weights(fits[[1L]], rows[[1L]], newdata)
  weights <- rep_len(weights, rows[[1L]]$count)
  counts <- Reduce(intersect, lapply(rows, used_rows), which(weights > 0))
  if (!length(counts)) abort("`newdata` has no complete row to test on.")
  misses <- do.call(cbind, Map(function(rows, model) {
    mean <- predict_rows(model, rows, warn = FALSE)$mean
    (row_response(model, rows) - mean)[counts]
  }, rows, models))
  lost <- counts[!complete.cases(misses)]
  list(
    mse = mean_squares(misses, weights[counts]),
    lost = rows[[1L]]$names[lost] %||% lost
  )
}

ranking_criteria <- c(
  "AIC", "AICc", "BIC", "loo", "kfold", "holdout", "evidence"
)

# The row that each criterion picks, for those that pick one.
best_rows <- function(table) {
  criteria <- intersect(ranking_criteria, names(table))
  unlist(lapply(setNames(nm = criteria), function(name) {
    pick <- if (name == "evidence") which.max else which.min
    unname(pick(table[[name]]))
  }))
}

#' The fit that a criterion chooses
#'
#' A *criterion* is a score that ranks models, such as AIC or the leave-one-out
#' error. `best_fit()` takes one model out of a comparison: the one that a
#' criterion ranks first, or the one of a given order.
#'
#' `print()` and `knitr::kable()` mark each criterion's choice with a `*`. The
#' table itself holds plain numbers.
#'
#' @param comparison,x The result of [compare_orders()] or [compare_models()].
#' @param by The criterion: a column of the table, from `"AIC"` on. The least
#'   value wins, or the greatest `"evidence"`. Ties go to the earlier row.
#' @param order In place of `by`, one of the orders that [compare_orders()]
#'   compared.
#' @param digits How many significant digits to print.
#' @param ... Not used. An unknown argument is an error.
#' @return `best_fit()` gives the fit.
#' @examples
#' orders <- compare_orders(time ~ year, olympic100m)
#' best_fit(orders, by = "loo")
#' best_fit(orders, order = 2)
#' @export
best_fit <- function(comparison, by = "BIC", order = NULL) {
  check_comparison(comparison, "comparison")
  if (!is.null(order)) {
    if (!missing(by)) abort("Give `by` or `order`, and not both.")
    return(compared_fit(comparison, order_row(comparison, order)))
  }
  if (is.numeric(by)) {
    abort("`by` names a criterion. For an order, write `order = ", by[1L], "`.")
  }
  by <- check_choice(by, ranking_criteria)
  picks <- best_rows(comparison)
  if (!by %in% names(picks)) {
    abort(
      "`", by, "` ranks no model here.",
      if (length(picks)) paste0(" Choose by ", enumerate(names(picks)), ".")
    )
  }
  compared_fit(comparison, picks[[by]])
}

order_row <- function(comparison, order) {
  orders <- comparison[["order"]]
  if (is.null(orders)) abort("`order` is for a table from compare_orders().")
  check_count(order, least = 0L)
  if (!order %in% orders) {
    abort(
      "`order` must be one of those compared: ", enumerate(orders, "", 10L), "."
    )
  }
  match(order, orders)
}

check_comparison <- function(x, name) {
  whole <- inherits(x, "likelm_comparison") && !is.null(attr(x, "source"))
  if (!whole || !any(c("order", "model") %in% names(x))) {
    abort(
      "`", name, "` must be a table from compare_orders() or ",
      "compare_models(). Take its rows with `[`, and keep all of its columns."
    )
  }
}

compared_fit <- function(comparison, row) {
  source <- attr(comparison, "source")
  if (is.null(comparison[["order"]])) {
    return(source[[comparison$model[row]]])
  }
  order_fit(source, comparison$order[row])
}

#' @rdname best_fit
#' @export
print.likelm_comparison <- function(x, digits = NULL, ...) {
  check_dots(..., .accept = print_arguments)
  digits <- as_digits(digits)
  picks <- best_rows(x)
  shown <- format(as_data_frame(c(x)), digits = digits)
  for (name in intersect(ranking_criteria, names(x))) {
    marks <- ifelse(seq_len(nrow(x)) %in% picks[name], "*", " ")
    shown[[name]] <- paste0(shown[[name]], marks)
    names(shown)[names(shown) == name] <- paste0(name, " ")
  }
  print(shown, row.names = FALSE)
  writeLines(strwrap(c(
    if (length(picks)) "* marks each criterion's choice.",
    if ("variance" %in% names(x)) "`variance` is the ML estimate, RSS/n.",
    attr(x, "notes")
  )))
  invisible(x)
}
