skip_if_not_installed("lmtest")

test_that("lmtest's tests equal those for lm", {
  for (fits in list(full_fits(), deficient_fits())) {
    expect_as_lm(fits, lmtest::coeftest)
    expect_as_lm(fits, lmtest::coefci)
    expect_as_lm(fits, function(fit) lmtest::bptest(fit))
    expect_as_lm(fits, function(fit) lmtest::lrtest(fit, update(fit, . ~ x)))
  }
  fits <- full_fits()
  expect_as_lm(fits, function(fit) lmtest::waldtest(fit, "z"))
  expect_as_lm(fits, function(fit) lmtest::waldtest(fit, 4L, test = "Chisq"))
})

test_that("a robust covariance can be passed in", {
  skip_if_not_installed("sandwich")
  for (fits in list(full_fits(), deficient_fits())) {
    expect_as_lm(fits, function(fit) {
      lmtest::coeftest(fit, sandwich::vcovHC, type = "HC1")
    })
  }
  expect_as_lm(full_fits(), function(fit) {
    lmtest::waldtest(fit, "z", vcov = sandwich::vcovHC)
  })
})

test_that("waldtest() of one fit tests all its terms, with local data", {
  test <- function(fitter, formula) {
    rows <- d5
    lmtest::waldtest(fitter(formula, rows))
  }
  expect_equal(test(likelm, y ~ x), test(lm, y ~ x))
  expect_equal(test(likelm, y ~ 0 + x), test(lm, y ~ 0 + x))
  expect_likelm_error(lmtest::waldtest(deficient_fits()$ours), "none for")
})

test_that("a known sigma gives z tests", {
  fit <- likelm(y ~ x, d5, sigma = 1)
  p <- 2 * pnorm(-0.8 * sqrt(10))
  expect_equal(lmtest::coeftest(fit)[2L, "Pr(>|z|)"], p)
  expect_equal(lmtest::waldtest(fit)$`Pr(>Chisq)`[2L], p)
  expect_equal(lmtest::coefci(fit)[2L, 2L], 0.8 + qnorm(0.975) / sqrt(10))
})
