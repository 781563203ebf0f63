# Methods for broom's generics, with the columns that it gives for lm.
# nolint start: object_name_linter.

# modelsummary passes its robust covariance as `vcov`, and labels the table as
# if it was used.
#' @exportS3Method generics::tidy
tidy.likelm <- function(x, conf.int = FALSE, conf.level = 0.95,
                        exponentiate = FALSE, vcov = NULL, ...) {
  check_flag(conf.int)
  check_flag(exponentiate)
  noise <- noise_model(x)
  kept <- !x$solution$aliased
  errors <- coef_errors(x)
  if (!is.null(vcov)) errors[kept] <- sqrt(diag(kept_covariance(x, vcov)))
  table <- cbind(estimate = x$coefficients, std.error = errors)
  # Shrinkage biases the estimates, so a t test of them would be wrong.
  if (!is_shrunk(x)) {
    tests <- matrix(NA_real_, length(kept), 2L)
    tests[kept, ] <- coef_table(x, errors[kept], noise$df)[, 3:4]
    table <- cbind(table, statistic = tests[, 1L], p.value = tests[, 2L])
  }
  if (conf.int) {
    check_level(conf.level)
    limits <- coef_limits(x, conf.level, errors)
    table <- cbind(table, conf.low = limits[, 1L], conf.high = limits[, 2L])
  }
  raised <- exponentiate & grepl("^estimate|^conf", colnames(table))
  table[, raised] <- exp(table[, raised])
  tibble::tibble(term = x$design$names, tibble::as_tibble(table))
}

#' @exportS3Method generics::tidy
tidy.likelm_bayes <- tidy.likelm

#' @exportS3Method generics::tidy
tidy.likelm_ridge <- function(x, ..., lambda = NULL) {
  tidy.likelm(at_lambda(x, lambda), ...)
}

#' @exportS3Method generics::tidy
tidy.likelm_comparison <- function(x, ...) tibble::as_tibble(c(x))

#' @exportS3Method generics::glance
glance.likelm <- function(x, ...) {
  explained <- explained_variation(x)
  f <- unname(explained$fstatistic) %||% rep(NA_real_, 3L)
  tibble::tibble(
    r.squared = explained$r.squared, adj.r.squared = explained$adj.r.squared,
    sigma = sigma(x), statistic = f[1L], p.value = f_tail(f[1L], f[2L], f[3L]),
    df = f[2L], logLik = c(logLik(x)), AIC = AIC(x), BIC = BIC(x),
    deviance = deviance(x), df.residual = x$df.residual, nobs = nobs(x)
  )
}

#' @exportS3Method generics::glance
glance.likelm_ridge <- function(x, lambda = NULL, ...) {
  x <- at_lambda(x, lambda)
  tibble::tibble(
    lambda = x$lambda, df = x$df, sigma = sigma(x), logLik = c(logLik(x)),
    AIC = AIC(x), BIC = BIC(x), deviance = deviance(x),
    df.residual = x$df.residual, nobs = nobs(x)
  )
}

#' @exportS3Method generics::glance
glance.likelm_bayes <- function(x, ...) {
  tibble::tibble(
    df = x$solution$effective_rank, sigma = sigma(x),
    log_evidence = log_evidence(x), deviance = deviance(x), nobs = nobs(x)
  )
}

# modelsummary adds this to what glance() gives.
#' @exportS3Method modelsummary::glance_custom
glance_custom.likelm <- function(x, ...) {
  if (has_rows(x)) {
    residuals <- take_rows(x$residuals, x$frame$positive)
    data.frame(rmse = euclidean(residuals) / sqrt(nobs(x)))
  }
}
# nolint end
