#' A fit's residuals, formula and names
#'
#' These answer as they do for [lm()].
#'
#' [update()] works through `formula()`. A fit does not keep the function in
#' which it was made, so `data` must be visible where `update()` is called.
#'
#' @param object,x A fit.
#' @param type `"response"` and `"working"` residuals are \eqn{t - X \hat w}.
#'   `"pearson"` and `"deviance"` ones are those times the root of the weights.
#'   `"partial"` ones add each term's part of the mean back in.
#' @param full Whether to include rows of weight 0, or aliased columns.
#' @param ... Not used. Other packages pass arguments of their own to these
#'   generics, so they are ignored.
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
  check_keeps_rows(object)
  napredict(object$na.action, object$fitted.values)
}

#' @rdname likelm-rows
#' @export
residuals.likelm <- function(object, type = "working", ...) {
  check_keeps_rows(object)
  types <- c("working", "response", "deviance", "pearson", "partial")
  type <- check_choice(type, types)
  residuals <- object$residuals
  if (type %in% c("deviance", "pearson")) {
    residuals <- weighted_residuals(object)
  }
  residuals <- naresid(object$na.action, residuals)
  if (type != "partial") {
    return(residuals)
  }
  residuals + predict(object, type = "terms")
}

#' @rdname likelm-rows
#' @export
weights.likelm <- function(object, ...) {
  if (is_weighted(object)) {
    check_keeps_rows(object)
    napredict(object$na.action, object$weights)
  }
}

#' @rdname likelm-rows
#' @export
terms.likelm <- function(x, ...) {
  if (is.null(x$terms)) {
    abort("A fit from likelm_fit() has no formula. Use likelm() for this.")
  }
  x$terms
}

#' @rdname likelm-rows
#' @export
formula.likelm <- function(x, ...) {
  formula <- formula(terms(x))
  environment(formula) <- refit_scope(x)
  formula
}

#' @rdname likelm-rows
#' @export
labels.likelm <- function(object, ...) {
  term_labels(object)[unique(object$design$assign[!object$solution$aliased])]
}

#' @rdname likelm-rows
#' @export
variable.names.likelm <- function(object, full = FALSE, ...) {
  check_flag(full)
  aliased <- object$design$names[object$solution$aliased]
  c(kept_names(object), if (full) aliased)
}

#' @rdname likelm-rows
#' @export
case.names.likelm <- function(object, full = FALSE, ...) {
  check_flag(full)
  names <- names(residuals(object))
  if (full || is.null(object$frame$positive)) {
    return(names)
  }
  names[!weights(object) %in% 0]
}

#' @rawNamespace S3method(case.names, likelm_shrunk, case.names.likelm)
#' @rawNamespace S3method(labels, likelm_shrunk, labels.likelm)
#' @rawNamespace S3method(variable.names, likelm_shrunk, variable.names.likelm)
NULL

#' @rdname likelm-rows
#' @export
family.likelm <- function(object, ...) gaussian()
