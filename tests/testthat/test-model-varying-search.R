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
