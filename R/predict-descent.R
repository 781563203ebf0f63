#' Methods for an iterative fit
#'
#' `predict()` gives the fitted mean at new rows, \eqn{X_{new} \hat w}{X_new w}.
#' `sigma()` gives \eqn{\sqrt{RSS / (n - p)}}{sqrt(RSS / (n - p))}, or the ML
#' estimate \eqn{\hat\sigma = \sqrt{RSS / n}}{sqrt(RSS / n)}, with \eqn{p} the
#' number of columns that are not all zero. `logLik()` gives
#' \eqn{-\frac{n}{2} (\log 2 \pi \hat\sigma^2 + 1)}{
#'   -n (log(2 pi RSS / n) + 1) / 2}.
#' `plot()` draws the gradient's size against the iteration. [coef()],
#' [fitted()], [residuals()], [nobs()] and [df.residual()] work as for [lm()].
#' [likelm-notation] defines the symbols.
#'
#' @param x,object A fit from [likelm_descent()].
#' @param newdata A numeric matrix or a `dgCMatrix`. Its columns are matched by
#'   name if both it and the fit have column names, and otherwise by position.
#'   Without it, the fitted values are returned.
#' @param variance `"unbiased"` divides RSS by \eqn{n - p}, `"ml"` by \eqn{n}.
#' @param digits Significant digits to print.
#' @param ... For `plot()`, graphical arguments of [plot.default()].
#' @return `predict()` returns a number for each row of `newdata`. It is `NA`
#'   for a row that has a missing value or, with a warning, that uses a column
#'   which was all zero in the fit. `print()` and `plot()` return the fit,
#'   invisibly.
#' @examples
#' x <- outer((olympic100m$year - 1950) / 50, 0:3, `^`)
#' slow <- likelm_descent(x, olympic100m$time, method = "gradient")
#' plot(slow)
#' sigma(slow, variance = "ml")
#' logLik(slow)
#' predict(slow, x[1:3, ])
#' @name likelm_descent-methods
NULL

#' @rdname likelm_descent-methods
#' @export
print.likelm_descent <- function(x, digits = NULL, ...) {
  check_dots(..., .accept = print_arguments)
  digits <- as_digits(digits)
  coef <- coef(x)
  shown <- utils::head(coef, 10L)
  cat(
    "Gaussian linear model: ", count_of(nobs(x), "row"), ", ",
    count_of(length(coef), "column"), "\n", descent_outcome(x), "\n\n",
    "ML coefficients", if (length(coef) > 10L) " (the first 10)", ":\n",
    sep = ""
  )
  print(shown, digits = digits)
  if (anyNA(coef)) {
    zero <- enumerate(descent_columns(x)[is.na(coef)])
    cat("All zero, so not estimated: ", zero, "\n", sep = "")
  }
  cat(
    "\nNoise variance: ", format(x$sigma^2, digits = digits), " (ML, RSS/n), ",
    format(sigma(x)^2, digits = digits), " (unbiased, RSS/(n-p))\n",
    "Log-likelihood: ", format(c(logLik(x)), digits = digits), "\n",
    sep = ""
  )
  invisible(x)
}

#' @rdname likelm_descent-methods
#' @export
predict.likelm_descent <- function(object, newdata = NULL, ...) {
  if (any(c("se.fit", "interval") %in% ...names())) needs_errors()
  check_dots(...)
  object <- current_format(object)
  if (is.null(newdata)) {
    return(fitted(object))
  }
  coef <- coef(object)
  newdata <- match_columns(as_descent_matrix(newdata, "newdata"), names(coef))
  if (ncol(newdata) != length(coef)) {
    abort(
      "`newdata` has ", count_of(ncol(newdata), "column"), " and the fit ",
      length(coef), ". Give the same columns, in the same order."
    )
  }
  times <- function(x, w) as.vector(x %*% w)

  unknown <- is.na(coef)
  predicted <- times(newdata, replace(coef, unknown, 0))
  used <- abs(newdata[, unknown, drop = FALSE])
  lost <- which(times(used, rep(1, sum(unknown))) > 0)
  if (length(lost)) {
    predicted[lost] <- NA
    warn(
      "The prediction is NA for ", count_of(length(lost), "row"), " of ",
      "`newdata` with values in columns that were all zero in the fit (",
      enumerate(descent_columns(object)[unknown]), "). Refit with such rows."
    )
  }
  setNames(predicted, rownames(newdata))
}

#' @rdname likelm_descent-methods
#' @export
sigma.likelm_descent <- function(object, variance = c("unbiased", "ml"), ...) {
  check_dots(...)
  if (check_choice(variance, c("unbiased", "ml")) == "ml") {
    return(object$sigma)
  }
  df <- df.residual(object)
  if (df > 0L) object$sigma * sqrt(nobs(object) / df) else NA_real_
}

#' @rdname likelm_descent-methods
#' @export
logLik.likelm_descent <- function(object, ...) {
  check_dots(...)
  n <- nobs(object)
  structure(
    cpp_loglik(sqrt(n) * object$sigma, object$sigma, n, 0),
    nobs = n, df = n - df.residual(object) + 1L, class = "logLik"
  )
}

#' @export
nobs.likelm_descent <- function(object, ...) {
  check_dots(..., .accept = "use.fallback")
  length(object$residuals)
}

#' @export
deviance.likelm_descent <- function(object, ...) {
  check_dots(...)
  nobs(object) * object$sigma^2
}

descent_outcome <- function(fit) {
  paste(
    c(cg = "Conjugate gradients", gradient = "Gradient descent")[[fit$method]],
    if (fit$converged) "converged in" else "did not converge in",
    count_of(fit$iterations, "iteration")
  )
}

# What to call each column in a message: its name, or else its number.
descent_columns <- function(fit) {
  labels <- names(coef(fit)) %||% character(length(coef(fit)))
  ifelse(nzchar(labels), labels, seq_along(labels))
}
