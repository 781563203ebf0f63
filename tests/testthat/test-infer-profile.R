test_that("a coefficient's profile is the likelihood of refits that hold it", {
  formula <- mpg ~ wt + hp
  profile <- profile(likelm(formula, mtcars, weights = carb), points = 3)$wt
  refits <- vapply(profile$value, function(b) {
    c(logLik(lm(mpg ~ hp + offset(b * wt), mtcars, weights = carb)))
  }, 0)
  expect_equal(profile$logLik, refits, tolerance = 1e-12)
  peer <- lm(formula, mtcars, weights = carb)
  expect_equal(profile$z, sign(-3:3) * sqrt(2 * abs(c(logLik(peer)) - refits)))
  expect_equal(range(profile$value), c(confint(peer, "wt", 0.99)))
})

test_that("sigma's profile is the likelihood at the ML coefficients", {
  profile <- profile(likelm(y ~ x, d5), "sigma", points = 4)$sigma
  misses <- d5$y - 0.6 - 0.8 * d5$x
  expected <- colSums(outer(misses, profile$value, dnorm, x = 0, log = TRUE))
  expect_equal(profile$logLik, expected)
  expect_equal(profile$value[5], sqrt(0.72))
})

test_that("sigma's profile has both sides, however biased its maximum", {
  fit <- likelm(time ~ poly(year, 16), olympic100m)
  expect_gt(confint(fit, "sigma", 0.99)[1], sigma(fit, "ml"))
  profile <- profile(fit, "sigma")$sigma
  expect_false(is.unsorted(profile$value))
  expect_equal(profile$z[1], qnorm(0.005))
})

test_that("with a known sigma the profiles are parabolas", {
  profiles <- profile(likelm(y ~ x, d5, sigma = 2))
  expect_named(profiles, c("(Intercept)", "x"))
  expect_equal(profiles$x$z, (profiles$x$value - 0.8) / (2 / sqrt(10)))
  expect_equal(confint(profiles, method = "chisq"), confint(profiles))
})

test_that("intervals are exact, or else end at the chi-square cutoff", {
  profiles <- profile(likelm(y ~ x, d5))
  peer <- lm(y ~ x, d5)
  exact <- rbind(confint(peer), sigma = sqrt(3.6 / qchisq(c(0.975, 0.025), 3)))
  expect_equal(confint(profiles), exact)
  expect_output(print(profiles), "x +0.8000 +-0.3024 +1.902")

  limits <- confint(profiles, c("sigma", "x"), 0.9, "chisq")
  cutoff <- c(logLik(peer)) - qchisq(0.9, 1) / 2
  for (end in 1:2) {
    held <- lm(y ~ offset(limits["x", end] * x), d5)
    expect_equal(c(logLik(held)), cutoff)
    sd <- limits["sigma", end]
    expect_equal(sum(dnorm(resid(peer), sd = sd, log = TRUE)), cutoff)
  }
  expect_true(all(limits[, 1] < limits[, 2]))
})

test_that("a predictor called sigma is not the noise", {
  profiles <- profile(likelm(y ~ sigma, data.frame(sigma = d5$x, y = d5$y)))
  expect_equal(
    unname(confint(profiles)), unname(confint(profile(likelm(y ~ x, d5))))
  )
})

test_that("only what is estimated has a profile", {
  fit <- likelm(y ~ x + I(2 * x), d5)
  expect_named(profile(fit), c("(Intercept)", "x", "sigma"))
  expect_likelm_error(profile(fit, 3), "that the fit estimates: `\\(Int")
  expect_likelm_error(profile(fit, "z"), "`which` must")
  exact <- suppressWarnings(likelm(I(2 * x) ~ x, d5))
  expect_likelm_error(profile(exact), "no maximum")
})
