skip_if_not_installed("ggplot2", "3.4.0")

# The built data of the layers that have this `geom`, such as "GeomPath".
built <- function(plot, geom) {
  wanted <- vapply(plot$layers, function(x) class(x$geom)[1L] == geom, NA)
  ggplot2::ggplot_build(plot)$data[wanted]
}

test_that("every plot is drawn silently", {
  skip_on_cran()
  withr::local_pdf(NULL)
  for (arguments in every_plot()) {
    expect_silent(print(do.call(ggplot2::autoplot, arguments)))
  }
})

test_that("ggplot2 draws the numbers of plot_data()", {
  fit <- likelm(mpg ~ wt * factor(cyl), mtcars)
  plot <- ggplot2::autoplot(fit)
  layers <- plot_data(fit)
  expect_equal(built(plot, "GeomPoint")[[1L]]$y, mtcars$mpg)
  lines <- do.call(rbind, built(plot, "GeomPath"))
  expect_equal(lines$y, layers$fit$y)
  expect_equal(lines$colour, paste0(group_colours(3L), "FF")[layers$fit$group])
  band <- layers$confidence[layers$confidence$group == "4", ]
  expect_equal(
    built(plot, "GeomPolygon")[[1L]]$y, c(band$lower, rev(band$upper))
  )
})

test_that("panels become facets, which share the axes that agree", {
  orders <- compare_orders(time ~ year, olympic100m, 1:3)
  layout <- function(...) {
    ggplot2::ggplot_build(ggplot2::autoplot(...))$layout$layout
  }
  expect_equal(layout(orders, "fits")$SCALE_Y, c(1L, 1L, 1L))
  expect_equal(layout(profile(olympic_line()))$SCALE_X, 1:3)
  unlike <- compare_models(
    likelm(mpg ~ wt, mtcars), likelm(mpg ~ factor(am), mtcars)
  )
  expect_likelm_error(ggplot2::autoplot(unlike, "fits"), "kinds of x axis")
})

test_that("graphical arguments are honoured or refused", {
  fit <- olympic_line()
  plot <- ggplot2::autoplot(fit, ylim = c(0, 20), col = 2, main = "Title")
  expect_equal(plot$coordinates$limits$y, c(0, 20))
  expect_equal(plot$labels$title, "Title")
  expect_setequal(built(plot, "GeomPoint")[[1L]]$colour, adjustcolor(2))
  expect_likelm_error(ggplot2::autoplot(fit, las = 2), "Only plot.* `las`")
  expect_likelm_error(ggplot2::autoplot(fit, col = "ink"), "Cannot draw")
})

test_that("a tiny likelihood has round ticks", {
  plot <- ggplot2::autoplot(likelm(dist ~ speed, cars), "sigma")
  axis <- ggplot2::ggplot_build(plot)$layout$panel_params[[1L]]$y
  ticks <- na.omit(axis$breaks)[-1L]
  expect_gt(length(ticks), 1L)
  expect_equal(ticks / signif(ticks, 2L), rep(1, length(ticks)))
})
