#' @rdname summary.likelm
#' @export
print.likelm <- function(x, digits = NULL, ...) {
  check_dots(..., .accept = print_arguments)
  digits <- as_digits(digits)
  number <- formatter(digits)
  fit <- as_model(x)
  print_heading("Gaussian linear model, by maximum likelihood", fit$call)
  print_coefficients(fit$coefficients, "ML coefficients", digits)
  if (has_varying_noise(fit)) {
    estimates <- noise_parameters(at_variance(fit, "ml"))
    print_coefficients(estimates, "ML noise, as log(SD)", digits)
  }
  noise <- function(label, variance) {
    sd <- fit_noise(fit, variance)$sd
    paste0(label, number(sd^2), "  (SD ", number(sd), ")")
  }
  writeLines(c(
    if (has_varying_noise(fit)) {
      wrapped(varying_notes(fit, number))
    } else if (is.null(known_sd(fit))) {
      c(
        noise("Noise variance, ML (RSS/n):           ", "ml"),
        noise("Noise variance, unbiased (RSS/(n-p)): ", "unbiased"),
        "  sigma(fit, \"ml\") returns the first SD, and sigma(fit) the second."
      )
    } else {
      noise("Noise variance, known: ", "ml")
    },
    paste0(
      "Log-likelihood: ", number(gaussian_loglik(fit, residual_norm(fit))),
      "  (n = ", with_commas(row_count(fit)), ", p = ", fit$rank, ")"
    ),
    wrapped(fit_notes(fit))
  ))
  invisible(x)
}
