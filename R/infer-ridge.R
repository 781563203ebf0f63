#' Methods for ridge fits
#'
#' Each answers at the chosen penalty, or at any other `lambda`, whether or not
#' the fit tried it. [likelm_ridge()] says what the standard errors mean.
#' `logLik()` is that of the ridge coefficients with variance RSS / n, and gives
#' [AIC()] the effective degrees of freedom in place of the number of
#' coefficients. The other [accessors][likelm-rows] work as for any fit.
#'
#' @param object,x A fit from [likelm_ridge()], or its summary.
#' @param lambda A penalty. `coef()` takes several, and gives a row for each.
#' @inheritParams likelm-methods
#' @inheritParams predict.likelm
#' @inheritParams summary.likelm
#' @param ... For `predict()`, the other arguments of [predict.likelm()];
#'   for `residuals()`, its `type`; and for `sigma()`, its `variance`.
#' @return As for a fit from [likelm()]. The summary's `coefficients` are the
#'   estimates and their standard errors.
#' @examples
#' fit <- likelm_ridge(Employed ~ ., longley)
#' summary(fit)
#' predict(fit, longley[1:2, ], lambda = 1, interval = "confidence")
#' @name likelm_ridge-methods
NULL

#' @rdname likelm_ridge-methods
#' @export
coef.likelm_ridge <- function(object, lambda = NULL, complete = TRUE, ...) {
  check_dots(...)
  check_flag(complete)
  fit <- as_model(object)
  shown <- complete | !is_aliased(fit)
  if (is.null(lambda)) {
    return(fit$coefficients[shown])
  }
  coef <- coef_path(fit, lambda)[shown, , drop = FALSE]
  if (length(lambda) > 1L) t(coef) else setNames(c(coef), rownames(coef))
}

#' @rdname likelm_ridge-methods
#' @export
predict.likelm_ridge <- function(object, newdata = NULL, lambda = NULL, ...) {
  predict.likelm(at_lambda(object, lambda, is.null(newdata)), newdata, ...)
}

#' @rdname likelm_ridge-methods
#' @export
fitted.likelm_ridge <- function(object, lambda = NULL, ...) {
  check_dots(...)
  fitted.likelm(at_lambda(object, lambda, by_row = TRUE))
}

#' @rdname likelm_ridge-methods
#' @export
residuals.likelm_ridge <- function(object, ..., lambda = NULL) {
  residuals.likelm(at_lambda(object, lambda, by_row = TRUE), ...)
}

#' @rdname likelm_ridge-methods
#' @export
sigma.likelm_ridge <- function(object, ..., lambda = NULL) {
  sigma.likelm(at_lambda(object, lambda), ...)
}

#' @rdname likelm_ridge-methods
#' @export
deviance.likelm_ridge <- function(object, lambda = NULL, ...) {
  check_dots(...)
  deviance.likelm(at_lambda(object, lambda))
}

#' @rdname likelm_ridge-methods
#' @export
vcov.likelm_ridge <- function(object, lambda = NULL, complete = TRUE,
                              variance = c("unbiased", "ml"), ...) {
  check_dots(...)
  vcov.likelm(at_lambda(object, lambda), complete, variance)
}

#' @rdname likelm_ridge-methods
#' @export
confint.likelm_ridge <- function(object, parm, level = 0.95, lambda = NULL,
                                 variance = c("unbiased", "ml"), ...) {
  check_dots(...)
  confint.likelm(at_lambda(object, lambda), parm, level, variance = variance)
}

#' @rdname likelm_ridge-methods
#' @export
logLik.likelm_ridge <- function(object, lambda = NULL, ...) {
  check_dots(...)
  fit <- at_lambda(object, lambda)
  structure(
    gaussian_loglik(fit, residual_norm(fit)),
    nobs = row_count(fit), df = fit$df + 1, class = "logLik"
  )
}

#' @rdname likelm_ridge-methods
#' @export
print.likelm_ridge <- function(x, digits = NULL, ...) {
  check_dots(..., .accept = print_arguments)
  digits <- as_digits(digits)
  print_heading("Ridge regression", x$call)
  print_coefficients(x$coefficients, "Coefficients", digits)
  writeLines(c(ridge_lines(x, digits), wrapped(fit_notes(as_model(x)))))
  invisible(x)
}

#' @rdname likelm_ridge-methods
#' @export
summary.likelm_ridge <- function(object, lambda = NULL, ...) {
  check_dots(...)
  fit <- at_lambda(object, lambda)
  structure(
    c(
      unclass(fit)[
        c("call", "lambda", "df", "df.residual", "path", "criterion")
      ],
      list(
        coefficients = estimate_table(fit, c("Estimate", "Std. Error")),
        sigma = fit_noise(fit)$sd, notes = fit_notes(fit)
      )
    ),
    class = "summary.likelm_ridge"
  )
}

#' @rdname likelm_ridge-methods
#' @export
print.summary.likelm_ridge <- function(x, digits = NULL, ...) {
  check_dots(..., .accept = print_arguments)
  digits <- as_digits(digits)
  print_heading("Ridge regression", x$call)
  print(x$coefficients, digits = digits)
  writeLines(c(
    "", ridge_lines(x, digits),
    paste0(
      "Residual standard error: ", format(x$sigma, digits = digits), " on ",
      format(x$df.residual, digits = digits), " degrees of freedom"
    ),
    "  It is from RSS/(n-df), where df is the effective degrees of freedom.",
    strwrap(c(x$notes, paste(
      "The estimates are biased towards zero. Their standard errors read the",
      "penalty as a prior, and take lambda as known."
    )))
  ))
  invisible(x)
}

# Of a fit or its summary.
ridge_lines <- function(x, digits) {
  number <- formatter(digits)
  path <- x$path
  at <- match(x$lambda, path$lambda)
  chosen <- nrow(path) > 1L && identical(at, which.min(path[[x$criterion]]))
  errors <- c("Leave-one-out MSE" = path$loo[at], GCV = path$gcv[at])
  errors <- errors[!is.na(errors)]
  c(
    paste0(
      "Lambda: ", number(x$lambda),
      if (chosen) {
        by <- c(loo = "leave-one-out", gcv = "GCV")[[x$criterion]]
        paste0("  (the best of ", nrow(path), " by ", by, ")")
      }
    ),
    if (chosen && x$lambda %in% range(path$lambda)) {
      end <- if (x$lambda == min(path$lambda)) "smallest" else "largest"
      paste("That is the", end, "value tried.")
    },
    paste("Effective degrees of freedom:", number(x$df)),
    sprintf("%s: %s", names(errors), vapply(errors, number, ""))
  )
}
