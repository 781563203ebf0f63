#' The sampling distribution of the estimates
#'
#' Other noise would have given other estimates, and their *sampling
#' distribution* says how they would vary. This function simulates it. It takes
#' `coef` and `sigma` as the truth, draws `nsim` sets of responses at the fit's
#' rows, and refits each. Theory says, in the symbols of [likelm-notation], that
#' \deqn{\hat w \sim N\left(w, \; \sigma^2 (X^T A X)^{-1}\right), \qquad
#'   n \hat\sigma^2 / \sigma^2 \sim \chi^2_{n - p}.}
#' So the coefficients are right on average, or *unbiased*, and the ML variance
#' is low by the factor \eqn{(n - p) / n}. The result sets the simulation beside
#' that theory.
#'
#' The refits are quick, since they share the work on \eqn{X}, and only a few
#' sets of responses are in memory at once. The responses follow [set.seed()],
#' and are those that [simulate.likelm()] draws from the same `coef` and
#' `sigma`, unless `na.exclude` has dropped rows.
#'
#' @param fit A fit from [likelm()].
#' @param nsim How many refits.
#' @param coef The true coefficients; by default the fit's.
#' @param sigma The true noise SD; by default its ML estimate, or its known
#'   value.
#' @param x A result of `sampling_distribution()`.
#' @param digits How many significant digits to print.
#' @param ... Not used. An unknown argument is an error.
#' @return A list of class `likelm_sampling`:
#' * `coef`: a matrix with a row for each refit, and a column for each
#'   coefficient that is not aliased.
#' * `variance`: each refit's ML variance, RSS / n.
#' * `summary`: a data frame with a row for each coefficient and then the
#'   variance. It has the `truth`, the simulated `mean` and `sd`, and their
#'   values in theory, `mean_theory` and `sd_theory`.
#' * `covariance`, `covariance_theory`: of the coefficients.
#' * `n`, `df`: the counts n and n - p.
#' @seealso [plot.likelm_sampling()]
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' set.seed(1)
#' sampling_distribution(fit, nsim = 10000)
#' @export
sampling_distribution <- function(fit, nsim = 1000, coef = NULL, sigma = NULL) {
  fit <- as_model_from(fit, "likelm")
  fit <- constant_noise_model(fit, "sampling_distribution()")
  check_count(nsim, least = 2L)
  check_memory(nsim, 4 * fit$rank)
  truth <- kept_coef(fit, coef)
  sigma <- noise_sd(fit, sigma, positive = TRUE)
  refits <- engine(cpp_refit_noise(orthonormal_basis(fit), nsim))
  if (fit$df.residual == 0) refits$rss[] <- 0
  theory <- coef_covariance(fit, sigma)
  root <- sigma * theory$root
  n <- row_count(fit)
  df <- fit$df.residual

  # Moments are taken in units of the standard errors, where none overflows.
  standard <- t((root / theory$errors) %*% refits$effects)
  covariance <- cov(standard)
  unit <- sigma^2 / n
  summary <- list(
    truth = c(truth, sigma^2),
    mean = c(
      truth + theory$errors * colMeans(standard), unit * mean(refits$rss)
    ),
    mean_theory = c(truth, unit * df),
    sd = c(theory$errors * sqrt(diag(covariance)), unit * sd(refits$rss)),
    sd_theory = c(theory$errors, unit * sqrt(2 * df))
  )
  named <- function(x) `dimnames<-`(x, list(names(truth), names(truth)))
  structure(
    list(
      coef = coef_draws(truth, root %*% refits$effects),
      variance = unit * refits$rss,
      summary = as_data_frame(
        lapply(summary, unname), make.unique(c(names(truth), "variance"))
      ),
      covariance = named(covariance * tcrossprod(theory$errors)),
      covariance_theory = named(theory$covariance), n = n, df = df
    ),
    class = "likelm_sampling"
  )
}

# Q, for which sqrt(A) X = Q R, at the rows of positive weight.
orthonormal_basis <- function(fit) {
  basis <- row_values(fit, rows_for(fit), row_root(fit)$root)
  if (is.null(fit$weights)) {
    return(basis)
  }
  take_rows(basis * sqrt(fit$weights), positive_rows(fit))
}

#' @rdname sampling_distribution
#' @export
print.likelm_sampling <- function(x, digits = NULL, ...) {
  check_dots(..., .accept = print_arguments)
  digits <- as_digits(digits)
  number <- formatter(digits)
  p <- ncol(x$coef)
  cat(
    "Sampling distribution: ", count_of(nrow(x$coef), "refit"), " of ",
    count_of(x$n, "row"), ", with fresh noise\n\n",
    sep = ""
  )
  table <- t(apply(as.matrix(x$summary), 1L, number))
  colnames(table) <- c("Truth", "Mean", "(theory)", "SD", "(theory)")
  print(table, quote = FALSE, right = TRUE)
  variance <- x$summary[p + 1L, ]
  cat(
    "\nThe ML variance averages ", number(variance$mean / variance$truth),
    " of the truth; in theory, (n - p) / n = ", number(x$df / x$n), ".\n",
    "It is RSS/n. Dividing by n - p instead removes that bias.\n",
    sep = ""
  )
  if (p %in% 2:6) {
    cat("\nCovariance of the coefficients:\n")
    print(x$covariance, digits = digits)
    cat("\nIn theory:\n")
    print(x$covariance_theory, digits = digits)
  }
  invisible(x)
}
