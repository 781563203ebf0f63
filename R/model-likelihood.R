# The log-likelihood of the fit's rows, if their weighted residuals have this
# norm. Both `norm` and `sigma` may be vectors; by default sigma is the known
# one, or else the best.
gaussian_loglik <- function(fit, norm, sigma = NULL,
                            count = fit$moments$count) {
  sigma <- sigma %||% known_sd(fit) %||% (norm / sqrt(count))
  cpp_loglik(norm, sigma, count, fit$noise$log_weight)
}

likelihood_of <- function(fit) {
  list(
    factor = kept_factor(fit$solution),
    residual_norm = fit$solution$residual_norm, count = fit$moments$count
  )
}

# For models of a fit's rows with these residual norms and ranks.
likelihood_criteria <- function(fit, norms, ranks) {
  n <- fit$moments$count
  k <- ranks + fit$noise$parameters
  loglik <- gaussian_loglik(fit, norms)
  deviance <- ifelse(is.finite(loglik), -2 * loglik, NA_real_)
  spare <- ifelse(n > k + 1, n - k - 1, NA_real_)
  list(
    logLik = loglik, variance = (norms / sqrt(n))^2, AIC = deviance + 2 * k,
    AICc = deviance + 2 * k * n / spare, BIC = deviance + log(n) * k
  )
}

# REML's criterion: the likelihood of what the columns cannot explain.
restricted_loglik <- function(fit) {
  root <- triangular_root(fit)
  df <- fit$df.residual
  value <- if (is.null(fit$varying)) {
    gaussian_loglik(fit, fit$solution$residual_norm, count = df)
  } else {
    fit$varying$reml$value + (fit$moments$log_weight - df * log(2 * pi)) / 2
  }
  value + sum(log(diag(root)))
}
