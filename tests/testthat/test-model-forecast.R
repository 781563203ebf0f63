test_that("forecasts are those of arima(), with wider intervals", {
  later <- data.frame(year = 1973:1980)
  for (order in 1:3) {
    fit <- likelm(level ~ year, lake, noise = ~ ar(year, order))
    peer <- arima(lake$level, c(order, 0L, 0L), xreg = lake$year - 1920)
    expected <- predict(peer, 8L, later$year - 1920)
    found <- predict(fit, later, interval = "prediction", conditional = TRUE)
    expect_equal(unname(found[, 1L]), c(expected$pred), tolerance = 1e-6)
    reach <- found[, 3L] - found[, 1L]
    expect_gt(min(reach / (qnorm(0.975) * c(expected$se))), 1)
  }
})

test_that("each series is forecast from its own last rows", {
  d <- noisy_panel()
  fit <- likelm(y ~ x, d, noise = ~ x + ar(day, by = g))
  new <- data.frame(
    x = 1:4, g = c("3", "1", "3", "new"), day = c(31, 32, 33, 1)
  )
  all <- rbind(d[names(new)], new)
  covariance <- dense_noises(all)[[4L]][[2L]]
  full <- covariance(noise_coef(fit)[, 1L])
  gain <- full[61:64, 1:60] %*% solve(full[1:60, 1:60])
  found <- predict(fit, new, TRUE, interval = "prediction", conditional = TRUE)
  expect_equal(
    found$fit[, 1L], predict(fit, new) + drop(gain %*% residuals(fit))
  )

  # A forecast misses by this combination of all the rows.
  miss <- cbind(-gain, diag(4L))
  x <- miss %*% cbind(1, all$x)
  own <- diag(x %*% vcov(fit) %*% t(x))
  reml <- covariance(noise_coef(fit, "unbiased")[, 1L])
  standard <- miss * outer(diag(full)[61:64]^-0.5, sqrt(diag(full)))
  noise <- diag(reml)[61:64] * diag(standard %*% cov2cor(reml) %*% t(standard))
  expect_equal(
    unname(found$fit[, 3L] - found$fit[, 1L]),
    qt(0.975, found$df) * sqrt(own + noise)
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

test_that("a series is known by its value, whatever its type", {
  d <- transform(noisy_panel(), id = as.integer(g) * 100000L)
  fit <- likelm(y ~ x, d, noise = ~ ar(step, by = id))
  forecast <- function(id) {
    predict(fit, data.frame(x = 1, step = 21, id), conditional = TRUE)
  }
  expect_equal(forecast(1e5), forecast(100000L))
  expect_gt(abs(forecast(1e5) - forecast(7)), 0.01)
})
