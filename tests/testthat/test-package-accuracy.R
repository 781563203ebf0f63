skip_if_not_installed("gmp")

test_that("the oracle's sliced cross-product is the rational one", {
  set.seed(1)
  x <- cbind(1, rnorm(30), 1e9 + runif(30), rexp(30)^5)
  expect_true(all(exact_crossprod(x) == gmp::crossprod(gmp::as.bigq(x))))
})

test_that("small fits keep 13 digits up to a condition number of 1e8", {
  set.seed(2)
  for (condition in 10^c(0, 2, 4, 6, 8)) {
    x <- conditioned_matrix(60, 6, condition)
    y <- drop(x %*% rnorm(6)) + rnorm(60)
    w <- few_weights(60)
    o <- rnorm(60, 100)
    expect_exact(likelm_fit(x, y), exact_fit(x, y), "extended")
    expect_exact(likelm_fit(x, y, w, o), exact_fit(x, y, w, o), "extended")
  }
})

test_that("past that, a fit is closer than one rounding of its data is", {
  set.seed(3)
  for (condition in 10^c(10, 12)) {
    x <- conditioned_matrix(60, 6, condition)
    y <- drop(x %*% rnorm(6)) + rnorm(60)
    exact <- exact_fit(x, y)$coef
    nudged <- x * (1 + sample(c(-1, 1), length(x), TRUE) * 2^-52)
    moved <- relative_error(exact_fit(nudged, y)$coef, exact)
    expect_lt(relative_error(coef(likelm_fit(x, y)), exact), moved / 100)
  }
})

test_that("fits are accurate on both sides of the switch by size", {
  set.seed(4)
  # The constant, six columns and the response: 2^21 / 8^2 rows are small.
  for (n in 2^15 + 0:1) {
    x <- conditioned_matrix(n, 6, 2)
    y <- drop(x %*% rnorm(6)) + rnorm(n)
    route <- if (n > 2^15) "plain" else "extended"
    expect_exact(likelm_fit(x, y), exact_fit(x, y), route)
  }
})

test_that("fits are accurate on both sides of the switch by conditioning", {
  set.seed(5)
  routes <- vapply(c(3, 20, 30, 40, 60, 1e3, 1e7), function(condition) {
    x <- conditioned_matrix(22000, 8, condition)
    y <- drop(x %*% rnorm(8)) + rnorm(22000)
    fit <- likelm_fit(x, y)
    expect_exact(fit, exact_fit(x, y))
    route_of(fit)
  }, "")
  expect_setequal(routes, c("plain", "extended"))
})

test_that("fits are accurate on both sides of the switch by signal to noise", {
  set.seed(6)
  x <- conditioned_matrix(22000, 8, 2)
  signal <- drop(x %*% c(0, rep(1, 7)))
  signal <- signal / sd(signal)
  routes <- vapply(c(1, 90, 110, 1e8), function(ratio) {
    y <- ratio * signal + rnorm(22000)
    fit <- likelm_fit(x, y)
    expect_exact(fit, exact_fit(x, y))
    route_of(fit)
  }, "")
  expect_identical(routes, c("plain", "plain", "extended", "extended"))
})

# Values that repeat have rounding errors that repeat, and so do not cancel.
large_columns <- list(
  discrete = function(n) sample(c(0.1, 0.7, 1.3), n, replace = TRUE),
  dummy = function(n) rbinom(n, 1, 0.03),
  distant = function(n) 1e6 + rnorm(n),
  skewed = function(n) exp(rnorm(n, sd = 3)),
  sorted = function(n) sort(round(runif(n), 2)) + rbinom(n, 1, 0.5) * 0.1
)
for (kind in names(large_columns)) {
  test_that(paste("large fits are accurate on", kind, "columns"), {
    set.seed(7)
    n <- 40000
    x <- cbind(1, replicate(5, large_columns[[kind]](n)))
    y <- drop(scale(x[, -1]) %*% rnorm(5)) + sample(c(-0.3, 0.9), n, TRUE)
    w <- few_weights(n)
    o <- x[, 2] / sd(x[, 2])
    expect_exact(likelm_fit(x, y), exact_fit(x, y), "plain")
    expect_exact(likelm_fit(x, y, w, o), exact_fit(x, y, w, o))
  })
}

test_that("a null effect is accurate where residuals repeat, on any kernel", {
  skip_if_not_installed("withr")
  n <- 3e5
  a <- rep(0:1, each = n / 2)
  designs <- list(c(900, 0), c(900, 15), c(1800, 0), c(3600, 0), c(3600, 1.5))
  for (design in designs) {
    x <- cbind(1, a / 3, replace(a, seq_len(design[1L]), 1) / 7)
    y <- design[2L] * a + c(0.1, 0.3)
    exact <- exact_fit(x, y)
    for (kernel in cpp_kernels()) {
      withr::local_options(likelm.kernel = kernel)
      expect_exact(likelm_fit(x, y), exact)
    }
  }
})

test_that("an offset that cancels most of the response costs no digits", {
  set.seed(8)
  x <- conditioned_matrix(40000, 6, 2)
  for (size in c(50, 1e9)) {
    o <- rnorm(40000, sd = size)
    y <- o + drop(x %*% rnorm(6)) + rnorm(40000)
    expect_exact(likelm_fit(x, y, offset = o), exact_fit(x, y, offset = o))
  }
})

test_that("factors are accurate as indicators and as codes", {
  set.seed(9)
  n <- 22000
  routes <- vapply(c(8, 9, 14), function(levels) {
    d <- data.frame(g = factor(sample(levels, n, TRUE)), x = rnorm(n, 50))
    d$w <- replace(few_weights(n), 1:10, 0)
    d$y <- 0.1 * as.integer(d$g) + d$x + rnorm(n)
    fit <- likelm(y ~ g + x, d, weights = w)
    expect_exact(fit, exact_fit(model.matrix(~ g + x, d), d$y, d$w))
    route_of(fit)
  }, "")
  expect_setequal(routes, c("plain", "extended"))
})

test_that("a slope for each level is accurate, for few levels and many", {
  set.seed(10)
  for (levels in c(3, 9)) {
    d <- data.frame(g = gl(levels, 12), x = 2000 + runif(12 * levels))
    d$y <- rnorm(nrow(d))
    exact <- exact_fit(model.matrix(~ g * x, d), d$y)
    expect_exact(likelm(y ~ g * x, d), exact, "extended")
  }
})

test_that("raw powers of the year are accurate up to order 8", {
  for (degree in c(2, 5, 8)) {
    fit <- likelm(time ~ poly(year, degree, raw = TRUE), olympic100m)
    exact <- exact_fit(exact_powers(olympic100m$year, degree), olympic100m$time)
    expect_exact(fit, exact, "extended")
    new <- c(1900.5, 2012)
    got <- predictive_variance(fit, data.frame(year = new))
    powers <- exact_powers(new, degree)
    expect_lt(relative_error(got$mean, exact$mean(powers)), 1e-13)
    spread <- got$parameter / got$noise
    expect_lt(relative_error(spread, exact$spread(powers)), 1e-12)
  }
})

test_that("products of columns are not rounded before the fit", {
  set.seed(11)
  d <- data.frame(a = 1e4 + runif(40), b = 1e4 + runif(40), y = rnorm(40))
  x <- cbind(gmp::as.bigq(cbind(1, d$a, d$b)), gmp::as.bigq(d$a) * d$b)
  expect_exact(likelm(y ~ a * b, d), exact_fit(x, d$y), "extended")
})

test_that("a mean's variance keeps 12 digits on both sides of its switch", {
  set.seed(12)
  extended <- vapply(c(10, 200, 400, 800, 1e4, 1e7), function(condition) {
    x <- conditioned_matrix(80, 5, condition)
    y <- rnorm(80)
    fit <- likelm_fit(x, y)
    got <- predictive_variance(fit, x[1:9, ])
    right <- exact_fit(x, y)$spread(x[1:9, ])
    expect_lt(relative_error(got$parameter / got$noise, right), 1e-12)
    !is.null(row_root(as_model(fit))$root$lo)
  }, NA)
  expect_setequal(extended, c(FALSE, TRUE))
})

test_that("a column is aliased only within the rounding of the data", {
  set.seed(13)
  for (n in c(30, 1e5)) {
    d <- data.frame(kelvin = 290 + rnorm(n), z = rnorm(n), y = rnorm(n))
    d$celsius <- d$kelvin - 273.15
    d$saved <- signif(d$z, 15)
    d$close <- d$z + 1e-12 * rnorm(n)
    fit <- likelm(y ~ kelvin + z + celsius + saved + close, d)
    expect_named(which(is.na(coef(fit))), c("celsius", "saved"))
  }
})

test_that("many rows in extended are accurate on any kernel and threads", {
  skip_if_not_installed("withr")
  set.seed(14)
  n <- 70001
  x <- cbind(conditioned_matrix(n, 4, 1e7), exp(rnorm(n, sd = 3)), 1:n %% 3 / 7)
  y <- drop(x %*% rnorm(6)) + rnorm(n)
  exact <- exact_fit(x, y)
  for (kernel in cpp_kernels()) {
    withr::local_options(likelm.kernel = kernel, likelm.threads = 3L)
    fit <- likelm_fit(x, y)
    expect_exact(fit, exact, "extended")
    withr::local_options(likelm.threads = 1L)
    expect_identical(likelm_fit(x, y)[1:3], fit[1:3])
  }
})

test_that("a large factor's residuals keep 13 digits, whatever the signal", {
  set.seed(15)
  n <- 70000
  # Each level has the same residuals, which are exact and add to zero.
  noise <- round(rnorm(n / 40) * 2^20) / 2^20
  d <- data.frame(g = gl(20, n / 20), noise = c(noise, -noise))
  for (signal in c(1, 50, 1e3, 1e8)) {
    d$y <- round(signal * rnorm(20))[d$g] + d$noise
    fit <- likelm(y ~ g, d)
    expect_lt(max(abs(residuals(fit) - d$noise)), 1e-13)
    expect_lt(relative_error(deviance(fit), sum(d$noise^2)), 1e-14)
  }
})

test_that("a column that differs in one row of many is not aliased", {
  set.seed(16)
  x <- conditioned_matrix(70000, 5, 2)
  x <- cbind(x, replace(x[, 2L], 40001L, 5))
  y <- rnorm(70000)
  expect_exact(likelm_fit(x, y), exact_fit(x, y), "extended")
})
