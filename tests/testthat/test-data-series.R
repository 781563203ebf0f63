test_that("repeated times and gaps that would be closed are errors", {
  d <- noisy_panel()
  expect_likelm_error(likelm(y ~ x, d, noise = ~ ar(step)), "time 1 twice")
  lake$level[10L] <- NA
  expect_likelm_error(
    likelm(level ~ year, lake, noise = ~ ar(year, 2)), "gap from 1883 to 1885"
  )
  lake$day <- as.Date("2020-01-01") + 0:97
  expect_likelm_error(
    likelm(level ~ year, lake, noise = ~ ar(day, 2)), "from 2020-01-09 to"
  )
  expect_likelm_error(
    likelm(y ~ x, d, noise = ~ ar(step, by = z)), "more than 1 row"
  )
})

test_that("months as fractions of a year are evenly spaced", {
  d <- data.frame(y = c(nottem), year = c(time(nottem)), month = 1:240)
  expect_equal(
    logLik(likelm(y ~ 1, d, noise = ~ ar(year, 2))),
    logLik(likelm(y ~ 1, d, noise = ~ ar(month, 2)))
  )
})
