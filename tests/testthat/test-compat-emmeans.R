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

test_that("a submodel's means equal lm's", {
  rows <- na.omit(plants)
  for (formula in c(y ~ g * h + x, y ~ g * k + x)) {
    reduced <- function(fit, submodel) {
      means(fit, "g", data = rows, nesting = NULL, submodel = submodel)[2:3]
    }
    for (submodel in list("type2", "minimal", ~ g + x)) {
      expected <- reduced(lm(formula, rows), submodel)
      for (fit in fits_of_each_kind(formula, rows)) {
        expect_equal(reduced(fit, submodel), expected, ignore_attr = TRUE)
      }
    }
  }
})

test_that("a fit's own rows make the grid once the data's name has others", {
  rows <- na.omit(plants)
  expected <- means(lm(y ~ log(x) + g, rows), "g")$emmean
  for (fit in overtaken_fits(rows)) {
    expect_equal(means(fit, "g")$emmean, expected)
  }
  expect_as_lm(format_1_fits(), function(fit) means(fit, "wt"))
})

test_that("a link from make.tran() is undone", {
  link <- emmeans::make.tran("boxcox", 0.5)
  fits <- with(link, both_fits(linkfun(breaks) ~ tension, warpbreaks))
  expect_as_lm(fits, function(fit) means(fit, "tension", type = "response"))
})

test_that("a covariance function gets its own arguments, and not emmeans'", {
  skip_if_not_installed("sandwich")
  expect_as_lm(full_fits(), function(fit) {
    means(fit, "g", vcov. = sandwich::vcovHC, level = 0.9, adjust = "sidak")
  })
  fits <- full_fits()
  expect_equal(
    means(fits$ours, "g", vcov. = sandwich::NeweyWest, lag = 2L),
    means(fits$lm, "g", vcov. = sandwich::NeweyWest(fits$lm, lag = 2L))
  )
})
