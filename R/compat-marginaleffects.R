# Methods for marginaleffects, which differentiates predictions by replacing the
# coefficients. It accepts only the classes that it knows or an option lists.

.onLoad <- function(libname, pkgname) {
  listed <- getOption("marginaleffects_model_classes")
  options(marginaleffects_model_classes = union(listed, "likelm"))
}

# nolint start: object_name_linter.
#' @exportS3Method marginaleffects::get_coef
get_coef.likelm <- function(model, ...) coef(model, complete = FALSE)

#' @exportS3Method marginaleffects::set_coef
set_coef.likelm <- function(model, coefs, ...) {
  model$coefficients[!is_aliased(as_model(model))] <- coefs
  model
}

#' @exportS3Method marginaleffects::get_vcov
get_vcov.likelm <- function(model, vcov = NULL, ...) {
  if (!isFALSE(vcov)) check_conditioned(model, "marginaleffects")
  if (is.null(vcov) || isTRUE(vcov)) {
    return(stats::vcov(model, complete = FALSE))
  }
  NextMethod()
}

#' @exportS3Method marginaleffects::get_predict
get_predict.likelm <- function(model, newdata = NULL, type = NULL, ...) {
  check_choice(type %||% "response", "response", "type")
  estimate <- unname(predict(model, newdata))
  data.frame(rowid = newdata[["rowid"]] %||% seq_along(estimate), estimate)
}
# nolint end
