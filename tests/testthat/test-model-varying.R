test_that("the maxima of well-known data sets are found", {
  fit <- likelm(dist ~ speed, cars, noise = ~ log(speed))
  expect_equal(unname(coef(fit)), c(-10.382366, 3.439279), tolerance = 1e-7)
  expect_equal(c(logLik(fit)), -202.61854, tolerance = 1e-7)
  expect_equal(noise_coef(fit)[2L, 1L], 0.858055, tolerance = 1e-6)
  expect_equal(AIC(fit), 2 * (4 + 202.61854), tolerance = 1e-7)

  fit <- olympic_line(noise = ~year)
  expect_lt(relative_error(coef(fit), c(31.583352, -0.010876897)), 1e-7)
  expect_equal(c(logLik(fit)), 11.777769, tolerance = 1e-7)

  fit <- likelm(level ~ year, lake, noise = ~ ar(year, order = 2))
  expect_equal(coef(fit)[["year"]], -0.0215681, tolerance = 1e-5)
  expect_equal(c(logLik(fit)), -101.19827, tolerance = 1e-7)
  expect_equal(
    unname(noise_coef(fit)[-1L, 1L]), c(1.00482, -0.29130),
    tolerance = 1e-5
  )
})

test_that("`noise = ~ 1` is the plain fit", {
  expect_identical(vcov(olympic_line(noise = ~1)), vcov(olympic_line()))
  expect_s3_class(olympic_line(noise = ~1), "lm")
})

test_that("the fit is the maximum of the n by n likelihood", {
  skip_if_not_installed("numDeriv")
  for_each_noise(function(fit, covariance, x, d) {
    loglik <- function(p) {
      log_gaussian(drop(d$y - x %*% p[1:3]), covariance(p[-(1:3)]))
    }
    at <- c(coef(fit), noise_coef(fit)[, 1L])
    expect_equal(c(logLik(fit)), loglik(at), tolerance = 1e-11)
    expect_identical(attr(logLik(fit), "df") + 0, length(at) + 0)
    expect_lt(max(abs(numDeriv::grad(loglik, at))), 1e-5)
    expect_equal(unname(fitted(fit)), drop(x %*% coef(fit)))
  })
})

test_that("ML and REML estimates are those of gls()", {
  skip_if_not_installed("nlme")
  for (seed in 1:5) {
    d <- noisy_panel(seed)
    fit <- likelm(y ~ x + z, d, noise = ~ x + ar(step, by = g))
    for (method in c("ML", "REML")) {
      peer <- nlme::gls(
        y ~ x + z, d, nlme::corAR1(form = ~ step | g), nlme::varExp(form = ~x),
        method = method
      )
      ours <- noise_coef(fit, if (method == "ML") "ml" else "unbiased")[, 1L]
      theirs <- lapply(peer$modelStruct, coef, unconstrained = FALSE)
      expect_equal(
        unname(ours),
        unname(c(log(peer$sigma), theirs$varStruct, theirs$corStruct)),
        tolerance = 1e-4
      )
      expect_equal(
        c(logLik(fit, REML = method == "REML")), c(logLik(peer)),
        tolerance = 1e-8
      )
    }
  }
})

test_that("a series has arima()'s likelihood, with gaps too", {
  for (order in 1:4) {
    set.seed(order)
    d <- data.frame(t = 1:150, x = rnorm(150L))
    d$y <- d$x + c(arima.sim(list(ar = c(-0.5, 0.2)), 150L))
    if (order == 1L) d$y[c(7L, 8L, 40L, 99L)] <- NA
    fit <- likelm(y ~ x, d, noise = ~ ar(t, order))
    peer <- arima(d$y, c(order, 0L, 0L), xreg = d$x, method = "ML")
    expect_equal(c(logLik(fit)), peer$loglik, tolerance = 1e-7)
    expect_equal(
      unname(c(noise_coef(fit)[-1L, 1L], coef(fit))), unname(coef(peer)),
      tolerance = 1e-3
    )
  }
})

test_that("uneven times decay continuously, in any unit", {
  skip_if_not_installed("nlme")
  d <- noisy_panel()
  d$t <- d$day + runif(60L, 0, 0.5)
  fit <- likelm(y ~ x, d, noise = ~ ar(t, by = g))
  peer <- nlme::gls(y ~ x, d, nlme::corCAR1(form = ~ t | g), method = "ML")
  expect_equal(c(logLik(fit)), c(logLik(peer)), tolerance = 1e-8)
  d$t <- as.POSIXct("2020-01-01", "UTC") + 86400 * d$t
  expect_equal(vcov(likelm(y ~ x, d, noise = ~ ar(t, by = g))), vcov(fit))
})

test_that("answers do not depend on the rows' order or on units", {
  d <- noisy_panel()
  tests <- function(d, noise) {
    summary(
      likelm(y ~ x + z, d, weights = w, noise = noise)
    )$coefficients[, 3:4]
  }
  for (noise in lapply(dense_noises(d), `[[`, 1L)) {
    expected <- tests(d, noise)
    expect_equal(tests(d[sample(60L), ], noise), expected, tolerance = 1e-7)
    for (unit in c(1e-30, 1e30)) {
      scaled <- transform(d, y = y * unit, x = x / unit, w = w * 1e6)
      expect_equal(tests(scaled, noise), expected, tolerance = 1e-7)
    }
  }
  far <- transform(d, x = x + 1e6, y = y + 1e6)
  expect_equal(tests(far, ~x)[-1L, ], tests(d, ~x)[-1L, ], tolerance = 1e-7)
})

test_that("rows that are left out have no effect", {
  d <- noisy_panel()
  noise <- ~ proportional(x) + z + ar(day, by = g)
  expected <- likelm(y ~ x, d[-(1:4), ], weights = w, noise = noise)
  d$z[1L] <- d$day[2L] <- NA
  d$w[3L] <- 0
  fit <- likelm(y ~ x, d, -4L, w, na.exclude, noise = noise)
  expect_equal(confint(fit), confint(expected))
  expect_equal(c(logLik(fit)), c(logLik(expected)))
  expect_equal(
    residuals(fit, "whitened")[-(1:3)], residuals(expected, "whitened")
  )
  expect_equal(
    predict(fit, interval = "prediction")[-(1:3), ],
    predict(expected, interval = "prediction")
  )
})

test_that("aliased columns, offsets and an empty mean are taken", {
  d <- transform(noisy_panel(), twice = 2 * x)
  expected <- confint(likelm(y ~ x, d, noise = ~x))
  fit <- likelm(y ~ x + twice, d, noise = ~ x + twice)
  expect_equal(confint(fit)[1:2, ], expected)
  fit <- likelm(y + z ~ x + offset(z), d, noise = ~x)
  expect_equal(confint(fit), expected)
  expect_equal(
    unname(noise_coef(likelm(y ~ 0, d, noise = ~ 0 + g))[, 1L]),
    log(c(tapply(d$y^2, d$g, mean), use.names = FALSE)) / 2
  )
})

test_that("a saved fit keeps its noise", {
  for_each_noise(function(fit, covariance, x, d) {
    loaded <- reloaded(fit)
    expect_equal(confint(loaded), confint(fit))
    expect_equal(loglik_hessian(loaded), loglik_hessian(fit))
    expect_equal(
      predict(loaded, d, interval = "prediction", weights = 2),
      predict(fit, d, interval = "prediction", weights = 2)
    )
  })
})

test_that("what needs independent or constant noise is refused", {
  fit <- likelm(level ~ year, lake, noise = ~ ar(year))
  expect_likelm_error(cross_validate(fit), "not independent")
  expect_likelm_error(cooks.distance(fit), "not independent")
  expect_likelm_error(profile(fit), "only for constant noise")
  expect_likelm_error(update(fit, sigma = 1), "just one")
  expect_likelm_error(summary(fit, vcov = "HC1"), "just one")
  expect_likelm_error(
    likelm_chunks(level ~ year, list(lake), noise = ~year), "noise"
  )
})

test_that("leaving a row out keeps the fitted SDs", {
  fit <- likelm(dist ~ speed, cars, noise = ~ log(speed))
  power <- noise_coef(fit)[2L, 1L]
  peer <- lm(dist ~ speed, cars, weights = speed^(-2 * power))
  expect_equal(hatvalues(fit), hatvalues(peer))
  expect_equal(rstandard(fit), rstandard(peer))
  expect_equal(dfbetas(fit), dfbetas(peer))
})

test_that("no new rows give an empty table, and `$coef` gives the table", {
  fit <- likelm(dist ~ speed, cars, noise = ~speed)
  expect_identical(
    dim(predict(fit, cars[0L, ], interval = "prediction")), c(0L, 3L)
  )
  expect_identical(summary(fit)$coef, coef(summary(fit)))
})
