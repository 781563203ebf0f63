test_that("the key is above the data and on the page, whatever the margin", {
  local_canvas(width = 4, height = 4)
  for (top in c(0, 1, 4)) {
    for (log in c("", "y")) {
      par(mar = c(4, 4, top, 1))
      drawn <- plot(likelm(mpg ~ wt + hp, mtcars), main = "Title", log = log)
      places <- lapply(marks_of("C_text"), `[[`, 1L)
      y <- unlist(lapply(places, `[[`, "y"))
      expect_gt(min(y), max(drawn$points$y, drawn$curve$prediction_upper))
      expect_lt(max(grconvertY(y, "user", "nfc")), 1)
    }
  }
})

test_that("panel.first is drawn once the axes exist", {
  local_canvas()
  seen <- NULL
  plot(olympic_line(), panel.first = seen <- par("usr"))
  expect_equal(seen, par("usr"))
})

test_that("graphical arguments that cannot be used are refused", {
  local_canvas()
  expect_likelm_error(plot(olympic_line(), xlim = c(1, NA)), "two finite")
  expect_likelm_error(plot(olympic_line(), xaxs = "q"), "Cannot draw")
})

test_that("groups have distinct colours, however many", {
  for (count in c(1L, 7L, 8L, 20L)) {
    expect_length(unique(na.omit(group_colours(count))), count)
  }
})

test_that("every plot is drawn silently", {
  local_canvas()
  for (arguments in every_plot()) expect_silent(do.call(plot, arguments))
})
