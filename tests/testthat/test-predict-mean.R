test_that("predictions and intervals equal lm's", {
  new <- plants[1:6, ]
  calls <- alist(
    predict(fit), predict(fit, new), predict(fit, new, se.fit = TRUE),
    predict(fit, interval = "confidence", level = 0.8),
    predict(fit, new, interval = "prediction", weights = ~w, se.fit = TRUE),
    predict(fit, new, interval = "prediction", pred.var = 1:6),
    predict(fit, new, interval = "confidence", scale = 2, df = 7),
    predict(fit, new, na.action = na.omit)
  )
  pairs <- list(
    full_fits(), deficient_fits(), both_fits(y ~ g + offset(z), plants),
    both_fits(y ~ g + x, plants, na.action = na.exclude)
  )
  for (fits in pairs) {
    for (call in calls) {
      expect_as_lm(fits, function(fit) suppressWarnings(eval(call)))
    }
  }
})

test_that("a new row's noise follows its weight", {
  fit <- likelm(y ~ x, d5_weighted, weights = w)
  band <- function(new, ...) c(predict(fit, new, interval = "pred", ...))
  expected <- c(5.029412, 1.386700, 8.672123)
  expect_equal(band(list(x = 6, w = 4)), expected, tolerance = 1e-6)
  expect_equal(band(list(x = 6), weights = 4), expected, tolerance = 1e-6)
  expect_likelm_error(band(list(x = 6)), "Give `weights`")
})

test_that("an exact fit can take its noise from `pred.var`", {
  fit <- suppressWarnings(likelm(I(2 * x) ~ x, d5))
  band <- predict(fit, list(x = 6), interval = "prediction", pred.var = 4)
  expect_equal(c(band), 12 + c(0, -2, 2) * qt(0.975, 3))
})

test_that("predictions follow replaced coefficients", {
  fit <- likelm(y ~ x, d5)
  fit$coefficients[] <- c(1, 2)
  expect_equal(unname(predict(fit)), 1 + 2 * d5$x)
  expect_equal(c(predict(fit, type = "terms")), 2 * (d5$x - 3))
})

test_that("bad arguments are refused", {
  fit <- likelm(y ~ x, d5)
  expect_likelm_error(predict(fit, new_data = d5), "Unknown argument")
  expect_likelm_error(predict(fit, scale = 1, df = 0), "`df`")
  expect_likelm_error(
    predict(fit, interval = "prediction", pred.var = 1:2), "one variance"
  )
  expect_likelm_error(
    predict(fit, list(x = c(1, NA)), na.action = na.fail), "is incomplete"
  )
})
