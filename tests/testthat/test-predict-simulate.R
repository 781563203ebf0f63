test_that("the same seed gives the responses that lm gives", {
  gap <- transform(d5_weighted, x = replace(x, 3, NA))
  calls <- list(
    quote(fitter(y ~ x, d5)),
    quote(fitter(y ~ x, d5_weighted, weights = w)),
    quote(fitter(y ~ x + offset(o), d5_offset)),
    quote(fitter(y ~ x, gap)),
    quote(fitter(y ~ x, gap, na.action = na.exclude)),
    quote(fitter(y ~ x, d5, subset = c(1, 1, 2, 4, 5)))
  )
  for (call in calls) {
    expect_equal(
      simulate(eval(call, list(fitter = likelm)), 3, seed = 7),
      simulate(eval(call, list(fitter = lm)), 3, seed = 7)
    )
  }
})

test_that("given parameters replace the fit's", {
  fit <- likelm(y ~ x, d5_weighted, weights = w)
  found <- simulate(
    fit, seed = 1, coef = c(x = 2, `(Intercept)` = 1), sigma = 3
  )
  set.seed(1)
  expect_equal(found$sim_1, rnorm(5, 1 + 2 * d5$x, 3 / sqrt(d5_weighted$w)))
})

test_that("a row of weight 0 is NA, and changes no other", {
  more <- cbind(rbind(c(6, 100), d5), w = c(0, 1, 1, 1, 1, 1))
  found <- simulate(likelm(y ~ x, more, weights = w), 2, seed = 1)
  expected <- simulate(lm(y ~ x, d5), 2, seed = 1)
  expect_equal(found$sim_2, c(NA, expected$sim_2))
})

test_that("a seed leaves the generator as it was, and none moves it on", {
  fit <- likelm(y ~ x, d5)
  set.seed(3)
  before <- .Random.seed
  simulate(fit, seed = 1)
  expect_identical(.Random.seed, before)
  first <- simulate(fit)
  expect_identical(attr(first, "seed"), before)
  expect_false(any(simulate(fit)$sim_1 == first$sim_1))
})

test_that("simulate() refuses what it cannot use", {
  fit <- likelm(y ~ x, d5)
  expect_likelm_error(simulate(fit, 0), "`nsim`")
  expect_likelm_error(simulate(fit, seed = "a"), "`seed`")
  expect_likelm_error(simulate(fit, sd = 1), "Unknown argument `sd`")
  exact <- suppressWarnings(likelm(y ~ x, d5[1:2, ]))
  expect_likelm_error(simulate(exact), "Give `sigma`")
})
