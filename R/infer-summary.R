#' Summarise a fit
#'
#' The table of coefficients and the tests of [summary.lm()], with
#' \eqn{s^2 = RSS / (n - p)}, and beside them the ML estimate of sigma.
#'
#' \eqn{R^2 = 1 - RSS / TSS} is about the response less any offset. TSS is taken
#' about the mean whenever the columns span a constant, with or without an
#' intercept term; otherwise it is taken about zero, and labelled uncentred.
#'
#' With a known sigma, the tests are z tests, and \eqn{RSS / \sigma^2} is set
#' against \eqn{\chi^2_{n - p}} as a test of fit.
#'
#' @param object A fit from [likelm()].
#' @param correlation Whether to give the coefficients' correlations.
#' @param x A fit, or its summary.
#' @param digits How many significant digits to print.
#' @param ... Passed to [printCoefmat()] when printing a summary.
#' @return A list of class `summary.likelm`, with the fields that
#'   [summary.lm()] gives, and `sigma_ml`, `logLik` and, with a known sigma,
#'   `chisq`.
#' @examples
#' summary(likelm(time ~ year, olympic100m))
#' summary(likelm(time ~ year, olympic100m, sigma = 0.2))
#' @export
summary.likelm <- function(object, correlation = FALSE, ...) {
  check_flag(correlation)
  noise <- noise_model(object)
  solution <- object$solution
  names <- kept_names(object)
  unit <- coef_covariance(object)
  dimnames(unit$covariance) <- list(names, names)
  result <- c(
    list(
      call = object$call, terms = object$terms, weights = object$weights,
      residuals = weighted_residuals(object),
      coefficients = coef_table(object, noise$sd * unit$errors, noise$df),
      aliased = setNames(solution$aliased, object$design$names),
      sigma = noise$sd,
      df = c(object$rank, object$df.residual, length(solution$aliased))
    ),
    explained_variation(object),
    list(
      cov.unscaled = unit$covariance, na.action = object$na.action,
      sigma_ml = noise_model(object, "ml")$sd, logLik = logLik(object),
      centred = solution$centred, notes = fit_notes(object)
    )
  )
  if (correlation) {
    result$correlation <- tcrossprod(unit$inverse / unit$errors)
    dimnames(result$correlation) <- list(names, names)
  }
  if (!is.null(object$known_sigma)) result$chisq <- test_of_fit(object)
  structure(result, class = "summary.likelm")
}

coef_table <- function(fit, errors, df) {
  estimate <- fit$coefficients[!fit$solution$aliased]
  statistic <- estimate / if (is_exact(fit)) NA else errors
  table <- cbind(estimate, errors, statistic, 2 * pt(-abs(statistic), df))
  letter <- if (is.finite(df)) "t" else "z"
  colnames(table) <- c(
    "Estimate", "Std. Error", paste(letter, "value"),
    paste0("Pr(>|", letter, "|)")
  )
  table
}

explained_variation <- function(fit) {
  solution <- fit$solution
  terms <- fit$rank - solution$centred
  if (terms == 0L) {
    return(list(r.squared = 0, adj.r.squared = 0))
  }
  df <- fit$df.residual
  # RSS over the explained sum of squares, either of which may overflow.
  odds <- (solution$residual_norm / solution$explained_norm)^2
  if (is.nan(odds)) odds <- NA_real_
  unexplained <- if (df > 0) (df + terms) / df / (1 + 1 / odds) else NA_real_
  noise <- noise_model(fit)
  f <- if (is_exact(fit)) NA else (solution$explained_norm / noise$sd)^2 / terms
  list(
    r.squared = 1 / (1 + odds),
    adj.r.squared = 1 - unexplained,
    fstatistic = c(value = f, numdf = terms, dendf = noise$df)
  )
}

test_of_fit <- function(fit) {
  df <- fit$df.residual
  value <- (fit$solution$residual_norm / fit$known_sigma)^2
  p <- if (df > 0) pchisq(value, df, lower.tail = FALSE) else NA
  c(value = value, df = df, p.value = p)
}
