#' A fit's residuals, formula and names
#'
#' These answer as they do for [lm()].
#'
#' [update()] repeats the fit's call where `update()` is called, so `data` must
#' be visible there, as for an `lm`. If it is not, as may be after loading a
#' fit, give it again: `update(fit, . ~ . + z, data = d)`.
#'
#' @param object,x A fit.
#' @param type Which residuals.
#'   * `"response"` or `"working"`: the response less the fitted value.
#'   * `"pearson"` or `"deviance"`: those times the square root of the weight.
#'   * `"partial"`: a column for each term, with that term's part of the fitted
#'     value added back.
#'   * `"standardized"`: each divided by its row's maximum likelihood noise SD.
#'   * `"whitened"`: standardized, and with the correlation of an `ar()` term
#'     taken out. They should look like independent standard normal draws.
#'
#'   For `weights()`, `"prior"` and `"working"` both give the weights that the
#'   fit was given.
#' @param full Whether to include rows of weight 0, or aliased columns.
#' @param ... Not used. An unknown argument is an error.
#' @return What the method for `lm` returns.
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' head(cbind(olympic100m, fitted = fitted(fit), residual = resid(fit)))
#' update(fit, . ~ . + I(year^2))
#' @name likelm-rows
NULL

#' @rdname likelm-rows
#' @export
fitted.likelm <- function(object, ...) {
  check_dots(...)
  padded_fitted(as_model(object))
}

#' @rdname likelm-rows
#' @export
residuals.likelm <- function(object, type = "working", ...) {
  check_dots(...)
  fit <- as_model(object)
  check_keeps_rows(fit)
  types <- c("working", "response", "deviance", "pearson", "partial")
  type <- check_choice(type, c(types, "standardized", "whitened"))
  residuals <- switch(type,
    deviance = ,
    pearson = weighted_residuals(fit, weights = noise_weights(fit)),
    standardized = standard_residuals(fit),
    whitened = standard_residuals(fit, whitened = TRUE),
    fit$residuals
  )
  residuals <- naresid(fit$na.action, residuals)
  if (type != "partial") {
    return(residuals)
  }
  residuals + predict.likelm(fit, type = "terms")
}

#' @rdname likelm-rows
#' @export
weights.likelm <- function(object, type = "prior", ...) {
  check_dots(...)
  check_choice(type, c("prior", "working"))
  padded_weights(as_model(object))
}

#' @rdname likelm-rows
#' @export
terms.likelm <- function(x, ...) {
  # aov() asks for its specials, with no name.
  check_dots(..., .accept = c("", "data", "specials"))
  terms_in_scope(as_model(x))
}

#' @rdname likelm-rows
#' @export
formula.likelm <- function(x, ...) {
  check_dots(..., .accept = "env")
  fit <- as_model(x)
  formula <- fit_formula(fit)
  environment(formula) <- refit_scope(fit)
  formula
}

#' @export
getCall.likelm <- function(x, ...) {
  check_dots(...)
  fit_call(as_model(x))
}

#' @rdname likelm-rows
#' @export
labels.likelm <- function(object, ...) {
  check_dots(...)
  fit <- as_model(object)
  term_labels(fit)[unique(fit$assign[!is_aliased(fit)])]
}

#' @rdname likelm-rows
#' @export
variable.names.likelm <- function(object, full = FALSE, ...) {
  check_dots(...)
  check_flag(full)
  fit <- as_model(object)
  c(kept_names(fit), if (full) aliased_names(fit))
}

#' @rdname likelm-rows
#' @export
case.names.likelm <- function(object, full = FALSE, ...) {
  check_dots(...)
  check_flag(full)
  fit <- as_model(object)
  names <- names(padded_fitted(fit))
  if (full) names else take_rows(names, padded_positive(fit))
}

#' @rawNamespace S3method(case.names, likelm_shrunk, case.names.likelm)
#' @rawNamespace S3method(deviance, likelm_shrunk, deviance.likelm)
#' @rawNamespace S3method(fitted, likelm_shrunk, fitted.likelm)
#' @rawNamespace S3method(formula, likelm_shrunk, formula.likelm)
#' @rawNamespace S3method(getCall, likelm_shrunk, getCall.likelm)
#' @rawNamespace S3method(model.frame, likelm_shrunk, model.frame.likelm)
#' @rawNamespace S3method(model.matrix, likelm_shrunk, model.matrix.likelm)
#' @rawNamespace S3method(nobs, likelm_shrunk, nobs.likelm)
#' @rawNamespace S3method(residuals, likelm_shrunk, residuals.likelm)
#' @rawNamespace S3method(sigma, likelm_shrunk, sigma.likelm)
#' @rawNamespace S3method(terms, likelm_shrunk, terms.likelm)
#' @rawNamespace S3method(weights, likelm_shrunk, weights.likelm)
#' @rawNamespace S3method(labels, likelm_shrunk, labels.likelm)
#' @rawNamespace S3method(variable.names, likelm_shrunk, variable.names.likelm)
NULL

#' @rdname likelm-rows
#' @export
family.likelm <- function(object, ...) {
  check_dots(...)
  gaussian()
}
