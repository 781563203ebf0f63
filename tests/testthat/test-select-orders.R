test_that("the Olympic table has the known values and choices", {
  table <- compare_orders(time ~ year, olympic100m, orders = 1:8)
  expect_named(
    table, c("order", "logLik", "variance", "AIC", "AICc", "BIC", "loo")
  )
  expect_identical(round(table$logLik, 6L), c(
    2.048379, 5.850678, 9.203240, 10.419436, 12.326430, 13.204231, 14.703200,
    16.709764
  ))
  expect_identical(round(table$loo, 6L), c(
    0.062432, 0.056594, 0.052952, 0.060975, 0.064123, 0.078901, 0.078193,
    0.093496
  ))
  expect_identical(best_rows(table), c(AIC = 8L, AICc = 3L, BIC = 3L, loo = 3L))
  expect_output(print(table), "-5.5493* -1.92729* 0.05295*", fixed = TRUE)
})

test_that("every column equals that of separate fits by lm", {
  set.seed(1)
  d <- shrink_data(60L)
  d$z[7L] <- NA
  new <- shrink_data(9L)
  new$x[2L] <- NA
  folds <- rep_len(1:4, 60L)
  table <- compare_orders(
    y ~ x + g * z + offset(o), d, c(0, 1, 4), folds, new,
    weights = w
  )
  d <- d[-7L, ]
  for (i in 1:3) {
    formula <- y ~ g * z + offset(o)
    if (i > 1L) formula <- y ~ poly(x, table$order[i]) + g * z + offset(o)
    fit <- lm(formula, d, weights = w)
    error <- function(folds) {
      misses <- refit_misses(d$y, folds, function(held) {
        predict(lm(formula, d[-held, ], weights = w), d[held, ])
      })
      weighted.mean(misses^2, d$w)
    }
    k <- fit$rank + 1
    expect_same(unlist(table[i, -1L]), c(
      logLik(fit), deviance(fit) / 59, AIC(fit),
      AIC(fit) + 2 * k * (k + 1) / (58 - k), BIC(fit), error(1:59),
      error(folds[-7L]),
      weighted.mean((new$y - predict(fit, new))[-2L]^2, new$w[-2L])
    ))
    expect_same(fitted(best_fit(table[i, ])), fitted(fit))
  }
})

test_that("large data gives the table of separate fits", {
  set.seed(2)
  d <- shrink_data(1e5)
  table <- compare_orders(y ~ x + o, d, 1:3)
  fits <- lapply(1:3, function(k) lm(y ~ poly(x, k) + o, d))
  loo <- function(fit) mean((residuals(fit) / (1 - hatvalues(fit)))^2)
  expect_same(table$logLik, vapply(fits, logLik, 0), 1e-12)
  expect_same(table$loo, vapply(fits, loo, 0), 1e-12)
})

test_that("BIC finds the lecture's cubic in most seeds", {
  picks <- vapply(1:100, function(seed) {
    set.seed(seed)
    x <- runif(50L, -5, 5)
    y <- 5 * x^3 - x^2 + x + rnorm(50L, sd = sqrt(1000))
    best_rows(compare_orders(y ~ x, orders = 1:6))[["BIC"]]
  }, 0)
  expect_gt(mean(picks == 3), 0.85)
})

test_that("the chosen fit is the one that its call makes", {
  table <- compare_orders(mpg ~ log(hp) + factor(am), mtcars, 1:4, sigma = 3)
  fit <- best_fit(table, "loo")
  again <- eval(fit$call)
  expect_equal(summary(fit)[-2L], summary(again)[-2L])
  expect_equal(predict(fit, mtcars[1:3, ]), predict(again, mtcars[1:3, ]))
  expect_equal(model.matrix(fit), model.matrix(again))
  expect_equal(AIC(fit), table$AIC[which.min(table$loo)])
})

test_that("exact fits go unranked, and say so", {
  table <- compare_orders(y ~ x, d5, 3:5)
  expect_identical(is.na(table$BIC), c(FALSE, TRUE, TRUE))
  expect_identical(is.na(table$loo), c(FALSE, TRUE, TRUE))
  expect_output(print(table), "not ranked by likelihood: order 4 and 5")
  expect_output(print(table), "cannot predict rows 1, 2")
  clean <- compare_orders(0.1 * x^2 ~ x, data.frame(x = 1:9 / 7), 1:4)
  expect_identical(clean$logLik == Inf, c(FALSE, TRUE, TRUE, TRUE))
  expect_identical(best_rows(clean)[["loo"]], 2L)
})

test_that("a level with one row leaves every order without leave-one-out", {
  d <- transform(olympic100m, first = year == 1896)
  table <- compare_orders(time ~ year + first, d, 0:3)
  expect_true(all(is.na(table$loo)))
  expect_likelm_error(best_fit(table, "loo"), "Choose by `AIC`")
})

test_that("what has no polynomial is refused", {
  expect_likelm_error(compare_orders(y ~ 1, d5), "first term")
  expect_likelm_error(compare_orders(y ~ cbind(x, x^2), d5, 1), "first term")
  expect_likelm_error(compare_orders(y ~ factor(x), d5), "is a factor")
  expect_likelm_error(compare_orders(y ~ x, d5, 1.5), "whole numbers")
  none <- d5[0L, ]
  expect_likelm_error(compare_orders(y ~ x, d5, newdata = none), "no complete")
  expect_likelm_error(best_fit(d5), "table from compare_orders")
})

test_that("a first variable that is in an interaction is refused", {
  for (formula in c(mpg ~ wt * factor(cyl), mpg ~ wt:hp + qsec)) {
    expect_likelm_error(compare_orders(formula, mtcars, 1:2), "no other term")
  }
})

test_that("bumps and splines are scored as lm() fits of each order are", {
  data <- transform(chunk_data(), x = replace(x, 4L, NA))
  new <- chunk_data(12L)
  folds <- rep(1:3, 12L)
  for (basis in c("rbf", "ns")) {
    term <- function(x, df) {
      unclass(if (basis == "rbf") rbf(x, df) else splines::ns(x, df))
    }
    table <- compare_orders(
      y ~ x + z, data, c(0, 1, 4), folds, new,
      weights = w, basis = basis
    )
    peers <- list(
      lm(y ~ z, data[-4L, ], weights = w),
      lm(y ~ z + term(x, 1), data, weights = w),
      lm(y ~ z + term(x, 4), data, weights = w)
    )
    expect_identical(table$order, c(0L, 1L, 4L))
    expect_equal(table$BIC, vapply(peers, BIC, 0))
    expect_equal(table$loo, vapply(peers, function(peer) {
      sum(rstandard(peer, type = "predictive")^2) / sum(weights(peer))
    }, 0))

    fit <- best_fit(table, order = 4)
    expect_equal(fitted(fit), fitted(peers[[3L]]))
    expect_equal(fitted(update(fit)), fitted(fit))
    expect_equal(table$kfold[3L], cross_validate(fit, folds)$mse)
    expect_equal(
      table$holdout[3L], weighted.mean((new$y - predict(fit, new))^2, new$w)
    )
  }
})

test_that("orders are never compared on rows or weights that differ", {
  withr::local_seed(1L)
  orders <- function(...) compare_orders(dist ~ speed, cars, basis = "rbf", ...)
  expect_likelm_error(orders(subset = sample(50L, 30L)), "different rows")
  expect_likelm_error(orders(weights = runif(50L)), "`weights` changed")
  expect_likelm_error(
    compare_orders(y ~ factor(k), chunk_data(), basis = "ns"), "factor\\(k\\)"
  )
})

test_that("best_fit() gives the fit of any order that was compared", {
  table <- compare_orders(dist ~ speed, cars, c(0, 2, 3))
  expect_equal(
    fitted(best_fit(table, order = 2)), fitted(lm(dist ~ poly(speed, 2), cars))
  )
  expect_equal(unname(coef(best_fit(table, order = 0))), mean(cars$dist))
  expect_likelm_error(best_fit(table, order = 1), "0, 2 and 3")
  expect_likelm_error(best_fit(table, "AIC", order = 2), "not both")
  expect_likelm_error(best_fit(table, 2), "`order = 2`")
  models <- compare_models(likelm(y ~ x, d5))
  expect_likelm_error(best_fit(models, order = 1), "compare_orders")
})

test_that("absorbed groups are refused by name", {
  expect_likelm_error(
    compare_orders(weight ~ Time | Chick, ChickWeight), "For an effect for each"
  )
})
