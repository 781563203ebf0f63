skip_if_not_installed("sandwich")

test_that("heteroscedasticity-consistent covariances equal lm's", {
  types <- c("const", "HC0", "HC1", "HC2", "HC3", "HC4", "HC4m", "HC5")
  padded <- both_fits(y ~ g + x, plants, weights = w, na.action = na.exclude)
  for (fits in list(full_fits(), deficient_fits(), padded)) {
    for (type in types) {
      expect_as_lm(fits, function(fit) sandwich::vcovHC(fit, type))
    }
    expect_as_lm(fits, function(fit) sandwich::vcovHC(fit, sandwich = FALSE))
    expect_as_lm(fits, sandwich::sandwich)
    expect_as_lm(fits, sandwich::estfun)
  }
})

test_that("clustered and HAC covariances equal lm's", {
  for (fits in list(full_fits(), deficient_fits())) {
    expect_as_lm(fits, function(fit) sandwich::vcovCL(fit, ~id, "HC1"))
    expect_as_lm(fits, function(fit) sandwich::vcovCL(fit, plants$id, "HC0"))
    expect_as_lm(fits, sandwich::vcovHAC)
    expect_as_lm(fits, sandwich::NeweyWest)
  }
})

test_that("a row of weight 0 changes no covariance", {
  fit <- likelm(y ~ x, rbind(cbind(d5, w = 1), c(6, 100, 0)), weights = w)
  error <- sqrt(sandwich::vcovHC(fit, "HC0")[2L, 2L])
  expect_equal(round(error, 6L), 0.203961)
  fits <- list(ours = fit, lm = lm(y ~ x, d5))
  expect_as_lm(fits, sandwich::sandwich)
  expect_as_lm(fits, sandwich::vcovHC)
  expect_as_lm(fits, function(fit) sandwich::vcovHC(fit, "HC1"))
})

test_that("timestamps get the right robust error, or none", {
  fit <- likelm(y ~ I(x + 1.7e9), d5)
  expect_equal(
    sandwich::vcovHC(fit)[2L, 2L], sandwich::vcovHC(lm(y ~ x, d5))[2L, 2L],
    tolerance = 1e-13
  )
  expect_likelm_error(sandwich::vcovCL(fit), "fewer than 3 digits")
})

test_that("a leverage of 1 is named", {
  fit <- likelm(y ~ I(x == 5), d5)
  expect_warning(found <- sandwich::vcovHC(fit), "leverage is 1 in row 5")
  expect_true(all(is.nan(found)))
})

test_that("resampling draws on the rows that the fit used", {
  skip_if_not_installed("sandwich", "3.1")
  resampled <- function(fit) {
    list(sandwich::vcovJK(fit), withr::with_seed(1L, sandwich::vcovBS(fit)))
  }
  fits <- both_fits(
    Sepal.Length ~ Petal.Length, iris,
    subset = Species == "virginica"
  )
  expect_equal(round(sqrt(sandwich::vcovJK(fits$ours)[2L, 2L]), 3L), 0.087)
  for (fits in list(fits, full_fits())) {
    expect_as_lm(fits, resampled)
    expect_equal(resampled(reloaded(fits$ours)), resampled(fits$lm))
    expect_equal(resampled(update(fits$ours, sigma = 1)), resampled(fits$lm))
  }
  expect_as_lm(full_fits(), function(fit) sandwich::vcovJK(fit, ~id))
  expect_as_lm(format_1_fits(), function(fit) {
    withr::with_seed(1L, sandwich::vcovBS(fit, R = 5L))
  })
})

test_that("an aliased column is left out of the jackknife", {
  skip_if_not_installed("sandwich", "3.1")
  expect_equal(
    sandwich::vcovJK(likelm(y ~ x + twice + z, plants)),
    sandwich::vcovJK(lm(y ~ x + z, plants))
  )
})

test_that("rows of weight 0 are in no estimator, as if they were not there", {
  skip_if_not_installed("sandwich", "3.1")
  rows <- transform(plants, w = replace(w, c(2L, 30L), 0))
  without <- lm(y ~ g + x, rows[rows$w > 0, ], weights = w)
  for (sigma in list(NULL, 1)) {
    fit <- likelm(y ~ g + x, rows, weights = w, sigma = sigma)
    fits <- list(ours = fit, lm = without)
    expect_as_lm(fits, function(fit) sandwich::vcovHC(fit, "const"))
    expect_as_lm(fits, function(fit) sandwich::vcovCL(fit, type = "HC2"))
    expect_as_lm(fits, function(fit) sandwich::vcovJK(fit, ~id))
  }
})

test_that("vcovCL() needs the rows of weight 0 to be left out by `subset`", {
  skip_if_not_installed("sandwich")
  d <- cbind(mtcars, w = rep(c(0, 1, 2, 1), 8L))
  fit <- likelm(mpg ~ wt, d, weights = w)
  expect_error(sandwich::vcovCL(fit, ~cyl), "do not match")
  fit <- likelm(mpg ~ wt, d, subset = w > 0, weights = w)
  right <- lm(mpg ~ wt, d, subset = w > 0, weights = w)
  expect_equal(
    sandwich::vcovCL(fit, ~cyl, type = "HC1"), sandwich::vcovCL(right, ~cyl)
  )
})
