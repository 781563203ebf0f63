steep <- transform(d5, y = 10 * x + y)

test_that("answers follow the predictor's class, origin and unit", {
  origin <- as.POSIXct("2024-01-01", tz = "UTC")
  expected <- unlist(inverse_predict(likelm(y ~ x, steep), 30)[2:4])
  for (formula in c(y ~ x, y ~ as.numeric(x))) {
    fit <- likelm(formula, transform(steep, x = origin + x))
    found <- inverse_predict(fit, 30, range = origin + c(0, 6))
    expect_identical(attributes(found$upr), attributes(origin))
    seconds <- vapply(found[2:4], function(x) as.double(x - origin), 0)
    expect_equal(seconds, expected, tolerance = 1e-6)
    for (unit in c(1e-150, 1e150)) {
      found <- inverse_predict(likelm(formula, steep * unit), 30 * unit)
      expect_equal(unlist(found[2:4]) / unit, expected)
    }
  }
})

test_that("raw order 8 in the year inverts as any other basis does", {
  found <- lapply(c(TRUE, FALSE), function(raw) {
    fit <- likelm(time ~ poly(year, 8, raw = raw), olympic100m)
    inverse_predict(fit, 10.5, Inf)
  })
  expect_equal(found[[1]], found[[2]], tolerance = 1e-12)
  peer <- lm(time ~ poly(year, 8), olympic100m)
  expect_equal(predict(peer, data.frame(year = found[[1]]$estimate))[[1]], 10.5)
})

test_that("rows of weight 0 do not widen the calibrated range", {
  more <- rbind(steep, c(50, 0))
  fit <- likelm(y ~ x, more, weights = c(1, 1, 1, 1, 1, 0))
  expect_true(inverse_predict(fit, 100, weights = 1)$out_of_range)
})

test_that("the predictor to solve for must be one, a number, with a range", {
  data <- transform(
    steep, z = c(2, -1, -2, -1, 2), g = c("a", "b", "a", "b", "a")
  )
  fit <- likelm(y ~ x + z, data)
  expect_likelm_error(inverse_predict(fit, 1), "which of `x` and `z`")
  expect_likelm_error(inverse_predict(fit, 1, along = "x"), "no column `z`")
  expect_likelm_error(inverse_predict(fit, 1, along = "y"), "`along` must")
  expect_likelm_error(
    inverse_predict(fit, 1:3, newdata = data[1:2, "z", drop = FALSE]),
    "each of the 3 samples"
  )
  for (formula in c(y ~ g, y ~ factor(z), y ~ 1, data$y ~ data$x)) {
    expect_likelm_error(inverse_predict(likelm(formula, data), 1), "no numeric")
  }
  line <- likelm(y ~ x, data)
  expect_likelm_error(inverse_predict(line, 1, range = 1), "two different")
  flat <- likelm(y ~ 0 + x, transform(data, x = 2))
  expect_likelm_error(inverse_predict(flat, 1), "Give the calibrated `range`")
  found <- inverse_predict(flat, 33, range = c(0, 4))
  expect_equal(found$estimate, 2)
  expect_likelm_error(
    inverse_predict(likelm_fit(cbind(1:5), d5$y), 1), "formula"
  )
})

test_that("an error in a term reaches the user through the search", {
  fussy <- function(x) if (any(x > 1e6)) stop("too far") else x
  fit <- likelm(y ~ fussy(x), steep)
  expect_likelm_error(inverse_predict(fit, 30), "too far")
})

test_that("a spline of a logarithm inverts, over standards that span decades", {
  x <- 10^seq(-4, 2, by = 0.5)
  y <- atan(log(x) / 5) + rep_len(c(1, -1, 0), 13) / 100
  peer <- lm(y ~ splines::ns(log(x), 3))
  truth <- c(2e-5, 3e-4, 50)
  readings <- predict(peer, list(x = truth))
  found <- inverse_predict(likelm(y ~ splines::ns(log(x), 3)), readings)
  expect_equal(found$estimate / truth, c(1, 1, 1), tolerance = 1e-10)
})
