test_that("every plot's numbers are plain data frames, and need no device", {
  withr::local_options(device = function(...) stop("A device was opened."))
  devices <- grDevices::dev.list()
  for (arguments in every_plot()) {
    layers <- do.call(plot_data, arguments)
    if (!is.data.frame(layers[[1L]])) layers <- do.call(c, layers)
    expect_setequal(lapply(layers, class), list("data.frame"))
    expect_true(all(nzchar(names(layers))))
  }
  expect_identical(grDevices::dev.list(), devices)
})

test_that("the layers hold the data and lm()'s intervals", {
  layers <- plot_data(olympic_line())
  expect_named(layers, c("prediction", "confidence", "fit", "data"))
  expect_equal(layers$data, olympic100m, ignore_attr = TRUE)
  right <- predict(
    lm(time ~ year, olympic100m), list(year = layers$fit$x),
    interval = "prediction"
  )
  ours <- cbind(layers$fit$y, layers$prediction$lower, layers$prediction$upper)
  expect_equal(ours, right, ignore_attr = TRUE)
})

test_that("dates stay dates, and categories are named", {
  days <- data.frame(x = as.Date("2024-01-01") + d5$x, y = d5$y)
  expect_equal(plot_data(likelm(y ~ x, days))$data, days)
  rows <- plot_data(likelm(weight ~ group, PlantGrowth))$data
  expect_identical(rows$level, PlantGrowth$group)
})

test_that("what has no plot is refused", {
  expect_likelm_error(plot_data(mtcars), "must be a fit")
  expect_likelm_error(plot_data(olympic_line(), log = "z"), "`log` must be")
  expect_likelm_error(plot_data(olympic_line(), legend = NA), "TRUE or FALSE")
})
