test_that("draws have the ML estimates' mean and covariance", {
  peer <- lm(y ~ x, d5_weighted, weights = w)
  set.seed(1)
  draws <- sample_coef(likelm(y ~ x, d5_weighted, weights = w), 1e5)
  # Whitened by the true covariance, they are standard normal.
  white <- sweep(draws, 2, coef(peer)) %*% solve(chol(vcov(peer) * 3 / 5))
  expect_lt(max(abs(colMeans(white))), 4 / sqrt(1e5))
  expect_lt(max(abs(cov(white) - diag(2))), 4 * sqrt(2 / 1e5))
  expect_identical(colnames(draws), names(coef(peer)))
})

test_that("`coef` moves the draws and `sigma` scales them", {
  fit <- likelm(y ~ x, d5)
  own <- withr::with_seed(1, sample_coef(fit, 4))
  given <- withr::with_seed(1, sample_coef(fit, 4, coef = c(5, 7), sigma = 2))
  expect_equal(t(given) - c(5, 7), (t(own) - c(0.6, 0.8)) * 2 / sqrt(0.72))
})

test_that("aliased coefficients are left out of the draws", {
  aliased <- likelm(y ~ x + I(2 * x), d5)
  expect_equal(
    withr::with_seed(1, sample_coef(aliased, 3)),
    withr::with_seed(1, sample_coef(likelm(y ~ x, d5), 3))
  )
  expect_identical(dim(sample_coef(likelm(y ~ 0, d5), 3)), c(3L, 0L))
})

test_that("drawn means are those of the drawn coefficients", {
  fit <- as_model(likelm(y ~ x + offset(o), d5_offset))
  new <- data.frame(x = c(0, NA, 7), o = 1:3)
  draws <- withr::with_seed(1, sample_coef(fit, 5, c(1, 2), 3))
  means <- withr::with_seed(1, draw_means(fit, rows_for(fit, new), 5, 1:2, 3))
  expect_equal(means, cbind(1, new$x) %*% t(draws) + new$o)
})

test_that("a mean that the data cannot give is not drawn", {
  fit <- as_model(likelm(y ~ x + z, transform(d5, z = 2 * x)))
  rows <- rows_for(fit, data.frame(x = 6, z = c(12, 0)))
  expect_identical(
    is.na(draw_means(fit, rows, 2)), matrix(c(FALSE, TRUE), 2, 2)
  )
})

test_that("drawn means keep their digits at raw order 8 in the year", {
  fit <- as_model(likelm(time ~ poly(year, 8, raw = TRUE), olympic100m))
  means <- withr::with_seed(1, draw_means(fit, rows_for(fit), 6))

  # Gram-Schmidt in order gives the same directions in any polynomial basis.
  peer <- lm(time ~ poly(year, 8), olympic100m)
  q <- cbind(1 / sqrt(27), poly(olympic100m$year, 8))
  deviates <- withr::with_seed(1, matrix(rnorm(9 * 6), 9))
  expected <- fitted(peer) + sqrt(deviance(peer) / 27) * q %*% deviates
  expect_equal(means, unname(expected), tolerance = 1e-12)
})

test_that("draws from the prior have its mean and covariance, not the data's", {
  for (covariance in list(diag(c(4, 9)), matrix(c(4, -3, -3, 9), 2))) {
    given <- if (covariance[2]) covariance else diag(covariance)
    fit <- likelm_bayes(y ~ x, d5, c(1, -2), given, sigma = 0.3)
    draws <- withr::with_seed(1, sample_coef(fit, 1e5, from = "prior"))
    white <- sweep(draws, 2, c(1, -2)) %*% solve(chol(covariance))
    expect_lt(max(abs(colMeans(white))), 4 / sqrt(1e5))
    expect_lt(max(abs(cov(white) - diag(2))), 4 * sqrt(2 / 1e5))
    expect_identical(colnames(draws), names(coef(fit)))
  }
  level <- likelm_bayes(y ~ 1, d5, prior_cov = 4, sigma = 3)
  expect_equal(
    withr::with_seed(1, c(sample_coef(level, 3, from = "prior"))),
    withr::with_seed(1, rnorm(3, sd = 2))
  )
})

test_that("a prior that cannot be drawn from is refused", {
  refused <- function(fit, message, ...) {
    expect_error(
      sample_coef(fit, from = "prior", ...), message,
      class = "likelm_error"
    )
  }
  given <- function(v) likelm_bayes(y ~ x, d5, prior_cov = v, sigma = 1)
  refused(likelm(y ~ x, d5), "Only a fit from likelm_bayes")
  refused(likelm_ridge(y ~ x, d5), "Only a fit from likelm_bayes")
  refused(likelm_bayes(y ~ x, d5), "scale from the data")
  refused(given(c(Inf, 1)), "flat in `\\(Intercept\\)`")
  refused(given(1), "leave `coef` and `sigma` out", sigma = 2)
})
