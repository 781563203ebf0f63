test_that("the bands are lm()'s intervals, at any level", {
  local_canvas()
  drawn <- plot(olympic_line(), level = 0.8, xlim = c(1850, 2050))
  curve <- drawn$curve
  for (kind in c("confidence", "prediction")) {
    right <- predict(
      lm(time ~ year, olympic100m), data.frame(year = curve$x),
      interval = kind, level = 0.8
    )
    ours <- curve[c("mean", paste0(kind, c("_lower", "_upper")))]
    expect_equal(as.matrix(ours), right, ignore_attr = TRUE)
  }
  expect_equal(drawn$points, olympic100m, ignore_attr = TRUE)
  expect_match(page_text(), "80% confidence 80% prediction")
})

test_that("the curve is solid over the data and dashed beyond", {
  layers <- plot_data(olympic_line(), xlim = c(1896, 2046))
  expect_equal(range(layers$fit$x), c(1896, 2008))
  expect_equal(range(layers$extrapolated$x), c(2008, 2046))
  expect_equal(layers$ends$x, 2008)
  local_canvas()
  plot(olympic_line(), xlim = c(1896, 2046), legend = FALSE)
  lines <- Filter(function(mark) mark[[2L]] == "l", marks_of("C_plotXY"))
  expect_equal(lapply(lines, `[[`, 4L), list("22", 1L))
})

test_that("a band has its colour in the key, beyond the data too", {
  panel <- picture(olympic_line(), xlim = c(1896, 2046))$panels[[1L]]
  local_canvas()
  plot(olympic_line(), xlim = c(1896, 2046))
  polygons <- marks_of("C_polygon")
  expect_length(polygons, 2L)
  for (i in 1:2) {
    kind <- c("prediction", "confidence")[i]
    expect_equal(range(panel$layers[[kind]]$data$x), c(1896, 2046))
    expect_equal(polygons[[i]][[3L]], panel$key[[kind]]$fill)
  }
  expect_false(polygons[[1L]][[3L]] == polygons[[2L]][[3L]])
})

test_that("a wild extrapolation does not flatten the data", {
  local_canvas()
  fit <- likelm(time ~ poly(year, 8), olympic100m)
  expect_gt(max(plot(fit, xlim = c(1896, 2040))$curve$mean), 50)
  expect_lt(diff(par("usr")[3:4]), 15)
  plot(fit, bars = 2040)
  expect_gt(par("usr")[4L], predict(fit, list(year = 2040)))
})

test_that("there is a prediction band only where a row's weight is known", {
  local_canvas()
  data <- data.frame(x = 1:5, y = c(1, 3, 2, 5, 4), w = c(1, 2, 1, 2, 4))
  fit <- likelm(y ~ x, data, weights = w)
  expect_null(plot(fit)$curve$prediction_lower)
  last <- plot(fit, weights = 4, xlim = c(1, 6))$curve[301L, ]
  expect_equal(last$prediction_lower, 1.386700, tolerance = 1e-6)

  curve <- plot(likelm(y ~ x, data, weights = 1 / x), xlim = c(-2, 5))$curve
  known <- curve$x > 0
  right <- predict(
    lm(y ~ x, data, weights = 1 / x), curve[known, ],
    interval = "prediction", weights = 1 / curve$x[known]
  )
  expect_equal(curve$prediction_upper[known], unname(right[, "upr"]))
  expect_true(all(is.na(curve$prediction_upper[!known])))
})

test_that("error bars span the interval, or one SD of each row's noise", {
  fit <- likelm(time ~ year, olympic100m, weights = year / 2000, sigma = 0.2)
  layers <- plot_data(fit, bars = TRUE, noise_bars = TRUE)
  bars <- layers$confidence
  right <- predict(fit, list(year = bars$x), interval = "confidence")
  expect_equal(bars$x, seq(1896, 2008, length.out = 31L))
  expect_equal(bars$lower, unname(right[, "lwr"]))
  expect_equal(
    layers$noise$upper - olympic100m$time, 0.2 / sqrt(olympic100m$year / 2000)
  )
})

test_that("predictions get error bars where they are asked for", {
  later <- data.frame(year = c(2012, 2016))
  right <- predict(lm(time ~ year, olympic100m), later, interval = "prediction")
  layers <- plot_data(olympic_line(), bars = later$year)
  expect_equal(
    cbind(layers$predicted$y, layers$prediction$lower, layers$prediction$upper),
    right,
    ignore_attr = TRUE
  )
  expect_equal(max(layers$extrapolated$x), 2016)
  expect_likelm_error(plot_data(olympic_line(), bars = NA), "TRUE or FALSE")
  expect_likelm_error(plot_data(olympic_line(), bars = "a"), "`bars`")
})

test_that("coefficients on trial are drawn as known, beside the fit", {
  local_canvas()
  curve <- plot(olympic_line(), coef = c(30, -0.01), sigma = 0.3)$curve
  expect_equal(curve$mean, 30 - 0.01 * curve$x)
  expect_equal(curve$prediction_upper, qnorm(0.975, curve$mean, 0.3))
  expect_equal(curve$fitted, 36.416455902501 - 0.013330885711 * curve$x)
  expect_null(curve$confidence_upper)
})

test_that("the true curve is any function of the predictor", {
  local_canvas()
  curve <- plot(olympic_line(), truth = function(x) 20000 / x)$curve
  expect_equal(curve$truth, 20000 / curve$x)
  expect_likelm_error(plot(olympic_line(), truth = 3), "must be a function")
  expect_likelm_error(plot(olympic_line(), truth = stop), "Cannot evaluate")
})

test_that("the bands take the ML variance, as predict() does", {
  fit <- likelm(dist ~ speed, cars)
  band <- plot_data(fit, variance = "ml")$prediction
  x <- cbind(1, band$x)
  leverage <- rowSums(x %*% solve(crossprod(cbind(1, cars$speed))) * x)
  sd <- sqrt(deviance(fit) / 50 * (1 + leverage))
  expect_equal(band$upper - band$lower, 2 * qnorm(0.975) * sd)
  expect_equal(plot_data(fit, variance = "unbiased"), plot_data(fit))
  expect_likelm_error(plot_data(fit, variance = "ml", sigma = 1), "leave")
  expect_likelm_error(plot_data(fit, "noise", variance = "ml"), "is not for")
})
