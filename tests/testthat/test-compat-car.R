skip_if_not_installed("car")

test_that("Anova() equals lm's", {
  for (fits in list(full_fits(), both_fits(y ~ 0 + g * h * z, plants))) {
    expect_as_lm(fits, car::Anova)
    expect_as_lm(fits, function(fit) car::Anova(fit, type = 3))
  }
  expect_as_lm(full_fits(), function(fit) {
    suppressMessages(car::Anova(fit, white.adjust = TRUE))
  })
})

test_that("Anova() of a deficient fit compares models, as for lm", {
  fits <- deficient_fits()
  expect_as_lm(
    fits, function(fit) suppressMessages(car::Anova(fit)),
    ignore_attr = c("heading", "names")
  )
  expect_likelm_error(car::Anova(fits$ours, type = 3), "none for `twice`")
})

test_that("linearHypothesis() equals lm's", {
  test <- function(...) {
    function(fit) {
      car::linearHypothesis(fit, c("gb = gc", "x = 1"), singular.ok = TRUE, ...)
    }
  }
  for (fits in list(full_fits(), deficient_fits())) {
    expect_as_lm(fits, test())
    expect_as_lm(fits, test(test = "Chisq"))
    expect_as_lm(fits, test(white.adjust = TRUE))
  }
  known <- car::linearHypothesis(likelm(y ~ x, d5, sigma = 2), "x")
  expect_equal(known$Chisq[2L], 1.6)
  expect_equal(known$RSS, c(10, 3.6))
})

test_that("vif() equals lm's, and fails where it does", {
  vif <- function(fit, ...) suppressMessages(car::vif(fit, ...))
  expect_as_lm(full_fits(), vif)
  expect_as_lm(both_fits(y ~ g * x + z, plants), function(fit) {
    vif(fit, type = "predictor")
  })
  for (fit in deficient_fits()) expect_error(vif(fit), "aliased")
})
