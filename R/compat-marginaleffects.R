# Methods for marginaleffects. It has exact derivatives only for what is an lm
# by its first class, and its numerical ones can lose every digit to a large
# response. So wherever lm's arithmetic serves, it is handed an lm.
# nolint start: object_name_linter, object_length_linter.

#' @exportS3Method marginaleffects::sanitize_model_specific
sanitize_model_specific.likelm <- function(model, newdata = NULL,
                                           calling_function = "", ...) {
  fit <- as_model(model)
  whole <- has_rows(fit) && !is.null(fit$terms)
  if (!whole && calling_function == "hypotheses") {
    return(model)
  }
  fit_terms(fit)
  rows <- attr(model, "marginaleffects_modeldata") %||%
    if (whole) own_rows(fit) else try_quietly(newdata)
  if (!is.data.frame(rows)) check_keeps_rows(fit)
  handed <- if (inherits(model, "lm") && at_solution(fit)) {
    tryCatch(as_lm(model), likelm_not_reproduced = function(e) NULL)
  }
  if (!is.null(handed) && !is.null(fit$data)) handed$call$data <- fit$data
  handed <- handed %||% coefficient_view(model)
  structure(handed, marginaleffects_modeldata = rows)
}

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
  # On an error, the default method would go on with the fit's own covariance.
  if (is.character(vcov) || is.language(vcov)) {
    check_keeps_rows(sandwich_model(model))
  }
  classical <- c("classical", "constant", "iid")
  if (is.character(vcov) && tolower(vcov[1L]) %in% classical) {
    return(stats::vcov(model, complete = FALSE, vcov = "iid"))
  }
  if (is.language(vcov)) sandwich::vcovCL(model, vcov, "HC1") else NextMethod()
}

#' @exportS3Method marginaleffects::get_vcov
get_vcov.likelm_view <- function(model, ...) {
  marginaleffects::get_vcov(model$viewed, ...)
}

#' @exportS3Method marginaleffects::get_predict
get_predict.likelm <- function(model, newdata = NULL, type = NULL, ...) {
  check_choice(type %||% "response", "response", "type")
  estimate <- unname(predict(model, newdata))
  data.frame(rowid = newdata[["rowid"]] %||% seq_along(estimate), estimate)
}
# nolint end

# As much of an lm as it takes to multiply rows by the coefficients. Where that
# product is not the mean, the fit has to speak for itself.
coefficient_view <- function(model) {
  fit <- as_model(model)
  if (any(is_aliased(fit)) || length(ill_conditioned(fit))) {
    return(model)
  }
  view <- list(
    coefficients = fit$coefficients, rank = fit$rank,
    qr = list(pivot = seq_len(fit$rank)), df.residual = fit$df.residual,
    terms = terms_in_scope(fit), xlevels = factor_levels(fit),
    contrasts = fit$contrasts, call = fit_call(fit), viewed = model
  )
  view$call$offset <- fit_recipe(fit)$calls[["(offset)"]]
  structure(view, class = c("lm", "likelm_view"))
}
