test_that("an offset is read from the new rows, however it was given", {
  fits <- list(
    likelm(y ~ x + offset(o), d5_offset), likelm(y ~ x, d5_offset, offset = o)
  )
  for (fit in fits) {
    expect_equal(unname(coef(fit)), c(0.7, 0.5))
    expect_equal(predict(fit, data.frame(x = 6, o = 10))[[1]], 13.7)
    expect_equal(round(summary(fit)$r.squared, 6), 0.892857)
  }
})

test_that("there is one answer for each new row", {
  fit <- likelm(y ~ x, d5)
  expect_equal(unname(predict(fit, data.frame(x = c(NA, 6)))), c(NA, 5.4))
  expect_equal(unname(predict(fit, data.frame(x = NA))), NA_real_)
  expect_length(predict(fit, d5[0, ]), 0)
  expect_equal(unname(predict(likelm(y ~ 1, d5), d5[1:2, 0])), c(3, 3))
})

test_that("only a row that cannot be estimated is NA, with one warning", {
  fit <- likelm(y ~ x + z, transform(d5, z = 2 * x))
  new <- data.frame(x = 6, z = c(12, 0))
  expect_length(capture_warnings(got <- predict(fit, new)), 1)
  expect_warning(predict(fit, new), "No estimate for 1 row \\(2\\).*`z`")
  expect_equal(unname(got), c(5.4, NA))
})

test_that("a new row's weight comes from `weights`, or else from `newdata`", {
  fit <- likelm(y ~ x, d5_weighted, weights = w)
  band <- function(new, ...) {
    round(c(predict(fit, new, interval = "prediction", ...)), 6)
  }
  right <- c(5.029412, 1.386700, 8.672123)
  expect_equal(band(list(x = 6, w = 4)), right)
  expect_equal(band(list(x = 6, w = 1), weights = 4), right)
  expect_equal(band(list(x = 6, v = 2), weights = ~ v^2), right)
  expect_likelm_error(band(list(x = 6)), "Give `weights`, or put `w`")
  expect_likelm_error(band(list(x = 6), weights = ~v), "evaluate `weights`")
  expect_likelm_error(band(list(x = 6), weights = -1), "not negative")
  expect_likelm_error(band(list(x = 6), weights = 1:2), "one for each row")
})

test_that("new rows that cannot be read are refused, with the reason", {
  fit <- likelm(y ~ x, d5)
  expect_likelm_error(predict(fit, 6), "must be a data frame")
  expect_likelm_error(predict(fit, list(x = c(1, Inf))), "infinite in row 2")
  expect_likelm_error(predict(likelm(d5$y ~ d5$x), d5), "`data = d5`")
  small <- function(x) x[x < 9]
  expect_likelm_error(
    predict(likelm(y ~ small(x), d5), list(x = 8:9)), "one value for each row"
  )
  strict <- function(x) if (all(x < 9)) x else stop("too large")
  expect_likelm_error(
    predict(likelm(y ~ strict(x), d5), list(x = 9)), "`newdata`: too large"
  )
})

test_that("a list has its rows even for a model that needs none of it", {
  expect_equal(unname(predict(likelm(y ~ 1, d5), list(x = 6:8))), c(3, 3, 3))
})

test_that("a new row of infinite weight is refused", {
  fit <- likelm(y ~ x, d5, weights = 1 / x^2)
  expect_likelm_error(
    predict(fit, list(x = 1:0), interval = "prediction"), "infinite in row 2"
  )
})
