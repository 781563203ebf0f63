test_that("the parts are those of a line through five points", {
  # At x = 6 the mean has variance (1/5 + 9/10) sigma^2, and RSS / n is 0.72.
  fit <- likelm(y ~ x, d5)
  expect_equal(
    data.frame(predictive_variance(fit, data.frame(x = 6))),
    data.frame(mean = 5.4, parameter = 0.792, noise = 0.72, total = 1.512)
  )
  found <- predictive_variance(fit, list(x = 6), "unbiased", weights = 4)
  expect_equal(found$total, 1.2 * (1.1 + 0.25))
})

test_that("training rows keep their names, weights and gaps", {
  fits <- both_fits(y ~ x, plants, z > 0.1, w, na.exclude)
  found <- predictive_variance(fits$ours, variance = "unbiased")
  expected <- predict(fits$lm, se.fit = TRUE)
  expect_equal(rownames(found), names(expected$fit))
  expect_equal(found$parameter, unname(expected$se.fit^2))
  expect_equal(found$noise, unname(sigma(fits$lm)^2 / weights(fits$lm)))
})

test_that("a matrix's row names survive", {
  fit <- likelm_fit(cbind(one = 1, x = d5$x), d5$y)
  found <- predictive_variance(fit, rbind(p = c(one = 1, x = 2)))
  expect_equal(rownames(found), "p")
})
