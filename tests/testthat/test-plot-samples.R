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
