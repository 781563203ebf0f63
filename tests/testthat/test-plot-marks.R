test_that("a cloud has far fewer marks than rows, and covers every row", {
  local_canvas()
  set.seed(1)
  data <- data.frame(x = c(rnorm(1e5), 9), y = c(rnorm(1e5), -9))
  plot(likelm(y ~ x, data), legend = FALSE)
  cells <- marks_of("C_rect")[[1L]]
  expect_lt(length(cells[[1L]]), 1e4)
  for (i in c(1:50, nrow(data))) {
    holds <- cells[[1L]] < data$x[i] & data$x[i] <= cells[[3L]] &
      cells[[2L]] < data$y[i] & data$y[i] <= cells[[4L]]
    expect_equal(sum(holds), 1L)
  }
  expect_silent(plot(likelm(y ~ x, data), ylim = c(50, 60), legend = FALSE))
  expect_length(marks_of("C_rect"), 0L)
})
