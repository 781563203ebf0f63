skip_if_not_installed("marginaleffects")
# It uses an operator that base R has had only since 4.4.
withr::local_environment(list(`%||%` = `%||%`), name = "null_default")

# Errors come from differences in the coefficients. A long step is exact for a
# linear model, and leaves out the rounding of the default one.
estimates <- function(f, ...) {
  function(fit) {
    found <- suppressWarnings(
      f(fit, ..., numderiv = list("fdforward", eps = 1))
    )
    list(found$estimate, found$std.error)
  }
}

test_that("predictions, comparisons and slopes equal lm's", {
  fits <- full_fits()
  expect_as_lm(fits, estimates(marginaleffects::predictions))
  expect_as_lm(fits, estimates(marginaleffects::comparisons, by = TRUE))
  expect_as_lm(fits, estimates(marginaleffects::slopes, by = TRUE))
  expect_as_lm(deficient_fits(), estimates(marginaleffects::predictions))
})

test_that("a robust covariance can be asked for by name", {
  skip_if_not_installed("sandwich")
  for (fits in list(full_fits(), deficient_fits())) {
    expect_as_lm(
      fits, estimates(marginaleffects::predictions, by = "g", vcov = "HC1")
    )
  }
})

test_that("the default step gives the errors that predict() does", {
  fits <- deficient_fits()
  found <- marginaleffects::predictions(fits$ours)
  expected <- predict(fits$lm, se.fit = TRUE)$se.fit
  expect_equal(found$std.error, unname(expected), tolerance = 1e-6)
})
