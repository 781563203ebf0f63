test_that("the refits are least squares on what simulate() draws", {
  set.seed(1)
  # More refits than one batch holds, and a last batch that is not full.
  data <- data.frame(x = runif(300), g = gl(3, 100), w = c(0, rexp(299)))
  data <- transform(data, y = x + rnorm(300), z = 2 * x, o = sin(x))
  fit <- likelm(y ~ x * g + z + offset(o), data, weights = w)
  truth <- c(1, 2, 3, 4, NA, 5, 6)
  found <- withr::with_seed(2, sampling_distribution(fit, 120, truth, 0.5))

  data <- data[-1, ]
  y <- as.matrix(simulate(fit, 120, seed = 2, coef = truth, sigma = 0.5))[-1, ]
  peer <- lm(y - o ~ x * g, data[names(data) != "y"], weights = w)
  expect_equal(found$coef, t(coef(peer)), ignore_attr = TRUE, tolerance = 1e-11)
  variance <- unname(colSums(data$w * resid(peer)^2)) / 299
  expect_equal(found$variance, variance, tolerance = 1e-11)
  expect_equal(found$covariance, cov(t(coef(peer))))
  all <- unname(cbind(t(coef(peer)), variance))
  expect_equal(found$summary$mean, colMeans(all))
  expect_equal(found$summary$sd, apply(all, 2, sd))
  expect_equal(found$covariance_theory, 0.25 * solve(crossprod(qr.R(peer$qr))))
})

test_that("coefficients are unbiased, and the ML variance low by (n - p) / n", {
  set.seed(1)
  data <- data.frame(x = runif(10, -5, 5), y = rnorm(10))
  fit <- likelm(y ~ poly(x, 3, raw = TRUE), data)
  found <- sampling_distribution(fit, 4e4, coef = c(0, 1, -1, 5), sigma = 32)
  summary <- found$summary
  expect_equal(summary$truth, c(0, 1, -1, 5, 1024))
  expect_equal(summary$mean_theory, c(0, 1, -1, 5, 1024 * 6 / 10))
  misses <- (summary$mean - summary$mean_theory) / summary$sd_theory
  expect_lt(max(abs(misses)), 4 / sqrt(4e4))
  expect_lt(max(abs(summary$sd / summary$sd_theory - 1)), 0.02)
})

test_that("raw order 8 in the year refits as well as any basis", {
  variances <- lapply(c(TRUE, FALSE), function(raw) {
    fit <- likelm(time ~ poly(year, 8, raw = raw), olympic100m)
    withr::with_seed(1, sampling_distribution(fit, 20, sigma = 1)$variance)
  })
  noise <- withr::with_seed(1, matrix(rnorm(27 * 20), 27))
  expected <- colMeans(resid(lm(noise ~ poly(olympic100m$year, 8)))^2)
  expect_equal(variances, list(expected, expected), tolerance = 1e-12)
})

test_that("the default truth is the ML estimate, and the print says so", {
  set.seed(1)
  found <- sampling_distribution(likelm(y ~ x, d5), 2000)
  expect_equal(found$summary$truth, c(0.6, 0.8, 0.72))
  expect_output(print(found), "2,000 refits of 5 rows")
  expect_output(print(found), "(n - p) / n = 0.6.", fixed = TRUE)
  expect_output(print(found), "In theory:\n.*0.792 +-0.216")
})

test_that("a fit with no residual freedom needs a sigma, and refits exactly", {
  exact <- suppressWarnings(likelm(y ~ x, d5[1:2, ]))
  expect_likelm_error(sampling_distribution(exact), "Give `sigma`")
  expect_identical(
    sampling_distribution(exact, 3, sigma = 1)$variance, numeric(3)
  )
  expect_likelm_error(sampling_distribution(exact, 1), "at least 2")
})

test_that("95% intervals cover 95% at n = 8", {
  set.seed(1)
  data <- data.frame(x = c(1, 2, 3, 5, 8, 9, 12, 13))
  new <- data.frame(x = 15)
  covered <- replicate(1500, {
    data$y <- 1 + 2 * data$x + rnorm(8, sd = 3)
    fit <- likelm(y ~ x, data)
    limits <- rbind(
      confint(fit, c("(Intercept)", "x", "sigma")),
      predict(fit, new, interval = "confidence")[, -1],
      predict(fit, new, interval = "prediction")[, -1],
      confint(likelm(y ~ x, data, sigma = 3), "x")
    )
    truth <- c(1, 2, 3, 31, rnorm(1, 31, 3), 2)
    limits[, 1] <= truth & truth <= limits[, 2]
  })
  # Normal quantiles would cover 90%, and with the ML variance 86%.
  expect_lt(max(abs(rowMeans(covered) - 0.95)), 3 * sqrt(0.95 * 0.05 / 1500))
})

test_that("the mean varies more at both ends than at the centre", {
  set.seed(1)
  data <- data.frame(x = runif(50, -5, 5))
  data$y <- with(data, 5 * x^3 - x^2 + x + rnorm(50, sd = 32))
  new <- data.frame(x = c(-5, 0, 5))
  for (order in c(1, 3, 6)) {
    fit <- likelm(y ~ poly(x, order, raw = TRUE), data)
    refits <- sampling_distribution(fit, 2e4)$coef
    simulated <- apply(refits %*% t(outer(new$x, 0:order, "^")), 2, var)
    variance <- predictive_variance(fit, new)$parameter
    expect_lt(max(abs(simulated / variance - 1)), 4 * sqrt(2 / 2e4))
    expect_gt(min(variance[-2]), 2 * variance[2])
  }
})

test_that("a known sigma gives z intervals and a chi-square test of fit", {
  data <- data.frame(x = 1:4, y = c(2, 3.9, 6.1, 7.9))
  fit <- likelm(y ~ x, data, sigma = 0.1)
  error <- 0.1 / sqrt(5)
  expect_equal(summary(fit)$coefficients["x", "Std. Error"], error)
  expect_equal(c(confint(fit, "x")), 1.99 + qnorm(c(0.025, 0.975)) * error)
  peer <- lm(y ~ x, data)
  chisq <- deviance(peer) / 0.01
  expect_equal(
    summary(fit)$chisq, c(value = chisq, df = 2, p.value = exp(-chisq / 2))
  )
  expect_equal(AIC(fit), 4 - 2 * sum(dnorm(resid(peer), sd = 0.1, log = TRUE)))
  expect_equal(sampling_distribution(fit, 2)$summary$sd_theory[2], error)
})

test_that("the exact interval for sigma is the Olympic data's", {
  limits <- confint(likelm(time ~ year, olympic100m), "sigma")
  expect_equal(c(limits), c(0.182804, 0.321762), tolerance = 2e-6)
})
