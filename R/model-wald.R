# F tests from a covariance that is not the classical one.

# The F test that each row of `directions` times the effects is 0: the
# statistic's `value`, and its `numdf` and `dendf`. The last is by Fai and
# Cornelius's rule, which matches the mean of a sum of squared t.
wald_f <- function(fit, directions) {
  count <- nrow(directions)
  none <- c(value = NA_real_, numdf = count, dendf = NA_real_)
  if (!count || is_exact(fit)) {
    return(none)
  }
  found <- effect_covariance(fit)
  basis <- t(qr.Q(qr(t(directions), LAPACK = TRUE)))
  axes <- svd(basis %*% found$root, nv = 0L)
  # Few clusters cannot estimate the covariance of many coefficients.
  if (axes$d[count] <= 1e-7 * axes$d[1L] && !has_varying_noise(fit)) {
    return(none)
  }
  independent <- crossprod(axes$u, basis)
  df <- direction_df(fit, independent)
  if (length(df) > 1L) {
    mean <- mean(df / (df - 2))
    df <- if (min(df) > 2) 2 * mean / (mean - 1) else min(df)
  }
  value <- mean((independent %*% found$effects / axes$d)^2)
  c(value = value, numdf = count, dendf = df)
}

# The test that the kept coefficients `chosen` are 0, given all the others or,
# if `sequential`, given those before them.
wald_f_of <- function(fit, chosen, sequential = FALSE) {
  directions <- if (sequential) {
    backsolve(effect_covariance(fit)$sequential, diag(1, fit$rank))
  } else {
    coef_directions(fit)
  }
  wald_f(fit, directions[chosen, , drop = FALSE])
}

# The directions in which the means of `larger` go beyond those of `smaller`;
# NULL if the two are not nested.
directions_beyond <- function(smaller, larger) {
  bases <- lapply(list(smaller, larger), function(fit) {
    basis <- least_squares_root(least_squares_of(fit))$root
    values <- row_values(fit, rows_for(fit), basis) * sqrt(fit$weights %||% 1)
    take_rows(values, fit$frame$positive)
  })
  cosines <- crossprod(bases[[2L]], bases[[1L]])
  if (abs(sum(cosines^2) - smaller$rank) < 1e-8) {
    beyond <- diag(1, larger$rank) - tcrossprod(cosines)
    axes <- if (larger$rank) eigen(beyond, symmetric = TRUE)$vectors else beyond
    t(axes[, seq_len(larger$rank - smaller$rank), drop = FALSE])
  }
}

# The test that the columns explain nothing beyond a constant, if they span one.
wald_f_overall <- function(fit) {
  start <- least_squares_of(fit)
  directions <- diag(1, fit$rank)
  if (start$centred) {
    constant <- fit$moments$sums$hi[1L, ] %*% least_squares_root(start)$root$hi
    directions <- t(qr.Q(qr(t(constant)), complete = TRUE)[, -1L, drop = FALSE])
  }
  wald_f(fit, directions)
}

check_no_scale <- function(scale) {
  if (!identical(as.double(scale), 0)) {
    abort("`scale` is a constant noise variance, which this fit does not have.")
  }
}
