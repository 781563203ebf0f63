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

formatter <- function(digits) function(value) format(value, digits = digits)

wrapped <- function(lines) if (length(lines)) strwrap(lines)

print_heading <- function(title, call) {
  # do.call() puts whole columns in a call.
  lines <- deparse(call, nlines = 6L)
  if (length(lines) == 6L) lines[6L] <- "    ..."
  cat(title, "\nCall: ", paste(lines, collapse = "\n"), "\n\n", sep = "")
}

print_coefficients <- function(coef, title, digits) {
  if (!length(coef)) {
    return(cat("No coefficients\n\n"))
  }
  cat(title, ":\n", sep = "")
  print(format(coef, digits = digits), print.gap = 2L, quote = FALSE)
  cat("\n")
}

# What a reader of the estimates must also know.
fit_notes <- function(fit) {
  aliased <- fit$design$names[fit$solution$aliased]
  dropped <- fit$dropped %||% length(fit$na.action)
  weightless <- fit$weightless %||%
    if (is.null(fit$frame$positive)) 0 else sum(fit$weights == 0)
  c(
    rows_note(dropped, "dropped for missing values."),
    rows_note(weightless, "of weight 0 not counted."),
    if (length(aliased)) aliased_note(aliased),
    if (inherits(fit, "likelm") && is_exact(fit)) exact_fit_note(fit)
  )
}

rows_note <- function(count, fate) {
  if (count > 0) paste(count_of(count, "row"), fate)
}

aliased_note <- function(names) {
  paste0(
    "Aliased with earlier columns, and so NA: ", enumerate(names), ".",
    if (any(grepl("^I\\(.*\\^", names, useBytes = TRUE))) {
      " R has rounded these powers; poly(x, k, raw = TRUE) keeps them exact."
    }
  )
}
