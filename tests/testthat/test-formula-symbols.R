at_six <- function(fit) unname(predict(fit, data.frame(x = 6)))

test_that("a fit made beside a large object does not hold it", {
  make <- function() {
    ballast <- runif(1e6)
    rows <- cbind(d5, z = ballast[1:5])
    shifted <- function(x) x - 3
    likelm(y ~ shifted(x), rows)
  }
  environment(make) <- list2env(list(d5 = d5), parent = globalenv())
  saved <- serialize(make(), NULL)
  expect_lt(length(saved), 2e4)
  expect_equal(at_six(unserialize(saved)), 5.4)
})

test_that("constants keep their values, however a term reaches them", {
  k <- 2
  tools <- list(double = identity)
  scaled <- function(x, by = k) x * by
  power <- function(x, n) if (n == 0) 1 else x * power(x, n - 1) * k
  formulas <- c(
    y ~ I(k * x), y ~ scaled(x), y ~ power(x, 1), y ~ tools$double(x),
    y ~ (function(v, by = k) v * by)(x)
  )
  fits <- lapply(formulas, likelm, d5)
  k <- 100
  tools <- scaled <- power <- NULL
  expect_equal(vapply(fits, at_six, 0), rep(5.4, 5L))
})

test_that("weights can come from the caller of a formula made elsewhere", {
  fit_with <- function(formula, own) likelm(formula, d5, weights = own)
  found <- coef(fit_with(y ~ x, d5_weighted$w))
  expect_equal(unname(found), c(1.205882, 0.637255), tolerance = 1e-6)
})
