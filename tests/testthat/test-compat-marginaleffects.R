skip_if_not_installed("marginaleffects")
# It uses an operator that base R has had since 4.4.
skip_if_not(exists("%||%", baseenv()), "marginaleffects needs a newer R")

estimates <- function(f, ...) {
  function(fit) {
    found <- suppressWarnings(f(fit, ...))
    list(found$estimate, found$std.error)
  }
}

test_that("predictions, comparisons and slopes equal lm's", {
  fits <- full_fits()
  expect_as_lm(fits, estimates(marginaleffects::predictions))
  expect_as_lm(fits, estimates(marginaleffects::avg_comparisons))
  expect_as_lm(fits, estimates(marginaleffects::avg_slopes, variables = "x"))
  expect_as_lm(deficient_fits(), estimates(marginaleffects::predictions))
})

test_that("a robust covariance can be asked for by name", {
  skip_if_not_installed("sandwich")
  for (fits in list(full_fits(), deficient_fits())) {
    expect_as_lm(
      fits, estimates(marginaleffects::avg_predictions, by = "g", vcov = "HC1")
    )
  }
})
