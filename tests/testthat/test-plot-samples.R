test_that("sampled curves spread as the ML variance of the mean", {
  local_canvas()
  set.seed(1)
  drawn <- plot(
    likelm(time ~ poly(year, 8, raw = TRUE), olympic100m), "samples",
    n = 2000
  )
  right <- predict(
    lm(time ~ poly(year, 8), olympic100m), data.frame(year = drawn$curve$x),
    se.fit = TRUE
  )
  sd <- unname(right$se.fit) * sqrt(18 / 27)
  expect_lt(max(abs(apply(drawn$samples, 1L, sd) / sd - 1)), 0.06)
  expect_lt(max(abs(rowMeans(drawn$samples) - right$fit) / sd), 0.1)
})

test_that("one draw has the same coefficients in every group", {
  local_canvas()
  drawn <- plot(
    likelm(mpg ~ wt + factor(am), mtcars), "samples",
    by = "am", n = 3
  )
  slopes <- lapply(
    split(seq_len(nrow(drawn$curve)), drawn$curve$group),
    function(i) {
      diff(drawn$samples[range(i), ]) / diff(drawn$curve$x[range(i)])
    }
  )
  expect_equal(slopes[[1L]], slopes[[2L]])
})

test_that("lines from the prior are sample_coef()'s, with no data", {
  fit <- likelm_bayes(y ~ x, d5, c(1, -2), prior_cov = c(4, 9), sigma = 1)
  set.seed(1)
  layers <- plot_data(fit, "samples", n = 4L, from = "prior")
  set.seed(1)
  lines <- layers$samples
  coef <- sample_coef(fit, 4L, from = "prior")[lines$piece, ]
  expect_equal(lines$y, coef[, 1L] + coef[, 2L] * lines$x)
  expect_equal(layers$fit$y, 1 - 2 * layers$fit$x)
  expect_named(layers, c("samples", "fit"))
  expect_likelm_error(
    plot_data(olympic_line(), "samples", from = "prior"), "has a prior"
  )
})
