#' Compare any fits
#'
#' Scores several fits side by side, by the criteria that [compare_orders()]
#' describes. The fits must have one response and the same rows. Others are
#' refused, since their scores would not be comparable.
#'
#' A ridge fit is charged for its effective degrees of freedom (see
#' [likelm_ridge()]). A Bayesian fit has its [log_evidence()] in place of AIC,
#' AICc and BIC. That is left out if the Bayesian fits have flat priors on
#' different parameters. Fits with different weights are ranked by likelihood
#' alone, since each would weight its errors differently.
#'
#' @param ... Fits from [likelm()], [likelm_ridge()] or [likelm_bayes()], or one
#'   list of them. Their names label the rows.
#' @inheritParams compare_orders
#' @return A data frame of class `likelm_comparison`, as from
#'   [compare_orders()] but with `model` for `order`, and with `evidence` if any
#'   fit is Bayesian.
#' @examples
#' compare_models(
#'   line = likelm(time ~ year, olympic100m),
#'   wave = likelm(time ~ year + sin((year - 2660) / 4.3), olympic100m),
#'   ridge = likelm_ridge(time ~ poly(year, 8, raw = TRUE), olympic100m)
#' )
#' @export
compare_models <- function(..., folds = NULL, newdata = NULL) {
  given <- named_fits(list(...), as.list(substitute(list(...)))[-1L])
  fits <- Map(as_single_model, given, names(given))
  for (fit in fits) if (has_rows(fit)) training_frame(fit)
  for (i in seq_along(fits)[-1L]) {
    check_comparable(fits[[1L]], fits[[i]], names(fits)[c(1L, i)])
  }
  errors <- model_errors(fits, folds, newdata)
  notes <- NULL
  if (!all(vapply(fits, same_weights, NA, fits[[1L]]))) {
    errors <- lapply(errors, function(e) list(mse = NA * e$mse))
    notes <- "The fits differ in their weights, so errors do not rank them."
  }
  if (any(vapply(fits, is_series, NA))) {
    notes <- c(notes, "A fit with ar() has no cross-validation error.")
  }
  labels <- list(model = names(fits))
  table <- new_comparison(labels, criteria_of(fits), errors, given, notes)
  with_evidence(table, fits)
}

named_fits <- function(fits, expressions) {
  if (length(fits) == 1L && is.list(fits[[1L]]) && !is.object(fits[[1L]])) {
    fits <- fits[[1L]]
    expressions <- vector("list", length(fits))
  }
  if (!length(fits)) abort("Give the fits to compare.")
  names <- names(fits) %||% character(length(fits))
  for (i in seq_along(fits)) {
    if (!nzchar(names[i])) names[i] <- fit_label(fits[[i]], expressions[[i]], i)
  }
  setNames(fits, make.unique(names))
}

fit_label <- function(fit, expression, place) {
  if (is.name(expression)) {
    return(as.character(expression))
  }
  label <- paste("model", place)
  fit <- as_model(fit, label)
  if (is.null(fit$terms)) {
    return(label)
  }
  kind <- traits(fit)$name
  formula <- deparse1(formula(fit$terms))
  if (nzchar(kind)) paste0(formula, " (", kind, ")") else formula
}

criteria_of <- function(fits) {
  do.call(Map, c(c, lapply(unname(fits), fit_criteria)))
}

fit_criteria <- function(fit) {
  found <- likelihood_criteria(fit, residual_norm(fit), fit$rank)
  if (!traits(fit)$likelihood) found[] <- NA_real_
  found
}

model_errors <- function(fits, folds, newdata) {
  validate <- function(folds) {
    found <- lapply(fits, function(fit) {
      if (!has_rows(fit) || is_series(fit)) {
        return(list(mse = NA_real_))
      }
      scored(fit, validation_residuals(fit, folds))
    })
    list(
      mse = vapply(unname(found), `[[`, 0, "mse"),
      lost = unlist(lapply(found, `[[`, "lost"))
    )
  }
  errors <- list(loo = validate(NULL))
  if (!is.null(folds)) {
    for (fit in fits) check_keeps_rows(fit)
    errors$kfold <- validate(as_folds(folds, fits[[1L]]))
  }
  if (!is.null(newdata)) errors$holdout <- holdout_errors(fits, newdata)
  errors
}

with_evidence <- function(table, fits) {
  bayes <- vapply(unname(fits), function(fit) traits(fit)$evidence, NA)
  if (!any(bayes)) {
    return(table)
  }
  # The same names with another determinant are other columns.
  flats <- lapply(fits[bayes], function(fit) sort(flat_parameters(fit)))
  volumes <- vapply(fits[bayes], flat_volume, 0)
  table$evidence <- NA_real_
  if (length(unique(flats)) == 1L && diff(range(volumes)) < 1e-8) {
    table$evidence[bayes] <- vapply(fits[bayes], model_evidence, 0)
  } else {
    attr(table, "notes") <- c(attr(table, "notes"), paste(
      "The priors are flat in different parameters, so evidence does not rank",
      "the fits."
    ))
  }
  table
}
