# Large enough that its values are not surveyed before the fit.
tall_frame <- function(n = 70000L) {
  set.seed(1)
  data.frame(y = rnorm(n), a = rnorm(n), b = runif(n), o = rexp(n))
}

test_that("a large fit finds a missing value wherever it is", {
  for (name in c("y", "a", "b")) {
    for (row in c(1L, 33333L, 70000L)) {
      d <- tall_frame()
      d[row, name] <- if (name == "b") NaN else NA
      fit <- likelm(y ~ a * b, d, na.action = na.exclude)
      peer <- lm(y ~ a * b, d, na.action = na.exclude)
      expect_equal(coef(fit), coef(peer))
      expect_equal(unname(fitted(fit)), unname(fitted(peer)))
      expect_identical(fit$na.action, peer$na.action)
    }
  }
  expect_equal(hatvalues(fit), hatvalues(peer))
})

test_that("a large fit drops rows for a variable that is in no term", {
  d <- tall_frame()
  d$o[5L] <- NA
  expect_equal(nobs(likelm(y ~ . - o, d)), nobs(lm(y ~ . - o, d)))
  expect_equal(nobs(likelm(y ~ a, d, offset = o)), 69999)
  expect_equal(nrow(likelm(y ~ ., d, method = "model.frame")), 69999)
})

test_that("a large fit names the value that it cannot use", {
  d <- tall_frame()
  d$b[50000L] <- NA
  expect_likelm_error(
    likelm(y ~ ., d, na.action = na.fail), "`b` is missing in row 50000"
  )
  d$a[60000L] <- -Inf
  expect_likelm_error(likelm(y ~ ., d), "`a` is infinite in row 60000")
  d$b <- NA_real_
  expect_likelm_error(likelm(y ~ b, d), "`b` is missing in every row")
})

test_that("a large fit survives one value that overflows a sample's scale", {
  d <- tall_frame()
  d$a[33333L] <- 1e160
  expected <- coef(lm(y ~ I(a / 1e160) + b, d)) / c(1, 1e160, 1)
  fits <- list(likelm(y ~ a + b, d), likelm_fit(cbind(1, d$a, d$b), d$y))
  for (fit in fits) expect_equal(unname(coef(fit) / expected), c(1, 1, 1))
})

test_that("a large fit knows its columns again, and when they have changed", {
  skip_if_not_installed("data.table")
  d <- tall_frame()
  fit <- likelm(y ~ ., d)
  expect_equal(sum(hatvalues(fit)), 4)
  data.table::set(d, 70000L, "b", 2)
  expect_likelm_error(hatvalues(fit), "`b` changed in place")
})
