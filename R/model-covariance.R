# `spread` maps a row to its coordinates along independent directions of unit
# variance, and `defect` to how far it breaks each aliasing relation.
directions <- function(fit) {
  fit$solution$directions %||% if (is_shrunk(fit)) {
    shrunk_directions(fit)
  } else {
    engine(cpp_directions(fit$solution$factor))
  }
}

# Of the kept coefficients, for noise of SD `sd`: `covariance`, their standard
# `errors`, and an `inverse` whose tcrossprod() is the covariance over sd^2. For
# least squares it is triangular.
coef_covariance <- function(fit, sd = 1) {
  check_format(fit)
  if (is_shrunk(fit)) {
    return(shrunk_covariance(fit, sd))
  }
  found <- engine(cpp_covariance(fit$solution$factor, sd))
  if (is.na(sd)) found$covariance[] <- found$errors[] <- NA
  found
}

# Every coefficient's standard error, NA where it is aliased.
coef_errors <- function(fit) {
  errors <- coef_covariance(fit, noise_model(fit)$sd)$errors
  replace(fit$coefficients, !fit$solution$aliased, errors)
}

coef_limits <- function(fit, level, errors = coef_errors(fit)) {
  check_level(level)
  reach <- interval_reach(noise_model(fit), level) * errors
  limits <- cbind(fit$coefficients - reach, fit$coefficients + reach)
  colnames(limits) <- percent_labels(c(1 - level, 1 + level) / 2)
  limits
}
