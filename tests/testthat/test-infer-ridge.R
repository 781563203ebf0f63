test_that("methods at another penalty equal those of a fit made there", {
  fit <- likelm_ridge(mpg ~ wt + hp, mtcars)
  there <- likelm_ridge(mpg ~ wt + hp, mtcars, 7)
  expect_equal(coef(fit, lambda = 7), coef(there))
  expect_equal(confint(fit, "wt", lambda = 7), confint(there, "wt"))
  expect_equal(logLik(fit, lambda = 7), logLik(there))
  expect_equal(coef(summary(fit, lambda = 7)), coef(summary(there)))
  expect_equal(
    predict(fit, mtcars[1:2, ], lambda = 7, interval = "prediction"),
    predict(there, mtcars[1:2, ], interval = "prediction")
  )
})

test_that("the likelihood is that of the residuals, with the effective df", {
  fit <- likelm_ridge(y ~ x, d5, 10, standardize = FALSE)
  misses <- d5$y - 1.8 - 0.4 * d5$x
  expect_same(residuals(fit), misses)
  right <- sum(dnorm(misses, sd = sqrt(mean(misses^2)), log = TRUE))
  expect_same(AIC(fit), 2 * 2.5 - 2 * right)
})

test_that("missing rows and weights of zero are handled as by likelm()", {
  d <- rbind(d5_weighted, c(NA, 1, 1), c(6, 100, 0))
  fit <- likelm_ridge(y ~ x, d, 1, weights = w, na.action = na.exclude)
  right <- likelm_ridge(y ~ x, d5_weighted, 1, weights = w)
  expect_equal(fit$path, right$path)
  expect_same(fitted(fit), predict(right, d))
  expect_identical(nobs(fit), 5L)
})

test_that("printing says how lambda was chosen and what errors mean", {
  fit <- likelm_ridge(Employed ~ ., longley)
  expect_output(print(fit), "best of 100 by leave-one-out")
  expect_output(print(summary(fit)), "biased towards zero")
  expect_output(print(update(fit, lambda = 5:6)), "smallest value tried")
})

test_that("every method answers at the `lambda` that it is given", {
  chosen <- likelm_ridge(mpg ~ wt + hp, mtcars)
  fixed <- likelm_ridge(mpg ~ wt + hp, mtcars, 100)
  methods <- c(coef, fitted, residuals, sigma, deviance, vcov, confint, logLik)
  if (requireNamespace("broom", quietly = TRUE)) {
    methods <- c(methods, broom::tidy, broom::glance, broom::augment)
  }
  for (method in methods) {
    expect_equal(method(chosen, lambda = 100), method(fixed))
  }
  for (method in c(coef, fitted, sigma, deviance, vcov, confint, logLik)) {
    expect_likelm_error(method(chosen, lamda = 100), "`lamda`")
  }
})
