test_that("the histogram is of the weighted residuals of the rows that count", {
  local_canvas()
  fit <- likelm(mpg ~ wt, mtcars, weights = carb - 1)
  residuals <- weighted.residuals(lm(mpg ~ wt, mtcars, weights = carb - 1))
  drawn <- plot(fit, "noise", breaks = seq(-20, 20, 4))
  expect_equal(
    drawn$histogram$counts, as.vector(table(cut(residuals, seq(-20, 20, 4))))
  )
  expect_equal(
    drawn$curve$density,
    dnorm(drawn$curve$residual, sd = sqrt(mean(residuals^2)))
  )
  expect_likelm_error(plot(fit, "noise", breaks = 0:1), "Cannot use `breaks`")
})
