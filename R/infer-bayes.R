#' Methods for Bayesian fits
#'
#' The *posterior* is what is believed of the coefficients after seeing the
#' data. `coef()` and `vcov()` are its mean and covariance. `confint()` gives
#' *credible intervals*, which hold the share `level` of its probability. In
#' [predict()][predict.likelm], `se.fit` is the posterior SD of the mean.
#' `sigma()` is the known noise SD, or the root of the noise variance's
#' posterior mean. [fitted()], [residuals()] and the other
#' [accessors][likelm-rows] are at the posterior mean.
#'
#' @param object,x A fit from [likelm_bayes()], or its summary.
#' @inheritParams likelm-methods
#' @inheritParams summary.likelm
#' @param ... Not used. An unknown argument is an error.
#' @return As for a fit from [likelm()]. The summary's `coefficients` are each
#'   one's posterior mean, SD and interval.
#' @examples
#' fit <- likelm_bayes(time ~ year, olympic100m)
#' summary(fit)
#' predict(fit, olympic100m_later, interval = "prediction")
#' @name likelm_bayes-methods
#' @rawNamespace S3method(coef, likelm_bayes, coef.likelm)
#' @rawNamespace S3method(predict, likelm_bayes, predict.likelm)
NULL

#' @rdname likelm_bayes-methods
#' @export
vcov.likelm_bayes <- function(object, complete = TRUE, ...) {
  check_dots(...)
  vcov.likelm(object, complete)
}

#' @rdname likelm_bayes-methods
#' @export
confint.likelm_bayes <- function(object, parm, level = 0.95, ...) {
  check_dots(...)
  choose_limits(coef_limits(as_model(object), level), parm)
}

#' @rdname likelm_bayes-methods
#' @export
print.likelm_bayes <- function(x, digits = NULL, ...) {
  check_dots(..., .accept = print_arguments)
  digits <- as_digits(digits)
  print_heading("Bayesian linear model", x$call)
  print_coefficients(x$coefficients, "Posterior means", digits)
  writeLines(bayes_lines(bayes_facts(as_model(x)), digits))
  invisible(x)
}

#' @rdname likelm_bayes-methods
#' @export
summary.likelm_bayes <- function(object, level = 0.95, ...) {
  check_dots(...)
  object <- as_model(object)
  table <- estimate_table(object, c("Mean", "SD"))
  table <- cbind(table, coef_limits(object, level, table[, "SD"]))
  structure(
    c(list(call = object$call, coefficients = table), bayes_facts(object)),
    class = "summary.likelm_bayes"
  )
}

#' @rdname likelm_bayes-methods
#' @export
print.summary.likelm_bayes <- function(x, digits = NULL, ...) {
  check_dots(..., .accept = print_arguments)
  digits <- as_digits(digits)
  print_heading("Bayesian linear model", x$call)
  cat("Posterior:\n")
  print(x$coefficients, digits = digits)
  writeLines(c("", bayes_lines(x, digits)))
  invisible(x)
}

bayes_facts <- function(fit) {
  list(
    sigma = fit_noise(fit)$sd, known = !is.null(known_sd(fit)),
    df = fit$rank, log_evidence = model_evidence(fit),
    flat = flat_parameters(fit), notes = fit_notes(fit)
  )
}

bayes_lines <- function(facts, digits) {
  number <- formatter(digits)
  c(
    paste0("Noise SD: ", number(facts$sigma), if (facts$known) " (known)"),
    paste("Effective number of coefficients:", number(facts$df)),
    strwrap(c(
      paste0(
        "Log evidence: ", number(facts$log_evidence),
        if (length(facts$flat)) paste0(", flat in ", enumerate(facts$flat))
      ),
      facts$notes
    ))
  )
}
