test_that("each class prints and summarises as it did", {
  rows <- transform(mtcars, w = replace(gear, 1L, 0), twice = 2 * wt)
  rows$hp[2L] <- NA
  fit <- likelm(mpg ~ wt + hp, mtcars)
  fits <- list(
    plain = fit,
    awkward = likelm(mpg ~ wt + twice + hp, rows, weights = w),
    known = likelm(mpg ~ wt, mtcars, sigma = 3),
    matrix = likelm_fit(cbind(one = 1, wt = mtcars$wt), mtcars$mpg),
    chunks = likelm_chunks(mpg ~ wt + hp, split(rows, rows$am)),
    ridge = likelm_ridge(mpg ~ wt + hp, mtcars),
    bayes = likelm_bayes(mpg ~ wt + hp, mtcars)
  )
  for (fit in fits) {
    expect_snapshot(print(fit))
    expect_snapshot(print(summary(fit)))
  }
  withr::local_seed(1)
  expect_snapshot({
    likelm_descent(cbind(one = 1, wt = mtcars$wt), mtcars$mpg)
    likelm_moments(mpg ~ hp, rows, weights = w)
    profile(fits$plain)
    sampling_distribution(fits$plain, 100L)
    cross_validate(fits$plain)
    compare_orders(mpg ~ wt, mtcars, 1:3)
    compare_models(fits[c("plain", "ridge", "bayes")])
    bias_variance(sin, 1:9, 0.3, 1:2)
  })
})
