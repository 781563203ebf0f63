#' Convert a fit to a real `lm`
#'
#' For tools that accept nothing else, such as [influence.measures()],
#' [TukeyHSD()] or [MASS::boxcox()]. The fit's own rows go through [lm.fit()],
#' at the cost in time and memory of [lm()]; the original data is not read.
#'
#' It is an error where `lm` cannot reproduce the fit: when it would drop a
#' column that [likelm()] keeps, when its coefficients or RSS would be off in
#' the sixth digit, when sigma is known, or when the fit keeps no rows.
#'
#' @param fit A fit from [likelm()].
#' @return An object of class `lm`, whose call is the fit's with `lm` in place
#'   of `likelm`.
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' summary(influence.measures(as_lm(fit)))
#' @export
as_lm <- function(fit) {
  check_fit(fit)
  if (!is.null(fit$known_sigma)) {
    abort("lm() has no known `sigma`. Fit again without it, then convert.")
  }
  terms <- terms_in_scope(fit)
  frame <- model.frame(fit)
  attr(frame, "terms") <- terms
  x <- model.matrix(terms, frame, fit$contrasts)
  y <- setNames(as.double(unclass(frame[[1L]])), rownames(frame))
  offset <- as.vector(model.offset(frame))
  model <- if (is.null(fit$weights)) {
    lm.fit(x, y, offset = offset)
  } else {
    lm.wfit(x, y, fit$weights, offset = offset)
  }
  call <- fit$call
  call[[1L]] <- quote(lm)
  call$sigma <- NULL
  rest <- list(
    na.action = fit$na.action, offset = offset, contrasts = fit$contrasts,
    xlevels = .getXlevels(terms, frame), call = call, terms = terms,
    model = frame
  )
  model <- structure(c(model, Filter(Negate(is.null), rest)), class = "lm")
  check_reproduced(fit, model)
  model
}

check_reproduced <- function(fit, model) {
  kept <- !fit$solution$aliased
  differs <- is.na(model$coefficients) == kept
  if (!any(differs)) {
    # An exact fit has no errors, so the scale is that of the fitted values.
    norm <- fit$solution$residual_norm
    least <- if (norm == 0) euclidean(fit$solution$effects) else norm
    errors <- coef_covariance(fit, least / sqrt(nobs(fit)))$errors
    coef <- fit$coefficients[kept]
    miss <- abs(model$coefficients[kept] - coef)
    differs[kept] <- !(miss <= 1e-6 * pmax(abs(coef), errors))
    misfit <- euclidean(na.omit(weighted.residuals(model))) - norm
    differs <- c(differs, !(abs(misfit) <= 1e-6 * least))
  }
  if (any(differs)) {
    abort(
      "lm() cannot reproduce this fit: rounding makes it wrong about ",
      enumerate(c(fit$design$names, "RSS")[which(differs)]), ". Centre the ",
      "variables, or use orthogonal polynomials, and fit again."
    )
  }
}
