#' @rdname summary.likelm
#' @export
print.summary.likelm <- function(
    x, digits = NULL,
    symbolic.cor = x$symbolic.cor, # nolint: object_name_linter.
    ...) {
  check_dots(..., .accept = c(names(formals(printCoefmat)), print_arguments))
  digits <- as_digits(digits)
  number <- formatter(digits)
  print_heading("Gaussian linear model, by maximum likelihood", x$call)
  if (!is.null(x$residuals) && x$df[2L] > 0) print_quartiles(x, digits)
  if (length(x$aliased)) print_coef_table(x, digits, ...)
  if (!is.null(x$noise_coef)) {
    cat("Noise, as log(SD):\n")
    print(x$noise_coef, digits = digits)
    cat("\n")
  }
  writeLines(c(
    if (is.null(x$noise_coef)) summary_noise_lines(x, number),
    summary_test_lines(x, number, digits),
    paste0(
      "Log-likelihood: ", number(c(x$logLik)),
      ",  AIC: ", number(AIC(x$logLik)), ",  BIC: ", number(BIC(x$logLik))
    ),
    wrapped(x$notes)
  ))
  if (!is.null(x$correlation)) {
    cat("\nCorrelation of coefficients:\n")
    shown <- x$correlation
    if (isTRUE(symbolic.cor)) shown <- symnum(shown, abbr.colnames = NULL)
    print(shown, digits = digits)
  }
  invisible(x)
}

print_quartiles <- function(x, digits) {
  weighted <- !is.null(x$weights) || !is.null(x$noise_coef)
  cat(if (weighted) "Weighted residuals:\n" else "Residuals:\n")
  positive <- unname(x$residuals)
  if (!is.null(x$weights)) positive <- positive[x$weights > 0]
  quartiles <- zapsmall(quantile(positive, names = FALSE), digits + 1L)
  names(quartiles) <- c("Min", "1Q", "Median", "3Q", "Max")
  print(quartiles, digits = digits)
  cat("\n")
}

# Aliased coefficients get a row of NA.
print_coef_table <- function(x, digits, ...) {
  at <- replace(cumsum(!x$aliased), x$aliased, NA)
  table <- x$coefficients[at, , drop = FALSE]
  rownames(table) <- names(x$aliased)
  cat("Coefficients:\n")
  if (!is.null(x$t_df)) {
    table <- cbind(table, df = round(x$t_df[at], 1L))
    table <- table[, c(1:2, 5L, 3:4), drop = FALSE]
  }
  printCoefmat(
    table,
    digits = digits, cs.ind = 1:2, tst.ind = ncol(table) - 1L, ...
  )
  cat("\n")
}

summary_noise_lines <- function(x, number) {
  if (is.null(x$chisq)) {
    return(c(
      paste(
        "Residual standard error:", number(x$sigma), "on",
        format(x$df[2L], scientific = FALSE), "degrees of freedom,",
        "from RSS/(n-p)"
      ),
      paste0("ML estimate of sigma: ", number(x$sigma_ml), ", from RSS/n")
    ))
  }
  c(
    paste0("Noise SD: ", number(x$sigma), " (known)"),
    paste0(
      "Test of fit: chi-square ", number(x$chisq[["value"]]), " on ",
      format(x$df[2L], scientific = FALSE),
      " DF,  p-value: ", format.pval(x$chisq[["p.value"]], digits = 3L)
    )
  )
}

summary_test_lines <- function(x, number, digits) {
  f <- x$fstatistic
  within <- x$within.r.squared
  c(
    if (is.null(x$noise_coef) && length(c(f, within))) {
      paste0(
        "R-squared", if (!x$centred) " (uncentred)", ": ", number(x$r.squared),
        ",  adjusted: ", number(x$adj.r.squared),
        if (length(within)) paste0(",  within: ", number(within))
      )
    },
    if (length(f)) {
      paste0(
        "F-statistic: ", number(f[[1L]]), " on ", f[[2L]], " and ",
        format(round(f[[3L]], 1L), scientific = FALSE), " DF,  p-value: ",
        format.pval(f_tail(f[[1L]], f[[2L]], f[[3L]]), digits = digits)
      )
    }
  )
}
