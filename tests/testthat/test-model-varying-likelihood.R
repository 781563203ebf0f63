test_that("the likelihood and its derivatives are right away from the fit", {
  skip_if_not_installed("numDeriv")
  for_each_noise(function(fit, covariance, x, d) {
    loglik <- function(p) {
      log_gaussian(drop(d$y - x %*% p[1:3]), covariance(p[-(1:3)]))
    }
    coef <- coef(fit) + c(0.3, -0.1, 0.2)
    noise <- 0.8 * noise_coef(fit)[, 1L] + 0.05
    at <- c(coef, noise)
    ours <- function(f) unname(f(fit, coef, noise = noise))
    expect_equal(ours(loglik_at), loglik(at), tolerance = 1e-11)
    expect_equal(
      ours(loglik_gradient), numDeriv::grad(loglik, at),
      tolerance = 1e-7
    )
    expect_equal(
      ours(loglik_hessian), numDeriv::hessian(loglik, at),
      tolerance = 1e-6
    )
    expect_named(loglik_gradient(fit), names(at))
  })
})

test_that("the Hessian is right where the last block of rows is short", {
  skip_if_not_installed("numDeriv")
  set.seed(1)
  d <- data.frame(x = runif(300L, 0, 9))
  d$y <- d$x + rnorm(300L, sd = sqrt(1 + d$x^2 / 4))
  loglik <- function(p) {
    sd <- sqrt(exp(2 * p[3L]) + exp(2 * p[4L]) * d$x^2)
    sum(dnorm(d$y, p[1L] + p[2L] * d$x, sd, log = TRUE))
  }
  fit <- likelm(y ~ x, d, noise = ~ proportional(x))
  at <- c(coef(fit), noise_coef(fit)[, 1L])
  expect_equal(
    unname(loglik_hessian(fit)), numDeriv::hessian(loglik, at),
    tolerance = 1e-6
  )
})

test_that("the information is that of the n by n formula", {
  skip_if_not_installed("numDeriv")
  for_each_noise(function(fit, covariance, x, d) {
    at <- noise_coef(fit)[, 1L]
    inverse <- solve(covariance(at))
    parts <- lapply(matrix_slopes(covariance, at), `%*%`, inverse)
    expected <- diag(0, 3L + length(at))
    expected[1:3, 1:3] <- crossprod(x, inverse %*% x)
    own <- sapply(parts, function(a) sapply(parts, function(b) sum(a * t(b))))
    expected[-(1:3), -(1:3)] <- own / 2
    expect_equal(unname(fisher_information(fit)), expected, tolerance = 1e-7)
    expect_equal(
      unname(noise_coef(fit)[, 2L]), sqrt(diag(solve(own / 2))),
      tolerance = 1e-7
    )
  })
})

test_that("noise parameters are checked", {
  fit <- likelm(level ~ year, lake, noise = ~ ar(year))
  expect_likelm_error(loglik_at(fit, noise = c(0, 1.2)), "stationary")
  expect_likelm_error(loglik_at(fit, noise = 0), "`noise`")
  expect_likelm_error(loglik_at(olympic_line(), noise = 0), "constant noise")
})
