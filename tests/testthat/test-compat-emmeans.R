skip_if_not_installed("emmeans")

means <- function(fit, ...) {
  as.data.frame(suppressMessages(emmeans::emmeans(fit, ...)))
}

test_that("marginal means, contrasts and trends equal lm's", {
  fits <- full_fits()
  expect_as_lm(fits, function(fit) means(fit, "g"))
  expect_as_lm(fits, function(fit) means(fit, "g", vcov. = 2 * vcov(fit)))
  expect_as_lm(fits, function(fit) {
    summary(pairs(emmeans::emtrends(fit, "g", "x")))
  })
  expect_as_lm(both_fits(y ~ g * h + x, plants, weights = w), function(fit) {
    means(fit, "g", weights = "cells")
  })
})

test_that("the covariance can be given as a function", {
  skip_if_not_installed("sandwich")
  expect_as_lm(full_fits(), function(fit) {
    means(fit, "g", vcov. = sandwich::vcovHC)
  })
})

test_that("the means that lm cannot estimate are NA here too", {
  fits <- deficient_fits()
  expect_as_lm(fits, function(fit) means(fit, ~ g * k, nesting = NULL))
  found <- means(fits$ours, ~ g * k, nesting = NULL)
  expect_equal(is.na(found$emmean), found$g == "c" & found$k == "v")
})

test_that("transformations, offsets and local data are followed", {
  rows <- plants
  fits <- both_fits(log(y) ~ g + poly(z, 2) + offset(w / 9), rows)
  expect_as_lm(fits, function(fit) means(fit, "g", type = "response"))
})

test_that("a factor's name may have a space, and a grid some of its levels", {
  rows <- setNames(plants[c("y", "g")], c("y", "a b"))
  fit <- likelm(y ~ `a b`, rows)
  grid <- expect_silent(emmeans::ref_grid(fit, at = list(`a b` = "c")))
  expect_equal(predict(grid), mean(plants$y[plants$g == "c"]))
  expect_as_lm(both_fits(mpg ~ factor(cyl) + I(am > 0), mtcars), function(fit) {
    means(fit, "cyl")
  })
})

test_that("a grid that rounding would ruin is refused", {
  fit <- likelm(y ~ t, transform(d5, t = x + 1.7e9))
  expect_likelm_error(means(fit, "t"), "emmeans works from")
})
