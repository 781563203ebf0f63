# A *trial* is a `coef`, a `sigma` or both, picked by hand and drawn in place of
# the fit's own.

check_trial <- function(fit, coef, sigma) {
  if (!is.null(coef)) single_step(fit, coef)
  if (!is.null(sigma)) check_positive(sigma)
}

# NULL if nothing is on trial, or if the likelihood is degenerate.
trial_loglik <- function(fit, coef, sigma) {
  sd <- sigma %||% fit_noise(fit, "ml")$sd
  if (is.null(c(coef, sigma)) || !isTRUE(sd > 0)) {
    return(NULL)
  }
  if (traits(fit)$is_ml) {
    return(loglik_at(fit, coef, sd))
  }
  sum(pointwise_loglik(fit, coef, sd, NULL, NULL))
}

trial_note <- function(fit, coef, sigma) {
  loglik <- trial_loglik(fit, coef, sigma)
  if (is.null(loglik)) {
    return(NULL)
  }
  best <- if (traits(fit)$is_ml) gaussian_loglik(fit, residual_norm(fit))
  paste0(
    "log-likelihood ", brief_loglik(loglik), " at the given ",
    enumerate(c(if (length(coef)) "coef", if (length(sigma)) "sigma"), ""),
    if (length(best)) paste0(" (maximum ", brief_loglik(best), ")")
  )
}

# Log-likelihoods are compared by their differences, so decimals are fixed.
brief_loglik <- function(x) {
  if (abs(x) < 1e9) sprintf("%.2f", x) else brief(x)
}

# The residuals of the rows in use.
trial_residuals <- function(fit, coef) {
  if (is.null(coef)) {
    return(unname(fit$residuals))
  }
  rows <- rows_for(fit)
  row_response(fit, rows) -
    predict_rows(fit, rows, coef = coef, warn = FALSE)$mean
}

check_plot_rows <- function(fit) {
  if (!has_rows(fit)) {
    abort(
      "This plot needs the rows, and a fit from moments or chunks keeps none. ",
      "Draw the result of predict()",
      if (traits(fit)$is_ml) ", or use `type = \"sigma\"` or `\"surface\"`",
      if (traits(fit)$evidence) ", or use `type = \"surface\"`",
      "."
    )
  }
}
