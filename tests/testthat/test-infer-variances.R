# For y ~ x on d5, RSS is 3.6, so the variances are 0.72 and 1.2.
fit <- likelm(y ~ x, d5)
six <- data.frame(x = 6)

test_that("`variance` gives what that estimate gives as `sigma`", {
  calls <- list(
    loglik_at, loglik_gradient, loglik_hessian, fisher_information, sample_coef,
    simulate, function(fit, ...) predictive_density(fit, six, 5, ...)
  )
  for (call in calls) {
    seeded <- function(...) withr::with_seed(1L, call(fit, ...))
    expect_equal(seeded(variance = "ml"), seeded(sigma = sqrt(0.72)))
    expect_equal(seeded(variance = "unbiased"), seeded(sigma = sqrt(1.2)))
    expect_likelm_error(seeded(sigma = 1, variance = "ml"), "leave `variance`")
  }
  expect_likelm_error(predict(fit, scale = 1, variance = "ml"), "`scale` sets")
})

test_that("intervals at the ML variance are normal ones", {
  reach <- qnorm(0.975) * c(-1, 1)
  found <- predict(fit, six, TRUE, interval = "prediction", variance = "ml")
  expect_equal(unname(found$se.fit^2), 0.72 * 1.1)
  expect_equal(unname(found$fit[, -1L]), 5.4 + reach * sqrt(0.72 * 2.1))
  limits <- confint(fit, c("x", "sigma"), variance = "ml")
  expect_equal(unname(limits["x", ]), 0.8 + reach * sqrt(0.072))
  expect_equal(limits["sigma", ], confint(fit, "sigma")[1L, ])
})

test_that("predict() and predictive_variance() agree for every kind of fit", {
  new <- data.frame(speed = c(3, 30))
  fits <- list(
    likelm(dist ~ speed, cars, sigma = 9), likelm_ridge(dist ~ speed, cars),
    likelm(dist ~ speed, cars, noise = ~ log(speed)),
    likelm(dist ~ speed, cars, vcov = "HC3"), likelm_bayes(dist ~ speed, cars)
  )
  for (fit in fits) {
    for (variance in c("ml", "unbiased")) {
      found <- predict(fit, new, se.fit = TRUE, variance = variance)
      expect_equal(
        unname(found$se.fit^2),
        predictive_variance(fit, new, variance)$parameter
      )
    }
  }
  for (fit in fits[2:4]) {
    found <- predict(fit, new, interval = "prediction", variance = "ml")
    expect_equal(
      unname(found[, "upr"] - found[, "fit"]),
      qnorm(0.975) * sqrt(predictive_variance(fit, new)$total)
    )
    expect_equal(
      confint(fit, variance = "ml")[, 2L] - coef(fit),
      qnorm(0.975) * sqrt(diag(vcov(fit, variance = "ml")))
    )
  }
  expect_likelm_error(loglik_at(fits[[3L]], variance = "unbiased"), "`noise`")
})

test_that("printed variances name their divisor", {
  expect_output(print(predictive_variance(fit, six)), "RSS/n\\. By default")
  expect_output(
    print(predictive_variance(fit, six, "unbiased")), "From RSS/\\(n-p\\)"
  )
  known <- likelm(y ~ x, d5, sigma = 1)
  expect_output(print(predictive_variance(known, six)), "is known")
  expect_output(print(fit), "sigma(fit, \"ml\")", fixed = TRUE)
})
