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
    ignore_attr = "names"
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

test_that("intervals and ellipses use t and F, unless sigma is known", {
  fits <- fits_of_each_kind(y ~ x, d5)
  limits <- function(fit) {
    utils::capture.output(found <- car::Confint(fit, vcov. = vcov(fit)))
    found[, -1L]
  }
  ellipse <- function(fit) car::confidenceEllipse(fit, draw = FALSE)
  for (fit in fits) expect_equal(limits(fit), confint(fit))
  expected <- ellipse(lm(y ~ x, d5))
  expect_equal(ellipse(fits$lm), expected)
  expect_equal(ellipse(fits$chunks), expected)
  radius <- function(x) sweep(x, 2L, c(0.6, 0.8))
  expect_equal(
    radius(ellipse(fits$known)),
    radius(expected) * sqrt(qchisq(0.95, 2) / (2 * qf(0.95, 2, 3)))
  )
  expect_as_lm(format_1_fits(), limits)
  expect_as_lm(format_1_fits(), ellipse)
})

test_that("another covariance is used by S() and Predict(), or refused", {
  fits <- full_fits()
  expect_as_lm(fits, function(fit) car::S(fit, vcov. = car::hccm)$coefficients)
  expect_as_lm(fits, function(fit) {
    car::Predict(fit, plants[1:3, ], se.fit = TRUE, vcov. = car::hccm)
  })
  others <- c(fits_of_each_kind(y ~ x, d5)[-1L], format_1_fits()["ours"])
  for (fit in others) {
    expect_likelm_error(car::S(fit, vcov. = vcov(fit)), "`vcov.`")
  }
})

test_that("Boot() resamples the rows that the fit used", {
  skip_if_not_installed("boot")
  draws <- function(fit, method = "case") {
    withr::with_seed(1L, car::Boot(fit, R = 9L, method = method)$t)
  }
  withr::local_environment(list(.carEnv = car::.carEnv), name = "car_env")
  used <- na.omit(plants[plants$z > 0.2, ])
  expected <- do.call(lm, list(y ~ log(x), used, weights = quote(w)))
  fit <- likelm(y ~ log(x), plants, z > 0.2, w)
  for (fit in list(fit, reloaded(fit), update(fit, sigma = 1))) {
    expect_equal(draws(fit), draws(expected))
    expect_equal(draws(fit, "residual"), draws(expected, "residual"))
  }
  expect_likelm_error(
    draws(likelm(y ~ poly(z, 2), plants, z > 0.2)), "rows that it left out"
  )
})
