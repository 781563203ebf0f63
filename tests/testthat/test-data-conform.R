grouped <- data.frame(g = c("a", "a", "b", "b", "c"), y = c(1, 3, 5, 7, NA))

test_that("levels are matched by label, whatever their order or type", {
  new <- list(
    c("b", "a"), factor(c("b", "a"), c("z", "b", "a")), ordered(c("b", "a"))
  )
  for (d in list(grouped, transform(grouped, g = factor(g)))) {
    for (formula in c(y ~ g, y ~ as.integer(factor(g)), y ~ I(g == "a"))) {
      fit <- likelm(formula, d)
      for (g in new) expect_equal(unname(predict(fit, list(g = g))), c(6, 2))
    }
  }
})

test_that("a number names the same level as an integer and as a double", {
  d <- data.frame(k = rep(c(1L, 100000L), each = 2), y = c(1, 3, 5, 7))
  expect_equal(predict(likelm(y ~ factor(k), d), list(k = 1e5))[[1]], 6)
})

test_that("missing values may be a level of their own", {
  d <- transform(grouped[1:4, ], g = addNA(replace(g, 3:4, NA)))
  new <- list(g = c(NA, "a"))
  expect_equal(unname(predict(likelm(y ~ g, d), new)), c(6, 2))
})

test_that("a level that was never seen, or was dropped, is named", {
  for (formula in c(y ~ g, y ~ factor(g), y ~ relevel(factor(g), "b"))) {
    for (level in c("c", "z")) {
      expect_likelm_error(
        predict(likelm(formula, grouped), list(g = level)),
        paste0("g.*` has \"", level, "\"")
      )
    }
  }
})

test_that("times are read in the fit's units and zone", {
  d <- transform(d5, x = as.difftime(x, units = "mins"))
  new <- list(x = as.difftime(360, units = "secs"))
  expect_equal(predict(likelm(y ~ x, d), new)[[1]], 5.4)

  d$x <- as.POSIXct("2024-01-01", tz = "UTC") + 3600 * d5$x
  new <- list(x = as.POSIXct("2024-01-01 15:00", tz = "Etc/GMT-9"))
  fit <- likelm(y ~ as.numeric(format(x, "%H")), d)
  expect_equal(predict(fit, new)[[1]], 5.4)
})

test_that("a column of another type or unit is refused", {
  dated <- likelm(y ~ x, transform(d5, x = as.Date("2024-01-01") + x))
  expect_equal(predict(dated, list(x = as.Date("2024-01-07")))[[1]], 5.4)
  expect_likelm_error(
    predict(dated, list(x = as.POSIXct("2024-01-07", tz = "UTC"))),
    "`newdata\\$x` is a date-time, but was a Date"
  )
  expect_likelm_error(predict(likelm(y ~ x, d5), list(x = "6")), "is text")
  measured <- function(x, unit) structure(x, units = unit, class = "units")
  fit <- likelm(y ~ x, list2DF(list(x = measured(d5$x, "m"), y = d5$y)))
  expect_equal(predict(fit, list(x = measured(6, "m")))[[1]], 5.4)
  expect_likelm_error(predict(fit, list(x = measured(6, "km"))), "other units")
})

test_that("the columns of a matrix variable are matched by name", {
  fit <- likelm(y ~ m, list(y = d5$y, m = cbind(a = d5$x, b = d5$x^2)))
  new <- function(...) predict(fit, list(m = cbind(...)))[[1]]
  expect_equal(new(b = 36, a = 6), 4.4)
  expect_likelm_error(new(a = 6, c = 36), "no column `b`")
  expect_likelm_error(new(6, 36, 1), "3 columns in `newdata`, but had 2")
})
