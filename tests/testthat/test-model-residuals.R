test_that("residuals are standardised and whitened by the fitted covariance", {
  for_each_noise(function(fit, covariance, x, d) {
    full <- covariance(noise_coef(fit)[, 1L])
    expect_equal(
      residuals(fit, "standardized"), residuals(fit) / sqrt(diag(full))
    )
    sorted <- order(d$g, d$step)
    expect_equal(
      unname(residuals(fit, "whitened")[sorted]),
      forwardsolve(t(chol(full[sorted, sorted])), residuals(fit)[sorted])
    )
  })
})

test_that("simulated responses have the fitted noise", {
  for_each_noise(function(fit, covariance, x, d) {
    full <- covariance(noise_coef(fit, "unbiased")[, 1L])
    noise <- as.matrix(simulate(fit, 4000L, seed = 1L)) - fitted(fit)
    white <- forwardsolve(t(chol(full)), noise)
    expect_lt(max(abs(tcrossprod(white) / 4000 - diag(60L))), 0.1)
  })
})
