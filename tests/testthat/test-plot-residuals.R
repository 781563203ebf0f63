test_that("the SD plot draws each row's fitted SD", {
  local_canvas()
  fit <- likelm(dist ~ speed, cars, noise = ~ log(speed))
  drawn <- plot(fit, type = "sd")
  p <- noise_coef(fit)[, 1L]
  expect_equal(drawn$sd, exp(p[[1L]]) * cars$speed^p[[2L]])
  expect_equal(drawn$residual, unname(residuals(fit)))
})

test_that("the correlation plot follows the series' times", {
  local_canvas()
  fit <- likelm(level ~ year, lake[sample(98L), ], noise = ~ ar(year, 2))
  drawn <- plot(fit, type = "acf", lags = 5)
  sorted <- unname(residuals(fit)[as.character(1:98)])
  sums <- c(acf(sorted, 5L, plot = FALSE, demean = FALSE)$acf)[-1L]
  expect_equal(drawn$residuals, sums * 98 / (98 - 1:5))
  expect_equal(drawn$fit, unname(ARMAacf(noise_coef(fit)[-1L, 1L], , 5L)[-1L]))
  expect_lt(max(abs(drawn$whitened)), 0.1)
})

test_that("bands are predict()'s for every kind of noise", {
  local_canvas()
  fits <- list(
    likelm(dist ~ speed, cars, noise = ~ log(speed)),
    likelm(dist ~ speed, cars, vcov = "HC3")
  )
  for (fit in fits) {
    curve <- plot(fit)$curve
    for (kind in c("confidence", "prediction")) {
      expected <- predict(fit, data.frame(speed = curve$x), interval = kind)
      expect_equal(curve[[paste0(kind, "_upper")]], unname(expected[, 3L]))
    }
  }
  expect_match(page_text(), "HC3", all = FALSE)
})
