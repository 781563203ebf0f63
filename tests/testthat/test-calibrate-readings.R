test_that("what cannot be read as samples is refused", {
  fit <- likelm(y ~ x, d5)
  expect_likelm_error(inverse_predict(fit), "`response` is needed")
  expect_likelm_error(inverse_predict(fit, c(1, Inf)), "infinite in sample 2")
  expect_likelm_error(inverse_predict(fit, 1:3, 1:2), "`replicates` must")
  expect_likelm_error(inverse_predict(fit, list(1:3), 3), "leave `replicates`")
})

test_that("replicates add their scatter and freedom to the fit's", {
  fit <- as_model(likelm(y ~ x, d5_weighted, weights = w))
  samples <- read_samples(fit, list(a = c(1, NA, 3, 5), b = 2, c = NA), 1)
  readings <- new_readings(fit, samples, list(weights = 4), 0.9)
  # The same as one more group in the regression.
  both <- rbind(d5_weighted, data.frame(x = 0, y = c(1, 3, 5), w = 4))
  pooled <- lm(y ~ x + I(x == 0), both, weights = w)
  expect_identical(readings$response, c(3, 2, NA))
  expect_equal(readings$weight, c(12, 4, 0))
  expect_equal(
    readings$reach[1:2], qt(0.95, c(5, 3)) * c(sigma(pooled), sigma.likelm(fit))
  )
})
