weighted_fit <- likelm(y ~ x, d5_weighted, weights = w)

log_densities <- function(coef, sigma, d = d5_weighted) {
  dnorm(d$y, coef[1] + coef[2] * d$x, sigma / sqrt(d$w), log = TRUE)
}

test_that("the log-likelihood is the sum of the rows' log densities", {
  right <- log_densities(c(1, 0.5), 2)
  expect_equal(loglik_at(weighted_fit, c(1, 0.5), 2), sum(right))
  expect_equal(
    loglik_at(weighted_fit, c(x = 0.5, `(Intercept)` = 1), 2, pointwise = TRUE),
    setNames(right, 1:5)
  )
  expect_equal(loglik_at(weighted_fit), c(logLik(lm(y ~ x, d5_weighted, , w))))
})

test_that("rows of `coef` are paired with values of `sigma`", {
  coef <- rbind(c(0, 1), c(5, -1))
  right <- function(i, sigma) sum(log_densities(coef[i, ], sigma))
  expect_equal(loglik_at(weighted_fit, coef, 2:3), mapply(right, 1:2, 2:3))
  expect_equal(loglik_at(weighted_fit, coef, 2), mapply(right, 1:2, 2))
  expect_equal(loglik_at(weighted_fit, coef[1, ], 2:3), mapply(right, 1, 2:3))
  expect_likelm_error(loglik_at(weighted_fit, coef, 1:3), "They are paired")
})

test_that("an incomplete new row is NA under every set of parameters", {
  new <- data.frame(x = c(6, NA, 8), y = 1:3, w = 2)
  got <- loglik_at(weighted_fit, rbind(0:1, 5:6), 2, new, pointwise = TRUE)
  right <- cbind(log_densities(0:1, 2, new), log_densities(5:6, 2, new))
  expect_equal(unname(got), right)
})

test_that("a row of weight 0 adds nothing", {
  fit <- likelm(y ~ x, d5, weights = c(1, 1, 0, 1, 1))
  terms <- loglik_at(fit, pointwise = TRUE)
  expect_identical(terms[[3]], 0)
  expect_equal(sum(terms), c(logLik(lm(y ~ x, d5[-3, ]))))
})

test_that("a fit's own coefficients give its maximum at raw order 8", {
  fit <- likelm(time ~ poly(year, 8, raw = TRUE), olympic100m)
  expect_equal(round(loglik_at(fit, coef(fit)), 6), 16.709764)
})

test_that("an aliased coefficient is left out, or NA", {
  fit <- likelm(y ~ x + I(2 * x), d5_weighted, weights = w)
  right <- sum(log_densities(1:2, 2))
  expect_equal(loglik_at(fit, 1:2, 2), right)
  expect_equal(loglik_at(fit, c(1, 2, NA), 2), right)
  expect_likelm_error(loglik_at(fit, 1:3), "NA for the aliased")
})

test_that("parameters that make no sense are refused", {
  at <- function(...) loglik_at(weighted_fit, ...)
  expect_likelm_error(loglik_at(lm(y ~ x, d5)), "must be a fit from likelm")
  expect_likelm_error(at("1"), "must be numeric")
  expect_likelm_error(at(1:3), "2 values, not 3")
  expect_likelm_error(at(c(1, NA)), "finite")
  expect_likelm_error(at(c(a = 1, x = 2)), "Check `a`")
  expect_likelm_error(at(sigma = c(1, 0)), "positive")
  expect_likelm_error(at(pointwise = NA), "TRUE or FALSE")
})

test_that("each set of parameters gives every row its own density", {
  fit <- likelm(y ~ x, d5)
  sigma <- c(0.5, 2)
  for (coef in list(rbind(c(0, 1)), rbind(c(0, 1), c(1, 0.5)))) {
    means <- matrix(cbind(1, d5$x) %*% t(coef), 5L, 2L)
    right <- dnorm(d5$y, means, rep(sigma, each = 5L), log = TRUE)
    found <- loglik_at(fit, coef, sigma, pointwise = TRUE)
    expect_equal(found, right, ignore_attr = TRUE)
    expect_equal(loglik_at(fit, coef, sigma, newdata = d5), colSums(right))
  }
})

test_that("the one column that solve() returns is one set of coefficients", {
  fit <- likelm(y ~ x, d5)
  expected <- c(logLik(lm(y ~ x, d5)))
  reversed <- model.matrix(fit)[, 2:1]
  for (x in list(cbind(1, d5$x), cbind(1, x = d5$x), reversed)) {
    coef <- solve(crossprod(x), crossprod(x, d5$y))
    expect_equal(loglik_at(fit, coef), expected)
    expect_equal(unname(loglik_gradient(fit, coef)), c(0, 0, 0))
  }
  expect_likelm_error(loglik_at(fit, cbind(c(x = 0.8, 0.6))), "must name")
  expect_likelm_error(loglik_at(fit, cbind(1:3)), "2 values, not 3")
  expect_length(loglik_at(likelm(y ~ 1, d5), cbind(1:3)), 3L)
})
