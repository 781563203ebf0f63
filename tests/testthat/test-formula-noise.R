test_that("a noise formula that cannot be meant is refused", {
  refused <- function(noise, message) {
    expect_likelm_error(likelm(y ~ x, noisy_panel(), noise = noise), message)
  }
  refused("x", "one-sided formula")
  refused(y ~ x, "one-sided formula")
  refused(~ offset(x), "offset")
  refused(~ 0 + ar(day, by = g), "intercept")
  refused(~ g:proportional(x), "by itself")
  refused(~ ar(day) + ar(step), "one ar")
  refused(~ ar(), "give it a variable")
  refused(~ ar(day, lag = 2), "ar\\(day, lag = 2\\)")
  refused(~ ar(day | g), "by = g")
  refused(~ ar(day, 0.5), "`order`")
  refused(~ proportional(g), "`g`")
  refused(~missing_column, "missing_column")
})
