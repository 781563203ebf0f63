test_that("bias and variance equal those of simulated fits", {
  set.seed(1)
  x <- seq(0, 6, length.out = 15L)
  y <- sin(x) + matrix(rnorm(15L * 20000L, sd = 0.3), 15L)
  simulated <- function(order, lambda = 0) {
    powers <- outer(x, 0:order, "^")
    penalty <- if (lambda > 0) lambda * ridge_penalty(powers) else 0
    means <- powers %*% direct_ridge(powers, y, 1, penalty)
    fresh <- sin(x) + rnorm(length(y), sd = 0.3)
    c(
      mean((rowMeans(means) - sin(x))^2), mean(apply(means, 1L, var)), 0.09,
      mean((fresh - means)^2)
    )
  }
  table <- bias_variance(sin, x, 0.3, orders = c(1, 3))
  expect_named(table, c("order", "bias2", "variance", "noise", "total"))
  expect_lt(relative_error(unlist(table[1L, -1L]), simulated(1L)), 0.03)
  expect_lt(relative_error(unlist(table[2L, -1L]), simulated(3L)), 0.03)
  table <- bias_variance(sin(x), x, 0.3, orders = 4, lambda = c(0.01, 2))
  expect_lt(relative_error(unlist(table[1L, -1L]), simulated(4L, 0.01)), 0.03)
  expect_lt(relative_error(unlist(table[2L, -1L]), simulated(4L, 2)), 0.03)
})

test_that("a polynomial has no bias from its own order on", {
  table <- bias_variance(function(x) x^2 / 10, 1:9, 2, 0:3)
  expect_identical(table$bias2 == 0, c(FALSE, FALSE, TRUE, TRUE))
  expect_same(table$variance, 4 * (1:4) / 9)
})

test_that("bad arguments are refused", {
  expect_likelm_error(bias_variance(sin, 1:5), "all needed")
  expect_likelm_error(bias_variance(1:4, 1:5, 1), "each of the 5")
  expect_likelm_error(bias_variance(stop, 1:5, 1), "`truth` failed")
  expect_likelm_error(bias_variance(sin, 1:5, 1, lambda = 1), "one of the")
})

test_that("bumps and splines have the parts that their hat matrices give", {
  x <- seq(0, 6, length.out = 15L)
  parts <- function(hat) {
    c(mean((sin(x) - hat %*% sin(x))^2), 0.09 * sum(hat^2) / 15)
  }
  for (basis in c("rbf", "ns")) {
    term <- if (basis == "rbf") rbf else splines::ns
    design <- cbind(1, term(x, 4))
    hat <- function(lambda) {
      penalty <- diag(c(0, rep(lambda, 4)))
      design %*% solve(crossprod(design) + penalty, t(design))
    }
    found <- bias_variance(sin, x, 0.3, c(0, 4), basis = basis)
    expect_equal(c(found$bias2[2L], found$variance[2L]), parts(hat(0)))
    expect_equal(found$variance[1L], 0.09 / 15)
    found <- bias_variance(sin, x, 0.3, 4, 0.5, FALSE, basis = basis)
    expect_equal(c(found$bias2, found$variance), parts(hat(0.5)))
  }
})
