#' Cross-validate a fit
#'
#' Estimates how well a fit will predict new rows, by predicting rows that it
#' was not given. *Leave-one-out* predicts each row from a fit to all the
#' others. *k-fold* splits the rows into k groups, or *folds*, and predicts each
#' fold from the rest. The result is the mean of the squared errors \eqn{e_i},
#' weighted as \eqn{\sum a_i e_i^2 / \sum a_i}.
#'
#' Both give what refitting would, but faster. The leave-one-out error is
#' \eqn{e_i = r_i / (1 - h_i)}, for residual \eqn{r_i} and leverage \eqn{h_i},
#' and k-fold adds up the other folds' moments. [likelm-notation] defines those
#' terms.
#'
#' The columns stay as the fit made them, so a spline keeps its knots. A ridge
#' fit keeps its scales and its `lambda`; if that was chosen on these rows, the
#' error is a little optimistic. A row of weight 0 is never trained on, so it
#' keeps its ordinary residual.
#'
#' A row that the others cannot predict, such as the only one of its level, is
#' `NA` and is named in a warning. The mean is then `NA` too.
#'
#' @param fit A fit from [likelm()], [likelm_ridge()] or [likelm_bayes()].
#' @param folds `NULL` for leave-one-out; a number of folds, to which rows are
#'   assigned at random, following [set.seed()]; or a label for each row of the
#'   data, such as its site or its year.
#' @param x The result.
#' @param digits How many significant digits to print.
#' @param ... Not used. An unknown argument is an error.
#' @return A list of class `likelm_validation`: the `mse`, the `residuals`
#'   \eqn{e_i}, each row's fold in `folds`, and the names of the rows that are
#'   `unpredictable`.
#' @seealso [compare_models()]
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' cross_validate(fit)
#' cross_validate(fit, folds = olympic100m$year %/% 25)
#' @export
cross_validate <- function(fit, folds = NULL) {
  fit <- as_single_model(fit)
  training_frame(fit)
  if (!is.null(folds)) folds <- as_folds(folds, fit)
  misses <- validation_residuals(fit, folds)
  lost <- unpredictable_names(fit, misses)
  if (length(lost)) warn(unpredictable_note(lost))
  positive <- positive_rows(fit)
  residuals <- if (is.null(positive)) {
    setNames(misses, names(fit$residuals))
  } else {
    replace(fit$residuals, positive, misses)
  }
  if (!is.null(positive)) folds <- folds[match(seq_along(residuals), positive)]
  structure(
    list(
      mse = mean_squares(misses, positive_weights(fit)),
      residuals = naresid(fit$na.action, residuals),
      folds = if (!is.null(folds)) unname(naresid(fit$na.action, folds)),
      unpredictable = lost
    ),
    class = "likelm_validation"
  )
}

validation_residuals <- function(fit, folds) {
  if (traits(fit)$is_ml) fit <- classical_model(fit)
  if (is.null(folds) || nlevels(folds) == length(folds)) {
    return(loo_residuals(fit))
  }
  fit <- reduced_model(fit)
  drop(fold_residuals(fit, folds, function(moments) {
    list(refit_model(fit, moments))
  }))
}

unpredictable_names <- function(fit, misses) {
  if (!anyNA(misses)) {
    return(character())
  }
  positive_names(fit, which(!complete.cases(misses)))
}

unpredictable_note <- function(names) {
  paste0(
    "The other rows cannot predict row", if (length(names) > 1L) "s", " ",
    enumerate(names, ""), ", so the mean error is NA."
  )
}

#' @rdname cross_validate
#' @export
print.likelm_validation <- function(x, digits = NULL, ...) {
  check_dots(..., .accept = print_arguments)
  digits <- as_digits(digits)
  kind <- "Leave-one-out"
  if (!is.null(x$folds)) kind <- paste0(nlevels(x$folds), "-fold")
  writeLines(c(
    paste(kind, "cross-validation"),
    paste0(
      "Mean squared error: ", format(x$mse, digits = digits), "  (root ",
      format(sqrt(x$mse), digits = digits), ")"
    ),
    if (length(x$unpredictable)) strwrap(unpredictable_note(x$unpredictable))
  ))
  invisible(x)
}
