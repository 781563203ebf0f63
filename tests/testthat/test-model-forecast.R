test_that("forecasts are those of arima(), with wider intervals", {
  later <- data.frame(year = 1973:1980)
  for (order in 1:3) {
    fit <- likelm(level ~ year, lake, noise = ~ ar(year, order))
    peer <- arima(lake$level, c(order, 0L, 0L), xreg = lake$year - 1920)
    expected <- predict(peer, 8L, later$year - 1920)
    found <- predict(fit, later, interval = "prediction", conditional = TRUE)
    expect_equal(unname(found[, 1L]), c(expected$pred), tolerance = 1e-6)
    ratio <- (found[, 3L] - found[, 1L]) / (qnorm(0.975) * c(expected$se))
    expect_true(all(ratio > 1 & ratio < 1.25))
  }
})

test_that("each series is forecast from its own last rows", {
  d <- noisy_panel()
  fit <- likelm(y ~ x, d, noise = ~ x + ar(day, by = g))
  new <- data.frame(x = 1:4, g = c("3", "1", "3", "new"), day = c(31, 32, 33, 1))
  all <- rbind(d[names(new)], new)
  p <- noise_coef(fit)[, 1L]
  sd <- exp(p[1L] + p[2L] * all$x)
  full <- outer(sd, sd) * outer(all$g, all$g, "==") *
    p[3L]^abs(outer(all$day, all$day, "-"))
  gain <- full[61:64, 1:60] %*% solve(full[1:60, 1:60], residuals(fit))
  expect_equal(
    predict(fit, new, conditional = TRUE), predict(fit, new) + drop(gain)
  )
})

test_that("only later rows of a series can be forecast", {
  fit <- likelm(level ~ year, lake, noise = ~ ar(year, 2))
  forecast <- function(year) predict(fit, data.frame(year), conditional = TRUE)
  expect_likelm_error(forecast(1972), "not later")
  expect_likelm_error(forecast(1973.5), "whole number of steps")
  expect_identical(unname(is.na(forecast(c(NA, 1973)))), c(TRUE, FALSE))
  expect_likelm_error(
    predict(olympic_line(), olympic100m_later, conditional = TRUE), "ar\\(\\)"
  )
})
