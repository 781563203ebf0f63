# Of the kept coefficients, for noise of SD `sd`: `covariance`, their standard
# `errors`, and the `root` whose tcrossprod() is the covariance over sd^2.
coef_covariance <- function(fit, sd = 1) {
  root <- if (traits(fit)$classical && !is_absorbed(fit)) {
    triangular_root(fit)
  } else {
    coef_root(fit)$hi[!fit$solution$aliased, , drop = FALSE]
  }
  found <- engine(cpp_covariance(root, sd))
  if (is.na(sd)) found$covariance[] <- found$errors[] <- NA
  if (!is.null(fit$robust)) {
    # What is fitted exactly in each cluster has only rounding for an error.
    usual <- coef_covariance(classical_model(fit), sd)$errors
    found$errors[found$errors < 1e-10 * usual] <- NA
  }
  c(found, list(root = root))
}

# Every coefficient's standard error, NA where it is aliased.
coef_errors <- function(fit) {
  sd <- fit_noise(fit)$sd
  errors <- if (is_wide(fit)) {
    sd * wide_errors(fit)
  } else {
    coef_covariance(fit, sd)$errors
  }
  replace(fit$coefficients, !fit$solution$aliased, errors)
}

# coef_root() times `deviates`, at the kept coefficients.
root_times <- function(fit, deviates) {
  steps <- if (is_wide(fit)) {
    wide_root_times(fit, deviates)
  } else {
    coef_root(fit)$hi %*% deviates
  }
  steps[!is_aliased(fit), , drop = FALSE]
}

# The map to `base` plus row_root() times each column of `deviates`.
shift_by_root <- function(fit, base, deviates) {
  if (is_wide(fit)) {
    shift_by_coef(fit, base, root_times(fit, deviates))
  } else {
    shift_map(base, row_root(fit)$root, deviates)
  }
}

# Every coefficient's degrees of freedom; just one number if they share it.
coef_errors_df <- function(fit) {
  if (!has_varying_noise(fit) || is_plugged_in(fit)) {
    return(fit$noise$df)
  }
  df <- rep(fit$df.residual, length(is_aliased(fit)))
  replace(df, !is_aliased(fit), coef_df(fit))
}

is_clustered <- function(fit) length(fit$robust$clusters) > 0L

coef_limits <- function(fit, level, errors = coef_errors(fit)) {
  check_level(level)
  noise <- fit_noise(fit)
  noise$df <- coef_errors_df(fit)
  reach <- interval_reach(noise, level) * errors
  limits <- cbind(fit$coefficients - reach, fit$coefficients + reach)
  colnames(limits) <- percent_labels(c(1 - level, 1 + level) / 2)
  limits
}

# Each coefficient beside its standard error.
estimate_table <- function(fit, labels) {
  table <- cbind(fit$coefficients, coef_errors(fit))
  colnames(table) <- labels
  table
}

# An orthonormal basis of the v with X v = 0, or the NA by which emmeans knows
# that there are none. Each is an aliased column less its fit on the kept ones.
null_space <- function(fit) {
  aliased <- is_aliased(fit)
  if (!any(aliased)) {
    return(matrix(NA))
  }
  relations <- diag(1, length(aliased))[, aliased, drop = FALSE]
  effects <- column_root(fit)[, aliased, drop = FALSE]
  relations[!aliased, ] <- -triangular_root(fit) %*% effects
  qr.Q(qr(relations, LAPACK = TRUE))
}

# Q' sqrt(A) X: a matrix with as many rows as the rank, whose columns have the
# inner products of the fit's. A is the weights alone, whatever the noise.
column_root <- function(fit) {
  columns <- column_map(fit$design, NULL, diag(1, length(is_aliased(fit))))$hi
  products <- fit$moments$weight_scale * fit$moments$sums$hi %*% columns
  crossprod(least_squares_root(least_squares_of(fit))$root$hi, products)
}

# The weighted norm of each kept column, times its one of `scales`.
column_norms <- function(fit, scales) {
  fit$solution <- replace(least_squares_of(fit), "residual_norm", 0)
  engine(cpp_residual_norms(likelihood_of(fit), diag(scales, fit$rank)))
}
