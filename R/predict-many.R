# What many fits say of rows.

#' @export
fitted.likelm_many <- function(object, ...) {
  check_dots(...)
  fit <- as_model(object)
  napredict(fit$na.action, many_values(fit, residuals = FALSE))
}

#' @export
residuals.likelm_many <- function(object, type = "working", ...) {
  check_dots(...)
  type <- check_choice(type, c("working", "response", "deviance", "pearson"))
  fit <- as_model(object)
  residuals <- many_values(fit, residuals = TRUE)
  if (type %in% c("deviance", "pearson")) {
    residuals <- weighted_residuals(fit, residuals)
  }
  naresid(fit$na.action, residuals)
}

#' @export
predict.likelm_groups <- function(object, newdata = NULL, ...) {
  check_dots(..., .accept = c(
    "se.fit", "interval", "level", "na.action", "pred.var", "weights",
    "rankdeficient", "type", "variance"
  ))
  predict.likelm(object, newdata, ...)
}

#' @export
predict.likelm_responses <- function(
    object, newdata = NULL,
    se.fit = FALSE, # nolint: object_name_linter.
    interval = "none",
    na.action = na.pass, # nolint: object_name_linter.
    type = "response", ...) {
  check_dots(...)
  check_flag(se.fit)
  check_choice(type, "response")
  interval <- check_choice(interval, c("none", "confidence", "prediction"))
  if (se.fit || interval != "none") {
    abort(
      "`se.fit` and `interval` are for one response at a time. Take one with ",
      "one_fit()."
    )
  }
  fit <- as_model(object)
  rows <- apply_new_na_action(rows_for(fit, newdata), na.action)
  finish_prediction(fit, list(fit = response_rows(fit, rows)), rows, NULL)
}

#' @rawNamespace S3method(formula, likelm_many, formula.likelm)
#' @rawNamespace S3method(getCall, likelm_many, getCall.likelm)
#' @rawNamespace S3method(model.frame, likelm_many, model.frame.likelm)
#' @rawNamespace S3method(model.matrix, likelm_many, model.matrix.likelm)
#' @rawNamespace S3method(terms, likelm_responses, terms.likelm)
#' @rawNamespace S3method(weights, likelm_many, weights.likelm)
NULL
