measures <- c(
  hatvalues, rstandard, rstudent, cooks.distance, dfbeta, dfbetas, influence,
  function(fit) rstandard(fit, type = "predictive"),
  function(fit) rstandard(fit, sd = 2),
  function(fit) cooks.distance(fit, sd = 2),
  function(fit) rstudent(fit, infl = influence(fit, do.coef = FALSE)),
  function(fit) dfbetas(fit, infl = influence(fit)),
  function(fit) dffits(fit, infl = influence(fit))
)

test_that("every measure equals lm's", {
  plants$some <- replace(plants$w, c(2L, 30L), 0)
  pairs <- list(
    full_fits(), deficient_fits(),
    both_fits(y ~ g + x, plants, na.action = na.exclude),
    both_fits(y ~ g + x, plants, weights = some),
    both_fits(y ~ 0 + poly(z, 3) + offset(x), plants, subset = g != "b")
  )
  for (fits in pairs) for (measure in measures) expect_as_lm(fits, measure)
})

test_that("the leverages of five points are 1/5 + (x - 3)^2 / 10", {
  fit <- likelm(y ~ x, d5)
  expect_equal(unname(hatvalues(fit)), c(0.6, 0.3, 0.2, 0.3, 0.6))
  matrix_fit <- likelm_fit(cbind(1, d5$x), d5$y)
  expect_equal(cooks.distance(matrix_fit), unname(cooks.distance(fit)))
})

test_that("a large fit, on the faster route, agrees with lm", {
  withr::local_seed(1L)
  x <- matrix(rnorm(2e5), ncol = 10L)
  y <- x[, 1L] + rnorm(2e4)
  fits <- both_fits(y ~ x)
  for (measure in measures[1:6]) expect_as_lm(fits, measure, tolerance = 1e-11)
})

test_that("zero weights and na.exclude together keep each row in its place", {
  rows <- rbind(
    data.frame(x = c(9, NA), y = 100, w = c(0, 1)), cbind(d5, w = 1)
  )
  fit <- likelm(y ~ x, rows, weights = w, na.action = na.exclude)
  expect_equal(hatvalues(fit), setNames(c(0, 0.6, 0.3, 0.2, 0.3, 0.6), 2:7))
  expected <- setNames(c(NA, rstudent(lm(y ~ x, d5))), 2:7)
  expect_equal(rstudent(fit), expected)
  expect_equal(rstudent(fit, influence(fit)), expected)
})

test_that("timestamps have the influence of the seconds that they count", {
  stamps <- likelm(y ~ I(x + 1.7e9), d5)
  seconds <- lm(y ~ x, d5)
  expect_equal(rstudent(stamps), rstudent(seconds), tolerance = 1e-13)
  expect_equal(dfbeta(stamps)[, 2L], dfbeta(seconds)[, 2L], tolerance = 1e-13)
})

test_that("a known sigma scales every residual", {
  fit <- likelm(y ~ x, d5, sigma = 0.5)
  expected <- rstandard(lm(y ~ x, d5), sd = 0.5)
  expect_equal(rstandard(fit), expected)
  expect_equal(rstudent(fit), expected)
})

test_that("an exact fit has leverages, but no scaled residuals", {
  fit <- suppressWarnings(likelm(I(0.1 + 0.3 * x) ~ x, d5))
  expect_equal(unname(hatvalues(fit)), c(0.6, 0.3, 0.2, 0.3, 0.6))
  expect_true(all(is.na(c(rstandard(fit), rstudent(fit), cooks.distance(fit)))))
  expect_true(all(dfbeta(fit) == 0))
  two <- suppressWarnings(likelm(y ~ x, d5[1:2, ]))
  expect_identical(unname(hatvalues(two)), c(1, 1))
})

test_that("bad arguments are refused", {
  fit <- likelm(y ~ x, d5)
  other <- influence(likelm(y ~ x, d5[-1L, ]))
  expect_likelm_error(rstudent(fit, other), "influence\\(\\) on the same fit")
  expect_likelm_error(rstandard(fit, sd = -1), "`sd`")
  expect_likelm_error(hatvalues(fit, typo = 1), "Unknown argument `typo`")
})
