test_that("the curve is the product of the rows' densities, at its peak too", {
  local_canvas()
  residuals <- olympic100m$time - (30 - 0.01 * olympic100m$year)
  drawn <- plot(olympic_line(), "sigma", coef = c(30, -0.01))
  right <- vapply(
    drawn$curve$sigma, function(s) prod(dnorm(residuals, sd = s)), 0
  )
  expect_equal(drawn$curve$y, right)
  expect_equal(
    drawn$maximum, c(sigma = sqrt(mean(residuals^2)), loglik = log(max(right)))
  )
  drawn <- plot(olympic_line(), "sigma", coef = c(30, -0.01), scale = "nll")
  expect_equal(min(drawn$curve$y), -log(max(right)))
})

test_that("a likelihood too small for a double is drawn relative to its peak", {
  local_canvas()
  set.seed(1)
  y <- plot(likelm(rnorm(1e4) ~ 1), "sigma")$curve$y
  expect_equal(max(y), 1)
  expect_gt(mean(y > 0.01), 0.5)
})

test_that("a known sigma is marked", {
  local_canvas()
  plot(likelm(time ~ year, olympic100m, sigma = 0.6), "sigma")
  expect_match(page_text(), "maximum at 0.2243 known sigma 0.6")
  expect_gt(par("usr")[2L], 0.6)
})
