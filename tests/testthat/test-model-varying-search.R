test_that("a likelihood with no maximum is an error that names the term", {
  d <- noisy_panel()
  d$lone <- c("a", rep("b", 59L))
  expect_likelm_error(likelm(y ~ x, d, noise = ~ z + lone), "`lone`.*one row")

  d$pair <- rep(c("a", "b"), c(2L, 58L))
  expect_likelm_error(likelm(y ~ x * pair, d, noise = ~pair), "`pair`.*to 0")

  d$y[d$g == 2] <- 5
  expect_likelm_error(likelm(y ~ g, d, noise = ~ z + g), "`g`.*to 0")

  shrinking <- data.frame(x = 1:40, y = (-1)^(1:40) / (1:40))
  expect_likelm_error(
    likelm(y ~ 1, shrinking, noise = ~ proportional(x)), "`proportional\\(x\\)`"
  )
  shrinking$y <- (-1)^(1:40)
  expect_likelm_error(likelm(y ~ 0, shrinking, noise = ~ ar(x)), "`ar\\(x\\)`")
  expect_likelm_error(likelm(2 * x ~ x, shrinking, noise = ~x), "exact")
})

test_that("SDs that differ by many powers of ten are found", {
  set.seed(3)
  d <- data.frame(x = rnorm(90L), g = gl(3L, 30L))
  d$y <- d$x + rnorm(90L) * c(1e-4, 1, 1e3)[d$g]
  fit <- likelm(y ~ x, d, noise = ~ 0 + g)
  sds <- sqrt(c(tapply(residuals(fit)^2, d$g, mean)))
  expect_lt(relative_error(exp(noise_coef(fit)[, 1L]), sds), 1e-6)
  peer <- lm(y ~ x, d, weights = sds[g]^-2)
  expect_lt(max(abs(coef(fit) - coef(peer)) / sqrt(diag(vcov(peer)))), 1e-5)
})

test_that("a random walk is a series whose correlation is nearly 1", {
  set.seed(4)
  d <- data.frame(t = 1:2000, y = cumsum(rnorm(2000L)))
  fit <- likelm(y ~ 1, d, noise = ~ ar(t))
  peer <- arima(d$y, c(1L, 0L, 0L), method = "ML")
  expect_gte(c(logLik(fit)), peer$loglik - 1e-6)
})

test_that("a part of proportional() at 0 is refused in any order of rows", {
  set.seed(5)
  for (i in 1:20) {
    rows <- Formaldehyde[sample(6L), ]
    expect_likelm_error(
      likelm(optden ~ carb, rows, noise = ~ proportional(carb)), "two parts"
    )
    rows <- trees[sample(31L), ]
    expect_likelm_error(
      likelm(Volume ~ Girth, rows, noise = ~ proportional(Girth)), "two parts"
    )
  }
})

test_that("the maximum is kept when only REML's correlation heads to 1", {
  d <- data.frame(y = log(c(airmiles)), t = 1:24)
  expect_warning(
    fit <- likelm(y ~ t, d, noise = ~ ar(t)),
    class = "likelm_not_stationary"
  )
  peer <- arima(d$y, c(1L, 0L, 0L), xreg = d$t, method = "ML")
  expect_equal(c(logLik(fit)), peer$loglik, tolerance = 1e-6)
  expect_gt(vcov(fit)[2L, 2L], vcov(peer)[3L, 3L])
})

test_that("a negative correlation is found when most rows are missing", {
  for (seed in 1:6) {
    set.seed(seed)
    d <- data.frame(y = c(arima.sim(list(ar = -0.7), 300L)), t = 1:300)
    d$y[sample(300L, 170L)] <- NA
    peer <- arima(d$y, c(1L, 0L, 0L), init = c(-0.7, 0))
    fit <- likelm(y ~ 1, d, noise = ~ ar(t))
    expect_equal(c(logLik(fit)), peer$loglik, tolerance = 1e-6)
  }
})
