# Covariances that are not the classical one, and their tests. Both varying
# noise and robust errors are held along the effects of least squares, which are
# orthonormal: see effect_covariance().

adjusted_root <- function(model) {
  root <- effect_covariance(model)$root
  if (isTRUE(model$noise$sd > 0)) root / model$noise$sd else root
}

adjusted_coef_root <- function(model) {
  map_product(classical_coef_root(model), adjusted_root(model))
}

adjusted_row_root <- function(model) {
  found <- least_squares_root(least_squares_of(model))
  found$root <- map_product(found$root, adjusted_root(model))
  found
}

# Satterthwaite's degrees of freedom, 2 v^2 / var(v), for the estimated variance
# v of each row of `directions` times the effects. A new row adds its `noise`:
# its `variance`, and the `slopes` in theta of the logarithm of its SD.
direction_df <- function(fit, directions, noise = NULL) {
  varying <- fit$varying
  if (is.null(varying)) {
    return(fit$noise$df)
  }
  if (!nrow(directions)) {
    return(numeric())
  }
  u <- directions %*% varying$reml$root
  size <- ncol(u)
  slopes <- vapply(seq_along(varying$reml$theta), function(j) {
    -rowSums(u %*% varying$slopes[, (j - 1L) * size + seq_len(size)] * u)
  }, numeric(nrow(u)))
  dim(slopes) <- c(nrow(u), ncol(varying$covariance))
  variance <- rowSums(u^2)
  if (!is.null(noise)) {
    variance <- variance + noise$variance
    slopes <- slopes + 2 * noise$variance * noise$slopes
  }
  slopes <- slopes / variance
  df <- 2 / rowSums(slopes %*% varying$covariance * slopes)
  pmax(replace(df, !is.finite(df), fit$df.residual), 1)
}

# For each row of `combinations` of the kept coefficients; by default for each
# coefficient.
coef_df <- function(fit, combinations = NULL) {
  if (!has_varying_noise(fit)) {
    return(fit$noise$df)
  }
  direction_df(fit, coef_directions(fit, combinations))
}

# Those combinations, as combinations of the effects. Each is scaled, so that
# its square is a double.
coef_directions <- function(fit, combinations = NULL) {
  root <- triangular_root(fit)
  if (!is.null(combinations)) root <- combinations %*% root
  root / pmax(apply(abs(root), 1L, max, 0), .Machine$double.xmin)
}

# For intervals at some rows: of the mean or, given their `precisions`, of new
# responses.
row_df <- function(fit, rows, newdata = NULL, precisions = NULL) {
  if (!has_varying_noise(fit)) {
    return(fit$noise$df)
  }
  noise <- if (!is.null(precisions)) {
    slopes <- row_noise(fit, newdata, slopes = TRUE)$slopes
    if (is.null(newdata)) {
      slopes <- slopes[match(seq_len(rows$count), positive_positions(fit)), ]
    }
    list(variance = fit$noise$sd^2 / precisions, slopes = slopes)
  }
  # Past this many, more degrees of freedom move no interval by 0.1%.
  plenty <- 1200
  if (least_df(fit$varying) < plenty) {
    basis <- least_squares_root(fit$least_squares)$root
    return(direction_df(fit, row_values(fit, rows, basis), noise))
  }
  if (is.null(noise)) {
    return(least_df(fit$varying))
  }
  own <- 1 /
    (2 * rowSums(noise$slopes %*% fit$varying$covariance * noise$slopes))
  ifelse(own < plenty, pmax(own, 1), least_df(fit$varying))
}

# No mean has fewer degrees of freedom than this.
least_df <- function(varying) {
  slopes <- matrix(varying$slopes, ncol = ncol(varying$covariance))
  2 / sum(varying$covariance * crossprod(slopes))
}

# The model for a function that knows only constant noise. `what` is its name.
constant_noise_model <- function(fit, what) {
  if (has_varying_noise(fit)) {
    abort(
      what, " is only for constant noise, and this fit has a `noise` formula. ",
      "See noise_coef(), loglik_at() and simulate()."
    )
  }
  classical_model(fit)
}
