# Methods for broom's generics, with the columns that it gives for lm.
# nolint start: object_name_linter.

# modelsummary passes its robust covariance as `vcov`, and labels the table as
# if it was used.
#' @exportS3Method generics::tidy
tidy.likelm <- function(x, conf.int = FALSE, conf.level = 0.95,
                        exponentiate = FALSE, vcov = NULL, ...) {
  check_dots(..., .accept = table_hints)
  if (is.function(vcov)) vcov <- vcov(x)
  x <- as_model(x)
  check_flag(conf.int)
  check_flag(exponentiate)
  kept <- !is_aliased(x)
  errors <- coef_errors(x)
  if (!is.null(vcov)) errors[kept] <- sqrt(diag(kept_covariance(x, vcov)))
  table <- cbind(estimate = x$coefficients, std.error = errors)
  # Shrinkage biases the estimates, so a t test of them would be wrong.
  if (traits(x)$is_ml) {
    tests <- matrix(NA_real_, length(kept), 2L)
    tests[kept, ] <- coef_table(x, errors[kept])[, 3:4]
    table <- cbind(table, statistic = tests[, 1L], p.value = tests[, 2L])
  }
  if (conf.int) {
    check_level(conf.level)
    limits <- coef_limits(x, conf.level, errors)
    table <- cbind(table, conf.low = limits[, 1L], conf.high = limits[, 2L])
  }
  raised <- exponentiate & grepl("^estimate|^conf", colnames(table))
  table[, raised] <- exp(table[, raised])
  tibble::tibble(term = coef_names(x), tibble::as_tibble(table))
}

#' @exportS3Method generics::tidy
tidy.likelm_bayes <- tidy.likelm

#' @exportS3Method generics::tidy
tidy.likelm_ridge <- function(x, ..., lambda = NULL) {
  tidy.likelm(at_lambda(x, lambda), ...)
}

#' @exportS3Method generics::tidy
tidy.likelm_comparison <- function(x, ...) {
  check_dots(...)
  tibble::as_tibble(c(x))
}

#' @exportS3Method generics::glance
glance.likelm <- function(x, ...) {
  check_dots(..., .accept = table_hints)
  x <- as_model(x)
  explained <- explained_variation(x)
  loglik <- logLik.likelm(x)
  f <- unname(explained$fstatistic) %||% rep(NA_real_, 3L)
  tibble::tibble(
    r.squared = explained$r.squared, adj.r.squared = explained$adj.r.squared,
    sigma = fit_noise(x)$sd, statistic = f[1L],
    p.value = f_tail(f[1L], f[2L], f[3L]), df = f[2L], logLik = c(loglik),
    AIC = AIC(loglik), BIC = BIC(loglik), deviance = residual_norm(x)^2,
    df.residual = x$df.residual, nobs = row_count(x)
  )
}

#' @exportS3Method generics::glance
glance.likelm_ridge <- function(x, lambda = NULL, ...) {
  check_dots(..., .accept = table_hints)
  x <- at_lambda(x, lambda)
  loglik <- logLik.likelm_ridge(x)
  tibble::tibble(
    lambda = x$lambda, df = x$df, sigma = fit_noise(x)$sd, logLik = c(loglik),
    AIC = AIC(loglik), BIC = BIC(loglik), deviance = residual_norm(x)^2,
    df.residual = x$df.residual, nobs = row_count(x)
  )
}

#' @exportS3Method generics::glance
glance.likelm_bayes <- function(x, ...) {
  check_dots(..., .accept = table_hints)
  x <- as_model(x)
  tibble::tibble(
    df = x$rank, sigma = fit_noise(x)$sd, log_evidence = log_evidence(x),
    deviance = residual_norm(x)^2, nobs = row_count(x)
  )
}

# modelsummary adds these to its table.
#' @exportS3Method modelsummary::glance_custom
glance_custom.likelm <- function(x, ...) {
  check_dots(...)
  fit <- as_model(x)
  added <- data.frame(logLik = c(logLik(x)))
  if (has_rows(fit)) {
    residuals <- take_rows(fit$residuals, positive_rows(fit))
    added$rmse <- euclidean(residuals) / sqrt(row_count(fit))
  }
  added
}
# nolint end

# mice and modelsummary pass these to every model.
table_hints <- c("effects", "parametric", "coef_rename", "gof_map")
