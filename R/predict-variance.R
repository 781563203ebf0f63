#' The variance of a prediction, part by part
#'
#' A new observation at \eqn{x} with weight \eqn{a} differs from the fitted mean
#' for two independent reasons: the coefficients are uncertain, and it has noise
#' of its own.
#' \deqn{\mathrm{total} = x^T \mathrm{cov}(\hat w) x + \sigma^2 / a}
#' More data would shrink the first part, but not the second. Use this function
#' rather than `x %*% vcov(fit) %*% x`, which can lose every digit to rounding
#' when columns are nearly alike. [likelm-notation] defines the symbols.
#'
#' @param fit A fit from [likelm()], [likelm_ridge()] or [likelm_bayes()].
#' @param variance Which estimate of \eqn{\sigma^2}: `"ml"` is RSS / n, and
#'   `"unbiased"` is RSS / (n - p), as [predict()][predict.likelm] uses. See
#'   [likelm-variances].
#' @inheritParams predict.likelm
#' @return A data frame with a row for each row of `newdata`, and columns
#'   `mean`, `parameter` (the variance of that mean), `noise` and `total`. It
#'   has the class `likelm_variance`, and prints which estimate it used.
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' predictive_variance(fit, data.frame(year = c(1950, 2012, 2100)))
#' @export
predictive_variance <- function(fit, newdata = NULL,
                                variance = c("ml", "unbiased"),
                                weights = NULL) {
  fit <- as_single_model(fit, absorbed = TRUE)
  variance <- check_choice(variance, c("ml", "unbiased"))
  fit <- at_variance(fit, variance)
  rows <- rows_for(fit, newdata)
  found <- predict_rows(fit, rows, uncertain = TRUE)
  sd <- fit_noise(fit)$sd
  parameter <- sd^2 * found$unit_variance
  noise <- row_sd(sd, row_precisions(fit, rows, newdata, weights))^2
  parts <- list(
    mean = found$mean, parameter = parameter,
    noise = rep_len(noise, rows$count), total = parameter + noise
  )
  if (is.null(newdata)) parts <- lapply(parts, napredict, omit = fit$na.action)
  names <- if (is.null(newdata)) {
    padded_names(fit)
  } else if (is.matrix(newdata) && !is.null(rows$names)) {
    make.unique(rows$names)
  } else {
    data_row_names(newdata)
  }
  structure(
    as_data_frame(parts, names),
    class = c("likelm_variance", "data.frame"),
    note = variance_note(fit, variance)
  )
}

variance_note <- function(fit, variance) {
  if (!is.null(known_sd(fit))) {
    return("The noise variance is known.")
  }
  if (traits(fit)$evidence) {
    return("The noise variance is its posterior mean.")
  }
  estimates <- if (has_varying_noise(fit)) {
    c(ml = "the ML noise", unbiased = "the REML noise")
  } else {
    c(ml = "the ML variance, RSS/n", unbiased = "RSS/(n-p)")
  }
  paste0(
    "From ", estimates[[variance]],
    if (variance == "ml") {
      paste0(". By default predict() uses ", estimates[["unbiased"]], ".")
    } else {
      ", as predict() uses by default."
    }
  )
}

#' @export
print.likelm_variance <- function(x, ...) {
  known <- c(print_arguments, names(formals(print.data.frame)))
  check_dots(..., .accept = c("", known))
  NextMethod()
  writeLines(as.character(attr(x, "note")))
  invisible(x)
}
