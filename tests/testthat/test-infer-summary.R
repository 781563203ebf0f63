test_that("a summary has summary.lm()'s values", {
  fields <- c(
    "coefficients", "aliased", "sigma", "df", "r.squared", "adj.r.squared",
    "fstatistic", "cov.unscaled", "residuals", "correlation"
  )
  formulas <- c(
    Ozone ~ Wind * factor(Month), Ozone ~ Wind + I(2 * Wind) + Temp,
    Ozone ~ 0 + Wind, Ozone ~ 1
  )
  for (formula in formulas) {
    ours <- summary(likelm(formula, airquality, weights = Day), TRUE)
    theirs <- summary(lm(formula, airquality, weights = Day), TRUE)
    expect_equal(ours[fields], theirs[fields])
  }
})

test_that("R squared is centred whenever the columns span a constant", {
  spanning <- summary(likelm(y ~ 0 + x + one, cbind(d5, one = 1)))
  expect_equal(spanning$r.squared, 0.64)
  expect_equal(spanning$fstatistic, summary(lm(y ~ x, d5))$fstatistic)
  through_zero <- summary(likelm(y ~ 0 + x, d5))
  expect_equal(round(through_zero$r.squared, 6), 0.928595)
  expect_output(print(through_zero), "R-squared (uncentred)", fixed = TRUE)
})

test_that("a constant response has no R squared", {
  fit <- suppressWarnings(likelm(y ~ x, transform(d5, y = 3)))
  expect_identical(summary(fit)$r.squared, NA_real_)
})

test_that("a known sigma gives z tests and a test of fit", {
  found <- summary(likelm(y ~ x, d5, sigma = 2))
  z <- 0.8 / (2 / sqrt(10))
  expect_equal(coef(found)["x", "Pr(>|z|)"], 2 * pnorm(-z))
  expect_equal(unname(found$chisq), c(0.9, 3, 1 - pchisq(0.9, 3)))
})

test_that("a summary's fields are in summary.lm()'s places", {
  for (w in list(NULL, airquality$Day)) {
    ours <- summary(likelm(Ozone ~ Wind, airquality, weights = w))
    theirs <- summary(lm(Ozone ~ Wind, airquality, weights = w))
    places <- seq_along(theirs)[-(1:2)]
    expect_equal(ours[places], theirs[places])
  }
})
