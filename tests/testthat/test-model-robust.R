test_that("`vcov` gives sandwich's covariances, at the fit or later", {
  skip_if_not_installed("sandwich")
  peer <- lm(mpg ~ wt + hp, mtcars, weights = drat)
  plain <- likelm(mpg ~ wt + hp, mtcars, weights = drat)
  for (type in list("HC0", "HC1", "HC2", "HC3", ~carb)) {
    expected <- if (is.character(type)) {
      sandwich::vcovHC(peer, type)
    } else {
      sandwich::vcovCL(peer, type, "HC1")
    }
    fit <- update(plain, vcov = type)
    expect_equal(vcov(fit), expected)
    expect_equal(vcov(plain, vcov = type), expected)
    expect_equal(vcov(reloaded(fit)), expected)
    expect_equal(confint(plain, vcov = type), confint(fit))
    expect_equal(coef(summary(plain, vcov = type)), coef(summary(fit)))
  }
})

test_that("intervals from G clusters have G - 1 degrees of freedom", {
  fit <- likelm(mpg ~ wt, mtcars, vcov = ~carb)
  reach <- qt(0.975, 5) * sqrt(diag(vcov(fit)))
  expect_equal(confint(fit)[, 2L], coef(fit) + reach)
  expect_equal(
    unname(predict(fit, data.frame(wt = 0), interval = "confidence")[1L, -1L]),
    unname(confint(fit)[1L, ])
  )
  expect_output(print(summary(fit)), "clustered by carb, on 5 degrees")
  expect_equal(rstandard(fit), rstandard(lm(mpg ~ wt, mtcars)))
})

test_that("a row with no cluster is incomplete", {
  d <- mtcars
  d$carb[3L] <- NA
  expect_equal(
    vcov(likelm(mpg ~ wt, d, vcov = ~carb)),
    vcov(likelm(mpg ~ wt, d[-3L, ], vcov = ~carb))
  )
  expect_likelm_error(vcov(likelm(mpg ~ wt, d), vcov = ~carb), "carb")
})

test_that("what is fitted exactly in each cluster has no standard error", {
  fit <- likelm(extra ~ group, sleep, vcov = ~group)
  expect_true(all(is.na(coef(summary(fit))[, -1L])))
  expect_true(all(is.na(confint(fit))))
})
