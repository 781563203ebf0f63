test_that("one SD for each of two groups is Welch's test", {
  fit <- likelm(extra ~ group, sleep, noise = ~group)
  welch <- t.test(extra ~ group, sleep)
  expect_equal(coef(summary(fit))[2L, 4L], welch$p.value)
  expect_equal(unname(confint(fit)[2L, ]), -rev(c(welch$conf.int)))
  expect_equal(anova(fit)$Den.Df, welch$parameter[["df"]])
  expect_equal(anova(fit)$`Pr(>F)`, 0.0793941, tolerance = 1e-6)
})

test_that("errors and degrees of freedom are those of the n by n formulas", {
  skip_if_not_installed("numDeriv")
  for_each_noise(function(fit, covariance, x, d) {
    at <- noise_coef(fit, "unbiased")[, 1L]
    plain <- function(p) solve(crossprod(x, solve(covariance(p), x)))
    inverse <- solve(covariance(at))
    gain <- inverse %*% x %*% plain(at)
    projection <- inverse - gain %*% crossprod(x, inverse)
    slopes <- matrix_slopes(covariance, at)
    parts <- lapply(slopes, `%*%`, projection)
    own <- sapply(parts, function(a) sapply(parts, function(b) sum(a * t(b))))
    doubt <- solve(own / 2)

    expected <- plain(at)
    for (i in seq_along(at)) {
      for (j in seq_along(at)) {
        middle <- parts[[i]] %*% slopes[[j]]
        expected <- expected +
          2 * doubt[i, j] * crossprod(gain, middle %*% gain)
      }
    }
    expect_equal(unname(vcov(fit)), expected, tolerance = 1e-7)
    expect_equal(
      unname(vcov(fit, variance = "ml")), plain(noise_coef(fit)[, 1L]),
      tolerance = 1e-7
    )

    gradient <- numDeriv::jacobian(function(p) diag(plain(p)), at)
    df <- 2 * diag(plain(at))^2 / rowSums(gradient %*% doubt * gradient)
    reach <- qt(0.975, df) * sqrt(diag(expected))
    expect_equal(
      unname(confint(fit)[, 2L] - coef(fit)), reach,
      tolerance = 1e-7
    )
    origin <- transform(d[1L, ], x = 0, z = 0)
    expect_equal(
      unname(predict(fit, origin, interval = "confidence")[1L, -1L]),
      unname(confint(fit)[1L, ])
    )
  })
})

test_that("the variance of a new row is that of the noise there", {
  for_each_noise(function(fit, covariance, x, d) {
    variances <- diag(covariance(noise_coef(fit)[, 1L]))
    found <- predictive_variance(fit, d, weights = d$w)
    expect_equal(found$noise, variances)
    expect_equal(found$parameter, rowSums(x %*% vcov(fit, variance = "ml") * x))
    expect_equal(
      c(predictive_density(fit, d, 5, weights = d$w)),
      unname(dnorm(5, fitted(fit), sqrt(variances)))
    )
  })
})

# How often 95% intervals hold the slope, a mean and a new response.
coverage <- function(x, noise, draw, new_x, new_sd, trials = 2000L) {
  set.seed(2)
  new <- data.frame(x = new_x)
  holds <- function(limits, value) limits[1L] < value && value < limits[2L]
  rowMeans(replicate(trials, {
    fit <- likelm(y ~ x, data.frame(x, y = 1 + x + draw()), noise = noise)
    c(
      holds(confint(fit)[2L, ], 1),
      holds(predict(fit, new, interval = "confidence")[-1L], 1 + new_x),
      diff(pnorm(
        predict(fit, new, interval = "prediction")[-1L], 1 + new_x, new_sd
      ))
    )
  }))
}

test_that("intervals cover 93 to 97%", {
  skip_on_cran()
  found <- c(
    coverage(1:20, ~ log(x), function() rnorm(20L, sd = 1:20), 15, 15),
    coverage(
      1:98, ~ ar(x), function() c(arima.sim(list(ar = 0.8), 98L)), 80, 1 / 0.6
    )
  )
  expect_gte(min(found), 0.93)
  expect_lte(max(found), 0.97)
})
