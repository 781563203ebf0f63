test_that("the table holds each fit's own criteria and errors", {
  line <- likelm(time ~ year, olympic100m)
  ridge <- likelm_ridge(time ~ poly(year, 5, raw = TRUE), olympic100m)
  bayes <- likelm_bayes(time ~ year, olympic100m)
  folds <- rep(1:3, 9L)
  new <- olympic100m_later
  table <- compare_models(line, r = ridge, bayes, folds = folds, newdata = new)
  each <- function(f) vapply(list(line, ridge, bayes), f, 0)
  expect_identical(table$model, c("line", "r", "bayes"))
  expect_same(table$BIC, c(BIC(line), BIC(ridge), NA))
  expect_same(table$loo, each(function(f) cross_validate(f)$mse))
  expect_same(table$kfold, each(function(f) cross_validate(f, folds)$mse))
  holdout <- function(f) mean((new$time - predict(f, new))^2)
  expect_same(table$holdout, each(holdout))
  expect_same(table$evidence, c(NA, NA, log_evidence(bayes)))
  expect_identical(best_fit(table, "evidence"), bayes)
})

test_that("fits share their random folds, and are labelled by formula", {
  fits <- list(likelm(y ~ x, d5), likelm(y ~ I(2 * x), d5))
  table <- compare_models(fits, folds = 2)
  expect_identical(table$model, c("y ~ x", "y ~ I(2 * x)"))
  expect_same(table$kfold[1L], table$kfold[2L])
})

test_that("other responses and other rows are refused", {
  fit <- likelm(y ~ x, d5)
  compare <- function(...) compare_models(fit, other = likelm(...))
  expect_likelm_error(compare(log(y) ~ x, d5), "different responses")
  expect_likelm_error(compare(y ~ x, d5[-1L, ]), "different rows \\(5 and 4")
  expect_likelm_error(compare(y ~ x, d5[5:1, ]), "different rows")
  d <- data.frame(y = c(1, 1, 2, 5, 4), a = c(NA, 2:5), b = c(1, NA, 3:5))
  expect_likelm_error(
    compare_models(likelm(y ~ a, d), likelm(y ~ b, d)), "different rows"
  )
  expect_likelm_error(compare_models(fit, lm(y ~ x, d5)), "not a lm")
  expect_likelm_error(compare_models(), "Give the fits")
})

test_that("different weights are ranked by likelihood alone", {
  weighted <- likelm(y ~ x, d5_weighted, weights = w)
  table <- compare_models(weighted, likelm(y ~ x, d5))
  expect_same(table$logLik[1L], -6.252494, 1e-6)
  expect_named(best_rows(table), c("AIC", "AICc", "BIC"))
  expect_output(print(table), "differ in their weights")
  table <- compare_models(weighted, update(weighted, weights = 10 * w))
  expect_same(table$loo, rep(cross_validate(weighted)$mse, 2L))
})

test_that("evidence under different flat priors is never ranked", {
  proper <- likelm_bayes(y ~ x, d5, 0, 1, 1)
  flat <- likelm_bayes(y ~ x, d5, 0, c(1, Inf), 1)
  rescaled <- likelm_bayes(y ~ x, transform(d5, x = 10 * x), 0, c(1, Inf), 1)
  for (other in list(proper, rescaled, likelm_bayes(y ~ x, d5))) {
    table <- compare_models(flat, other)
    expect_identical(table$evidence, c(NA_real_, NA_real_))
    expect_output(print(table), "flat in different parameters")
  }
  table <- compare_models(flat, likelm_bayes(y ~ x, d5, 0, c(9, Inf), 2))
  expect_false(anyNA(table$evidence))
})

test_that("a model that cannot predict a row goes unranked", {
  d <- transform(d5, g = c("a", "a", "a", "a", "b"))
  table <- compare_models(likelm(y ~ g, d), likelm(y ~ x, d))
  expect_identical(is.na(table$loo), c(TRUE, FALSE))
  expect_output(print(table), "cannot predict row 5")
})

test_that("moments of other rows are refused, with an offset too", {
  fit_to <- function(formula, rows) {
    likelm(likelm_moments(formula, mtcars[rows, ]))
  }
  first <- fit_to(mpg ~ wt + offset(drat), 1:16)
  larger <- mpg ~ wt + hp + offset(drat)
  expect_likelm_error(anova(first, fit_to(larger, 17:32)), "different rows")
  expect_equal(anova(first, fit_to(larger, 1:16))$Df, c(NA, 1))
})
