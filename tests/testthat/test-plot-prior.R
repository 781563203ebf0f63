test_that("ridge and Bayes plots draw their own predictions", {
  withr::local_pdf(NULL)
  ridge <- likelm_ridge(time ~ poly(year, 4), olympic100m)
  bayes <- likelm_bayes(time ~ poly(year, 4), olympic100m)
  upper <- function(fit, curve, ...) {
    predict(fit, list(year = curve$x), interval = "prediction", ...)[, "upr"]
  }
  curve <- plot(ridge, lambda = 9)$curve
  expect_same(curve$prediction_upper, upper(ridge, curve, lambda = 9))
  curve <- plot(bayes)$curve
  expect_same(curve$prediction_upper, upper(bayes, curve))
  expect_identical(ncol(plot(bayes, "samples", n = 7)$samples), 7L)
  expect_same(plot(bayes, "density")$points$y, olympic100m$time)
})

test_that("the path is of standardised coefficients", {
  withr::local_pdf(NULL)
  fit <- likelm_ridge(y ~ x, d5, c(0, 5, 10))
  expect_same(plot(fit, "path")$x, sqrt(2) * c(0.4, 0.8 / 3))
  expect_identical(plot(fit, "error")$loo, fit$path$loo[-1L])
  level <- likelm_ridge(y ~ 1, d5, 1:2)
  expect_likelm_error(plot(level, "path"), "no penalised")
})
