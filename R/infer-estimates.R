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
  check_flag(complete)
  check_flag(sigma)
  coef <- object$coefficients
  if (!complete) coef <- coef[!is.na(coef)]
  if (sigma) c(coef, sigma = noise_model(object, "ml")$sd) else coef
}

#' @rdname likelm-methods
#' @export
sigma.likelm <- function(object, variance = c("unbiased", "ml"), ...) {
  check_dots_empty(...)
  noise_model(object, check_choice(variance, c("unbiased", "ml")))$sd
}

#' @rdname likelm-methods
#' @export
vcov.likelm <- function(object, complete = TRUE, variance = c("unbiased", "ml"),
                        sigma = FALSE, ...) {
  check_flag(complete)
  check_flag(sigma)
  variance <- check_choice(variance, c("unbiased", "ml"))
  noise <- noise_model(object, variance)
  covariance <- coef_covariance(object, noise$sd)$covariance
  names <- object$design$names
  kept <- !object$solution$aliased
  at <- if (complete) ifelse(kept, cumsum(kept), NA) else seq_len(sum(kept))
  covariance <- covariance[as.integer(at), as.integer(at), drop = FALSE]
  if (!complete) names <- names[kept]
  if (sigma) {
    ml <- variance == "ml" && is.finite(noise$df)
    own <- noise$sd^2 / (2 * if (ml) nobs(object) else noise$df)
    covariance <- rbind(cbind(covariance, 0 * at), c(0 * at, own))
    names <- c(names, "sigma")
  }
  dimnames(covariance) <- list(names, names)
  covariance
}

#' @rdname likelm-methods
#' @export
confint.likelm <- function(object, parm, level = 0.95, ...) {
  check_dots_empty(...)
  limits <- coef_limits(object, level)
  noise <- noise_model(object)
  shrinkage <- if (is.finite(noise$df)) {
    sqrt(noise$df / qchisq(c(1 + level, 1 - level) / 2, noise$df))
  } else {
    c(1, 1)
  }
  choose_limits(limits, parm, rbind(sigma = noise$sd * shrinkage))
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
  check_flag(REML)
  n <- nobs(object)
  free <- if (REML) object$df.residual else n
  value <- gaussian_loglik(object, object$solution$residual_norm, count = free)
  if (REML && !is_exact(object)) {
    value <- value + sum(log(diag(coef_covariance(object)$inverse)))
  }
  df <- object$rank + as.double(is.null(object$known_sigma))
  attributes(value) <- list(nall = n, nobs = free, df = df, class = "logLik")
  value
}

#' @rdname likelm-methods
#' @export
nobs.likelm <- function(object, ...) as_count(object$moments$count)

#' @rdname likelm-methods
#' @export
deviance.likelm <- function(object, ...) object$solution$residual_norm^2
