#' Summarise a fit
#'
#' Gives what [summary.lm()] does: each coefficient with its standard error and
#' a test of whether it could be zero, and one F test of all the terms together.
#' These use the unbiased variance \eqn{s^2 = RSS / (n - p)}. The maximum
#' likelihood estimate of sigma is shown beside it. [likelm-notation] defines
#' the symbols.
#'
#' \eqn{R^2 = 1 - RSS / TSS} is the share of the response's variation that the
#' fit explains. TSS is the total sum of squares of the response, less any
#' offset. It is measured from the mean if the model can fit a constant, as
#' `y ~ x` and `y ~ 0 + group` both can. Otherwise it is measured from zero, and
#' \eqn{R^2} is labelled uncentred.
#'
#' With a known sigma, the tests use the normal distribution. There is also a
#' test of whether the residuals are as small as that sigma claims, which
#' compares \eqn{RSS / \sigma^2} with \eqn{\chi^2_{n - p}}.
#'
#' @param object A fit from [likelm()].
#' @param correlation Whether to give the coefficients' correlations.
#' @param symbolic.cor Whether to print those as symbols, with [symnum()].
#' @inheritParams likelm-methods
#' @param x A fit, or its summary.
#' @param digits How many significant digits to print.
#' @param ... Passed to [printCoefmat()] when printing a summary. For
#'   `summary()`, an unknown argument is an error.
#' @return A list of class `summary.likelm`, with the fields that
#'   [summary.lm()] gives, and `sigma_ml`, `logLik` and, with a known sigma,
#'   `chisq`. With a `noise` formula it has `noise_coef`, each coefficient's
#'   degrees of freedom as `t_df`, and `NA` for \eqn{R^2}.
#' @examples
#' summary(likelm(time ~ year, olympic100m))
#' summary(likelm(time ~ year, olympic100m, sigma = 0.2))
#' @export
summary.likelm <- function(object, correlation = FALSE,
                           symbolic.cor = FALSE, # nolint: object_name_linter.
                           vcov = NULL, ...) {
  check_dots(...)
  check_flag(correlation)
  check_flag(symbolic.cor)
  model <- with_vcov(as_model(object), vcov)
  # R looks for a method at each `$` of a list that has a class.
  fit <- unclass(model)
  noise <- fit_noise(fit)
  names <- kept_names(fit)
  aliased <- is_aliased(fit)
  names(aliased) <- coef_names(fit)
  unit <- coef_covariance(model)
  dimnames(unit$covariance) <- list(names, names)
  result <- c(
    list(call = fit$call, terms = fit$terms),
    if (!is.null(fit$weights)) list(weights = fit$weights),
    list(
      residuals = weighted_residuals(fit, weights = noise_weights(model)),
      coefficients = coef_table(fit, noise$sd * unit$errors, coef_df(model)),
      aliased = aliased, sigma = noise$sd,
      df = c(fit$rank, fit$df.residual, length(aliased))
    ),
    explained_variation(model),
    list(
      cov.unscaled = unit$covariance, na.action = fit$na.action,
      sigma_ml = noise$ml_sd, logLik = logLik.likelm(model),
      centred = explained_norm(fit)$centred, notes = fit_notes(model)
    )
  )
  if (correlation) {
    result$correlation <- tcrossprod(unit$root / unit$errors)
    dimnames(result$correlation) <- list(names, names)
    result$symbolic.cor <- symbolic.cor
  }
  if (is_absorbed(fit)) {
    odds <- (residual_norm(fit) / euclidean(column_effects(fit)))^2
    result$within.r.squared <- nan_to_na(1 / (1 + odds))
  }
  if (noise$parameters == 0L) result$chisq <- test_of_fit(fit)
  if (has_varying_noise(fit)) {
    result$t_df <- setNames(coef_df(model), names)
    result$noise_coef <- noise_coef(model, "unbiased")
    result$notes <- c(result$notes, paste(
      "Standard errors use the REML noise, with Kenward and Roger's inflation.",
      "Degrees of freedom are Satterthwaite's."
    ))
  }
  is_lm <- inherits(object, "lm") && traits(model)$classical
  class(result) <- c("summary.likelm", if (is_lm) "summary.lm")
  result
}

coef_table <- function(fit, errors, df = coef_df(fit)) {
  estimate <- fit$coefficients[!is_aliased(fit)]
  statistic <- estimate / if (is_exact(fit)) NA else errors
  table <- cbind(estimate, errors, statistic, 2 * pt(-abs(statistic), df))
  test <- if (is.finite(fit_noise(fit)$df)) {
    c("t value", "Pr(>|t|)")
  } else {
    c("z value", "Pr(>|z|)")
  }
  dimnames(table)[[2L]] <- c("Estimate", "Std. Error", test)
  table
}

explained_variation <- function(model) {
  fit <- unclass(model)
  explained <- explained_norm(fit)
  terms <- fit$rank - explained$centred
  if (terms == 0L) {
    return(list(r.squared = 0, adj.r.squared = 0))
  }
  if (has_varying_noise(fit)) {
    # No one share of the variation is explained, where rows differ in noise.
    none <- list(r.squared = NA_real_, adj.r.squared = NA_real_)
    return(c(none, list(fstatistic = wald_f_overall(model))))
  }
  df <- fit$df.residual
  # RSS over the explained sum of squares, either of which may overflow.
  odds <- (residual_norm(fit) / explained$norm)^2
  if (is.nan(odds)) odds <- NA_real_
  unexplained <- if (df > 0) (df + terms) / df / (1 + 1 / odds) else NA_real_
  noise <- fit_noise(fit)
  f <- if (is_exact(fit)) NA else (explained$norm / noise$sd)^2 / terms
  list(
    r.squared = 1 / (1 + odds),
    adj.r.squared = 1 - unexplained,
    fstatistic = if (traits(model)$classical) {
      c(value = f, numdf = terms, dendf = noise$df)
    } else if (!is_absorbed(fit)) {
      wald_f_overall(model)
    }
  )
}

test_of_fit <- function(fit) {
  df <- fit$df.residual
  value <- (residual_norm(fit) / known_sd(fit))^2
  p <- if (df > 0) pchisq(value, df, lower.tail = FALSE) else NA
  c(value = value, df = df, p.value = p)
}
