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
#' @return A list of class `summary.likelm`, with the fields of [summary.lm()]'s
#'   result, and `sigma_ml`, `logLik` and, with a known sigma, `chisq`.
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
    "Estimate", "Std. Error", paste(letter, "value"), paste0("Pr(>|", letter, "|)")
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
  unexplained <- 1 / (1 + 1 / odds)
  noise <- noise_model(fit)
  f <- if (is_exact(fit)) NA else (solution$explained_norm / noise$sd)^2 / terms
  list(
    r.squared = 1 / (1 + odds),
    adj.r.squared = if (df > 0) 1 - unexplained * (df + terms) / df else NA_real_,
    fstatistic = c(value = f, numdf = terms, dendf = noise$df)
  )
}

test_of_fit <- function(fit) {
  df <- fit$df.residual
  value <- (fit$solution$residual_norm / fit$known_sigma)^2
  p <- if (df > 0) pchisq(value, df, lower.tail = FALSE) else NA
  c(value = value, df = df, p.value = p)
}

#' @rdname summary.likelm
#' @export
print.summary.likelm <- function(x, digits = max(3L, getOption("digits") - 3L),
                                 ...) {
  number <- function(value) format(value, digits = digits)
  print_heading("Gaussian linear model, by maximum likelihood", x$call)
  if (!is.null(x$residuals) && x$df[2L] > 0) {
    cat(if (is.null(x$weights)) "Residuals:\n" else "Weighted residuals:\n")
    counted <- if (is.null(x$weights)) x$residuals else x$residuals[x$weights > 0]
    quartiles <- zapsmall(quantile(unname(counted), names = FALSE), digits + 1L)
    print(setNames(quartiles, c("Min", "1Q", "Median", "3Q", "Max")), digits = digits)
    cat("\n")
  }
  if (length(x$aliased)) {
    cat("Coefficients:\n")
    table <- x$coefficients[ifelse(x$aliased, NA, cumsum(!x$aliased)) + 0L, , drop = FALSE]
    rownames(table) <- names(x$aliased)
    printCoefmat(table, digits = digits, na.print = "NA", ...)
    cat("\n")
  }
  writeLines(c(
    summary_noise_lines(x, number), summary_test_lines(x, number, digits),
    paste0(
      "Log-likelihood: ", number(c(x$logLik)), ",  AIC: ", number(AIC(x$logLik)),
      ",  BIC: ", number(BIC(x$logLik))
    ),
    strwrap(x$notes)
  ))
  if (!is.null(x$correlation)) {
    cat("\nCorrelation of coefficients:\n")
    print(x$correlation, digits = digits)
  }
  invisible(x)
}

summary_noise_lines <- function(x, number) {
  if (is.null(x$chisq)) {
    return(paste0(
      "Residual standard error: ", number(x$sigma), " on ",
      format(x$df[2L], scientific = FALSE), " degrees of freedom (ML: ",
      number(x$sigma_ml), ")"
    ))
  }
  c(
    paste0("Noise SD: ", number(x$sigma), " (known)"),
    paste0(
      "Test of fit: chi-square ", number(x$chisq[["value"]]), " on ", x$df[2L],
      " DF,  p-value: ", format.pval(x$chisq[["p.value"]], digits = 3L)
    )
  )
}

summary_test_lines <- function(x, number, digits) {
  f <- x$fstatistic
  if (is.null(f)) {
    return(NULL)
  }
  p <- if (is.na(f[[1L]])) NA else pf(f[[1L]], f[[2L]], f[[3L]], lower.tail = FALSE)
  c(
    paste0(
      "R-squared", if (!x$centred) " (uncentred)", ": ", number(x$r.squared),
      ",  adjusted: ", number(x$adj.r.squared)
    ),
    paste0(
      "F-statistic: ", number(f[[1L]]), " on ", f[[2L]], " and ",
      format(f[[3L]], scientific = FALSE), " DF,  p-value: ",
      format.pval(p, digits = digits)
    )
  )
}
