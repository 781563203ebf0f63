#' Estimates and their uncertainty
#'
#' These answer as they do for [lm()], with \eqn{s^2 = RSS / (n - p)} and
#' \eqn{\mathrm{cov}(\hat w) = s^2 (X^T A X)^{-1}}, unless `variance = "ml"`
#' asks for RSS / n. With a known sigma, that is the only variance.
#'
#' `coef(fit, sigma = TRUE)` is the whole ML estimate, and
#' `vcov(fit, variance = "ml", sigma = TRUE)` the inverse of
#' [fisher_information()]. `confint(fit, "sigma")` is exact: it inverts
#' \eqn{RSS / \sigma^2 \sim \chi^2_{n - p}}.
#'
#' @param object A fit from [likelm()].
#' @param variance Which estimate of the noise variance to use.
#' @param sigma Whether to include the noise SD, last.
#' @param complete Whether to include aliased coefficients, as `NA`.
#' @param parm Names or numbers of coefficients, or `"sigma"`.
#' @param level The intervals' coverage.
#' @param REML Whether to give the restricted log-likelihood.
#' @param ... Not used. Other packages pass arguments of their own to these
#'   generics, so they are ignored.
#' @return What the method for `lm` returns.
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' coef(fit, sigma = TRUE)
#' vcov(fit, variance = "ml")
#' confint(fit, c("year", "sigma"))
#' AIC(fit)
#' @name likelm-methods
NULL

#' @rdname likelm-methods
#' @export
coef.likelm <- function(object, complete = TRUE, sigma = FALSE, ...) {
  check_dots(...)
  check_flag(complete)
  check_flag(sigma)
  coef <- .subset2(object, "coefficients")
  if (!complete) coef <- coef[!is.na(coef)]
  if (sigma) c(coef, sigma = sigma.likelm(object, "ml")) else coef
}

#' @rdname likelm-methods
#' @export
sigma.likelm <- function(object, variance = c("unbiased", "ml"), ...) {
  check_dots(...)
  fit_noise(as_model(object), check_choice(variance, c("unbiased", "ml")))$sd
}

#' @rdname likelm-methods
#' @export
vcov.likelm <- function(object, complete = TRUE, variance = c("unbiased", "ml"),
                        sigma = FALSE, ...) {
  check_dots(...)
  object <- as_model(object)
  check_flag(complete)
  check_flag(sigma)
  variance <- check_choice(variance, c("unbiased", "ml"))
  noise <- fit_noise(object, variance)
  covariance <- coef_covariance(object, noise$sd)$covariance
  names <- coef_names(object)
  kept <- !is_aliased(object)
  at <- if (complete) ifelse(kept, cumsum(kept), NA) else seq_len(sum(kept))
  covariance <- covariance[as.integer(at), as.integer(at), drop = FALSE]
  if (!complete) names <- names[kept]
  if (sigma) {
    ml <- variance == "ml" && is.finite(noise$df)
    own <- noise$sd^2 / (2 * if (ml) row_count(object) else noise$df)
    covariance <- rbind(cbind(covariance, 0 * at), c(0 * at, own))
    names <- c(names, "sigma")
  }
  dimnames(covariance) <- list(names, names)
  covariance
}

#' @rdname likelm-methods
#' @export
confint.likelm <- function(object, parm, level = 0.95, ...) {
  check_dots(...)
  fit <- as_model(object)
  choose_limits(coef_limits(fit, level), parm, sigma_limits(fit, level))
}

# `others` are rows that `parm` may also name.
choose_limits <- function(limits, parm, others = NULL) {
  if (missing(parm)) {
    return(limits)
  }
  at <- match_parm(parm, rownames(limits), rownames(others))
  rbind(limits, others)[at, , drop = FALSE]
}

#' @rdname likelm-methods
#' @export
logLik.likelm <- function(object,
                          REML = FALSE, # nolint: object_name_linter.
                          ...) {
  check_dots(...)
  object <- as_model(object)
  check_flag(REML)
  n <- row_count(object)
  free <- if (REML) object$df.residual else n
  value <- gaussian_loglik(object, residual_norm(object), count = free)
  if (REML && !is_exact(object)) {
    value <- value + sum(log(diag(coef_covariance(object)$root)))
  }
  df <- object$rank + as.double(fit_noise(object)$parameters)
  attributes(value) <- list(nall = n, nobs = free, df = df, class = "logLik")
  value
}

#' @rdname likelm-methods
#' @export
nobs.likelm <- function(object, ...) {
  check_dots(..., .accept = "use.fallback")
  row_count(as_model(object))
}

#' @rdname likelm-methods
#' @export
deviance.likelm <- function(object, ...) {
  check_dots(...)
  residual_norm(as_model(object))^2
}

#' @rawNamespace S3method(AIC, likelm_ridge, AIC.likelm)
#' @rawNamespace S3method(BIC, likelm_ridge, BIC.likelm)
NULL

#' @export
AIC.likelm <- function(object, ..., k = 2) {
  warn_other_responses(object, ...)
  NextMethod()
}

#' @export
BIC.likelm <- function(object, ...) {
  warn_other_responses(object, ...)
  NextMethod()
}

warn_other_responses <- function(object, ...) {
  if (...length() == 0L) {
    return(invisible())
  }
  do.call(check_dots, Filter(Negate(is.object), list(...)))
  of_each <- function(f) lapply(list(object, ...), function(x) try_quietly(f(x)))
  labels <- unique(unlist(of_each(function(x) deparse1(formula(x)[[2L]]))))
  if (length(labels) < 2L) {
    return(invisible())
  }
  values <- of_each(function(x) unname(fitted(x) + residuals(x, "response")))
  same <- function(y) length(y) && isTRUE(all.equal(y, values[[1L]]))
  if (!all(vapply(values, same, NA))) {
    warn(
      "The fits explain different responses, ", enumerate(labels), ". Their ",
      "likelihoods are in different units, so the criterion does not rank them."
    )
  }
}
