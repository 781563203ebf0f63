#' @rdname summary.likelm
#' @export
print.likelm <- function(x, digits = NULL, ...) {
  digits <- as_digits(digits)
  number <- formatter(digits)
  print_heading("Gaussian linear model, by maximum likelihood", x$call)
  print_coefficients(x$coefficients, "ML coefficients", digits)
  noise <- function(label, variance) {
    sd <- noise_model(x, variance)$sd
    paste0(label, number(sd^2), "  (SD ", number(sd), ")")
  }
  writeLines(c(
    if (is.null(x$known_sigma)) {
      c(
        noise("Noise variance, ML (RSS/n):           ", "ml"),
        noise("Noise variance, unbiased (RSS/(n-p)): ", "unbiased")
      )
    } else {
      noise("Noise variance, known: ", "ml")
    },
    paste0(
      "Log-likelihood: ", number(c(logLik(x))), "  (n = ",
      format(nobs(x), big.mark = ",", scientific = FALSE),
      ", p = ", x$rank, ")"
    ),
    wrapped(fit_notes(x))
  ))
  invisible(x)
}
