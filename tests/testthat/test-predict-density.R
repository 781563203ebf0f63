test_that("densities are Gaussian about the mean, at the ML sigma", {
  fit <- likelm(y ~ x, d5)
  new <- data.frame(x = c(6, 0), row.names = c("far", "near"))
  t <- c(-1, 0.5, 5)
  expected <- outer(c(far = 5.4, near = 0.6), t, dnorm, sd = sqrt(3.6 / 5))
  expect_equal(predictive_density(fit, new, t), expected, tolerance = 1e-13)
  expect_equal(predictive_density(fit, new, t, log = TRUE), log(expected))
})

test_that("densities integrate to 1, at any weight", {
  fit <- likelm(y ~ x, d5_weighted, weights = w)
  for (w in c(0.2, 1, 30)) {
    density <- function(t) predictive_density(fit, data.frame(x = 6, w), t)[1, ]
    expect_equal(integrate(density, -40, 50, rel.tol = 1e-10)$value, 1)
  }
})

test_that("the rows' densities multiply to the likelihood", {
  fit <- likelm(y ~ x + offset(o), d5_offset, weights = x)
  density <- predictive_density(fit, NULL, d5$y, coef = c(1, 0.5), sigma = 2)
  expected <- dnorm(d5$y, 1 + 0.5 * d5$x + d5_offset$o, 2 / sqrt(d5$x))
  expect_equal(unname(diag(density)), expected)
  expect_equal(sum(log(diag(density))), loglik_at(fit, c(1, 0.5), 2))
})

test_that("a large grid is the same as dnorm() on any number of threads", {
  fit <- likelm(y ~ x, d5)
  x <- seq(0, 6, length.out = 1001)
  t <- seq(-50, 50, length.out = 300)
  expected <- outer(0.6 + 0.8 * x, t, dnorm, sd = sqrt(0.72), log = TRUE)
  for (threads in 1:3) {
    withr::local_options(likelm.threads = threads)
    found <- predictive_density(fit, data.frame(x), t, log = TRUE)
    expect_equal(unname(found), expected, tolerance = 1e-13)
  }
})

test_that("what is missing is NA, and a row of weight 0 has no density", {
  fit <- likelm(y ~ x, d5_weighted, weights = w)
  new <- data.frame(x = c(1, NA, 1, 1), w = c(1, 1, NA, 0))
  density <- unname(predictive_density(fit, new, c(2, NA)))
  expect_identical(is.na(density), cbind(c(FALSE, TRUE, TRUE, FALSE), TRUE))
  expect_identical(density[4, 1], 0)
  expect_identical(dim(predictive_density(fit, new[0, ], 1:2)), c(0L, 2L))

  gap <- likelm(y ~ replace(x, 3, NA), d5, na.action = na.exclude)
  density <- predictive_density(gap, response = 2)
  expect_identical(which(is.na(density[, 1])), c("3" = 3L))
})

test_that("a response in other units is converted to the fit's", {
  fit <- likelm(y ~ x, transform(d5, y = as.difftime(y, units = "mins")))
  expect_equal(
    predictive_density(fit, d5, as.difftime(90, units = "secs")),
    predictive_density(likelm(y ~ x, d5), d5, 1.5)
  )
  expect_likelm_error(
    predictive_density(fit, d5, as.Date("2024-01-01")), "is a Date, but"
  )
})

test_that("a density is refused without a response, a sigma or a weight", {
  fit <- likelm(y ~ x, d5_weighted, weights = w)
  expect_likelm_error(predictive_density(fit, d5_weighted), "`response` is")
  expect_likelm_error(predictive_density(fit, d5, 1), "`weights`")
  expect_likelm_error(predictive_density(fit, NULL, "1"), "`response`")
  expect_likelm_error(predictive_density(fit, NULL, 1, diag(2)), "one set")
  exact <- suppressWarnings(likelm(I(2 * x) ~ x, d5))
  expect_likelm_error(predictive_density(exact, d5, 1), "Give `sigma`")
  expect_equal(predictive_density(exact, d5, 2, sigma = 1)[[1]], dnorm(0))
})
