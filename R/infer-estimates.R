#' Estimates and their uncertainty
#'
#' `coef()` gives the coefficients, `vcov()` their covariance matrix, and
#' `confint()` their confidence intervals. `sigma()` gives the noise SD, and
#' `logLik()` the log-likelihood at its maximum.
#'
#' They answer as they do for [lm()]. So the noise variance is the unbiased
#' \eqn{s^2 = RSS / (n - p)}, and
#' \eqn{\mathrm{cov}(\hat w) = s^2 (X^T A X)^{-1}}. `variance = "ml"` asks for
#' the maximum likelihood (ML) variance, RSS / n, instead. If sigma is known, it
#' is used either way. [likelm-notation] defines the symbols.
#'
#' The noise SD is a parameter too. `coef(fit, sigma = TRUE)` adds its ML
#' estimate to the coefficients. `vcov(fit, variance = "ml", sigma = TRUE)` is
#' the covariance of them all, which is the inverse of [fisher_information()].
#' `confint(fit, "sigma")` is an exact interval, from the fact that
#' \eqn{RSS / \sigma^2} has a \eqn{\chi^2_{n - p}} distribution.
#'
#' With robust errors or a `noise` formula, the covariance is as [likelm-noise]
#' describes, and [noise_coef()] gives the noise's intervals. [AIC()] and
#' [BIC()] warn if their fits have different responses, such as `y` and
#' `log(y)`.
#'
#' @param object A fit from [likelm()].
#' @param variance Which estimate of the noise variance to use: `"unbiased"` is
#'   RSS / (n - p), and `"ml"` is RSS / n. See [likelm-variances].
#' @param sigma Whether to include the noise SD last, or the parameters of a
#'   `noise` formula.
#' @param complete Whether to include aliased coefficients, as `NA`.
#' @param parm Names or numbers of coefficients, or `"sigma"`.
#' @param level The intervals' coverage.
#' @param vcov Robust errors to use in place of the fit's: `"HC0"` to `"HC3"`,
#'   or clusters as `~ g`; or `"iid"` for the classical ones. See
#'   [likelm-noise].
#' @param REML Whether to give the restricted log-likelihood.
#' @param ... Not used. An unknown argument is an error.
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
  if (!sigma) {
    return(coef)
  }
  fit <- at_variance(as_model(object), "ml")
  own <- if (has_varying_noise(fit)) noise_parameters(fit)
  c(coef, own %||% c(sigma = fit_noise(fit)$sd))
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
                        sigma = FALSE, vcov = NULL, ...) {
  check_dots(...)
  check_flag(complete)
  check_flag(sigma)
  variance <- check_choice(variance, c("unbiased", "ml"))
  fit <- at_variance(with_vcov(as_model(object), vcov), variance)
  covariance <- coef_covariance(fit, fit_noise(fit)$sd)$covariance
  names <- coef_names(fit)
  kept <- !is_aliased(fit)
  at <- if (complete) ifelse(kept, cumsum(kept), NA) else seq_len(sum(kept))
  covariance <- covariance[as.integer(at), as.integer(at), drop = FALSE]
  if (!complete) names <- names[kept]
  if (sigma) {
    own <- noise_covariance(fit)
    none <- outer(0 * at, numeric(nrow(own)))
    covariance <- rbind(cbind(covariance, none), cbind(t(none), own))
    names <- c(names, rownames(own))
  }
  dimnames(covariance) <- list(names, names)
  covariance
}

#' @rdname likelm-methods
#' @export
confint.likelm <- function(object, parm, level = 0.95, vcov = NULL,
                           variance = c("unbiased", "ml"), ...) {
  check_dots(...)
  variance <- check_choice(variance, c("unbiased", "ml"))
  fit <- with_vcov(as_model(object), vcov)
  limits <- coef_limits(for_intervals(fit, variance), level)
  sigma <- if (traits(fit)$classical) sigma_limits(fit, level)
  choose_limits(limits, parm, sigma)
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
  check_flag(REML)
  model <- as_model(object)
  fit <- unclass(model)
  n <- row_count(fit)
  value <- if (REML) {
    restricted_loglik(model)
  } else {
    gaussian_loglik(fit, residual_norm(fit))
  }
  attributes(value) <- list(
    nall = n, nobs = if (REML) fit$df.residual else n,
    df = as.double(fit$rank + fit_noise(fit)$parameters), class = "logLik"
  )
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
  of_each <- function(f) {
    lapply(list(object, ...), function(x) try_quietly(f(x)))
  }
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
