skip_if_not_installed("marginaleffects")
local_null_default()

estimates <- function(f, ...) {
  function(fit) {
    found <- suppressWarnings(f(fit, ...))
    list(found$estimate, found$std.error)
  }
}

test_that("predictions, comparisons and slopes equal lm's", {
  for (fits in list(full_fits(), deficient_fits(), format_1_fits())) {
    expect_as_lm(fits, estimates(marginaleffects::predictions))
    expect_as_lm(fits, estimates(marginaleffects::comparisons, by = TRUE))
  }
  expect_as_lm(full_fits(), estimates(marginaleffects::slopes, by = TRUE))
})

test_that("a robust covariance can be asked for by name", {
  skip_if_not_installed("sandwich")
  for (fits in list(full_fits(), deficient_fits())) {
    expect_as_lm(
      fits, estimates(marginaleffects::predictions, by = "g", vcov = "HC1")
    )
  }
})

test_that("clustered errors are lm's, whether or not sigma is known", {
  skip_if_not_installed("sandwich")
  clustered <- estimates(marginaleffects::avg_slopes, vcov = ~cyl)
  fits <- both_fits(mpg ~ wt + hp, mtcars)
  expect_as_lm(fits, clustered)
  fits$ours <- likelm(mpg ~ wt + hp, mtcars, sigma = 1)
  expect_as_lm(fits, clustered, tolerance = 1e-7)
})

test_that("a large response leaves the slopes' errors as they are", {
  rows <- withr::with_seed(1L, data.frame(x = rnorm(200L), z = rnorm(200L)))
  rows$y <- rows$x + withr::with_seed(2L, rnorm(200L)) + 1e5
  errors <- unname(sqrt(diag(vcov(lm(y ~ x + z, rows))))[-1L])
  for (fit in fits_of_each_kind(y ~ x + z, rows)) {
    found <- marginaleffects::avg_slopes(fit, newdata = rows)
    expect_equal(found$std.error, errors)
  }
})

test_that("a fit's own rows are used once the data's name has others", {
  rows <- na.omit(plants)
  expected <- marginaleffects::avg_slopes(lm(y ~ log(x) + g, rows))$estimate
  for (fit in overtaken_fits(rows)) {
    expect_equal(marginaleffects::avg_slopes(fit)$estimate, expected)
  }
})

test_that("offsets, and columns that the model lacks, are followed", {
  rows <- na.omit(plants)
  by_h <- estimates(marginaleffects::avg_predictions, by = "h")
  means <- fitted(lm(y ~ x + offset(z), rows))
  expected <- as.vector(tapply(means, rows$h, mean))
  expect_equal(by_h(likelm(y ~ x, rows, offset = z))[[1L]], expected)
  expect_equal(by_h(likelm(y ~ x, rows, offset = z, sigma = 1))[[1L]], expected)
})

test_that("a fit that lm's arithmetic would spoil speaks for itself", {
  fit <- likelm(time ~ poly(year, 8, raw = TRUE), olympic100m)
  found <- marginaleffects::predictions(fit, vcov = FALSE)
  expect_equal(found$estimate, unname(fitted(fit)))
  expect_likelm_error(marginaleffects::predictions(fit), "fewer than 3 digits")
})

test_that("a robust covariance is refused without the rows", {
  fit <- fits_of_each_kind(y ~ x, d5)$chunks
  expect_likelm_error(
    marginaleffects::predictions(fit, d5, vcov = "HC1"), "needs the rows"
  )
})
