bumps <- function(x, centres, width) {
  outer(x, centres, dnorm, width) / dnorm(0, sd = width)
}

test_that("each column is a Gaussian bump at its centre", {
  x <- c(2, NA, 10, 5, Inf)
  expect_equal(c(rbf(x, 3)), c(bumps(x, c(2, 6, 10), 4)))
  expect_equal(c(rbf(x, 1)), c(bumps(x, 6, 4)))
  expect_equal(c(rbf(x, 2, width = 0.5)), c(bumps(x, c(2, 10), 0.5)))
  expect_equal(c(rbf(x, centres = c(7, 0, 1))), c(bumps(x, c(7, 0, 1), 3.5)))
  expect_identical(dim(rbf(1, centres = 1:3)), c(1L, 3L))
  expect_identical(dim(rbf(numeric(), centres = 1:3)), c(0L, 3L))
  expect_equal(rbf(.Date(x), centres = .Date(1:2)), rbf(x, centres = 1:2))
})

test_that("new rows get the fit's centres and width, in lm() too", {
  x <- bumps(cars$speed, c(4, 11, 18, 25), 7)
  coef <- lm.fit(cbind(1, x), cars$dist)$coefficients
  expected <- drop(cbind(1, bumps(c(6, 40), c(4, 11, 18, 25), 7)) %*% coef)
  new <- data.frame(speed = c(6, 40))
  for (fitter in c(likelm, lm)) {
    for (formula in c(dist ~ rbf(speed, 4), dist ~ likelm::rbf(speed, 4))) {
      fit <- reloaded(fitter(formula, cars))
      expect_equal(unname(predict(fit, new)), expected)
      expect_equal(unname(predict(fit, new[1L, , drop = FALSE])), expected[1L])
    }
    doubled <- fitter(dist ~ I(2 * rbf(speed, centres = 0:3 * 7 + 4)), cars)
    expect_equal(unname(predict(doubled, new)), expected)
  }
  inner <- likelm(dist ~ I(2 * rbf(speed, 4)), cars)
  expect_equal(unname(predict(inner, new)), expected)
})

test_that("chunks take fixed centres, and refuse those from a range", {
  chunks <- cut_rows(cars, 20L)
  formula <- dist ~ rbf(speed, centres = c(5, 15, 25))
  expect_same_fit(likelm_chunks(formula, chunks), lm(formula, cars))
  expect_likelm_error(likelm_chunks(dist ~ rbf(speed, 3), chunks), "`centres")
})

test_that("bad arguments are refused by name", {
  expect_likelm_error(rbf(1:5), "either `df`")
  expect_likelm_error(rbf(1:5, 2, 1:2), "either `df`")
  expect_likelm_error(rbf(1:5, 2.5), "`df`")
  expect_likelm_error(rbf(1:5, 1e9), "`df`")
  expect_likelm_error(rbf(1:5, 2, width = 0), "`width`")
  expect_likelm_error(rbf(1:5, centres = 3), "`width`")
  expect_likelm_error(rbf(1:5, centres = c(1, NA)), "`centres`")
  expect_likelm_error(rbf(c(2, 2, NA), 3), "two different values")
  expect_likelm_error(rbf(NA, 3), "two different values")
  expect_likelm_error(rbf(factor(1:5), 3), "`x`")
  expect_likelm_error(rbf(diag(2), 3), "`x`")
})

test_that("centres are in the units of x, or are refused", {
  days <- as.Date("2020-01-01") + 0:3
  expect_likelm_error(rbf(days, centres = as.POSIXct(days)), "is Date, so")
  minutes <- as.difftime(c(60, 90, 120), units = "mins")
  expect_equal(
    rbf(minutes, centres = as.difftime(1:2, units = "hours")),
    rbf(c(60, 90, 120), centres = c(60, 120))
  )
})
