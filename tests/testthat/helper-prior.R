# Direct formulas for ridge, Bayes and cross-validation.

# Correlated predictors on unequal scales, a factor, weights and an offset.
shrink_data <- function(n = 40L) {
  x <- rnorm(n)
  data.frame(
    x,
    z = 50 + 10 * (x + rnorm(n) / 3), g = gl(3L, 1L, n), w = runif(n, 0.2, 4),
    o = rnorm(n), y = 2 + x + rnorm(n)
  )
}

wide_data <- function(n = 12L, p = 30L) {
  x <- matrix(rnorm(n * p), n)
  data.frame(y = x[, 1L] - x[, 2L] + rnorm(n), x)
}

# The squared scales of the columns after the first, which is free.
ridge_penalty <- function(x, w = rep(1, nrow(x))) {
  centred <- sweep(x, 2L, colSums(w * x) / sum(w))
  diag(c(0, colSums(w * centred^2)[-1L] / sum(w)))
}

direct_ridge <- function(x, y, w, penalty) {
  drop(solve(crossprod(x, w * x) + penalty, crossprod(x, w * y)))
}

# `predict_held(held)` trains on the other rows, and predicts those.
refit_misses <- function(y, folds, predict_held) {
  for (held in split(seq_along(y), folds)) {
    y[held] <- y[held] - predict_held(held)
  }
  y
}

ridge_misses <- function(x, y, w, penalty, folds = seq_along(y)) {
  refit_misses(y, folds, function(held) {
    coef <- direct_ridge(x[-held, , drop = FALSE], y[-held], w[-held], penalty)
    x[held, , drop = FALSE] %*% coef
  })
}

log_gaussian <- function(x, covariance) {
  root <- chol(covariance)
  z <- backsolve(root, x, transpose = TRUE)
  sum(dnorm(z, log = TRUE) - log(diag(root)))
}

expect_same <- function(got, right, tolerance = 1e-10) {
  testthat::expect_equal(got, right, tolerance = tolerance, ignore_attr = TRUE)
}

# Enough columns to be fitted in the span of the rows, as the matrix `x`.
spanned_data <- function(n = 14L, p = 260L) {
  d <- shrink_data(n)
  d$x <- matrix(rnorm(n * p, mean = 3), n) * rep(rexp(p) + 0.1, each = n)
  d
}
