# What each call of the graphics engine's `routine` was given.
drawn <- function(expr, routine) {
  withr::local_pdf(NULL)
  grDevices::dev.control("enable")
  force(expr)
  calls <- lapply(grDevices::recordPlot()[[1L]], function(x) as.list(x[[2L]]))
  Filter(function(call) identical(call[[1L]]$name, routine), calls)
}

points_of <- function(expr) {
  calls <- drawn(expr, "C_plotXY")
  Filter(function(call) call[[3L]] == "p", calls)[[1L]][[2L]][c("x", "y")]
}

test_that("each panel shows the values that lm gives", {
  fits <- full_fits()
  model <- fits$lm
  h <- hatvalues(model)
  r <- rstandard(model)
  expected <- list(
    list(fitted(model), weighted.residuals(model)),
    qqnorm(r, plot.it = FALSE), list(fitted(model), sqrt(abs(r))),
    list(seq_along(r), cooks.distance(model)), list(h, r),
    list(h / (1 - h), cooks.distance(model))
  )
  for (i in 1:6) {
    expect_equal(
      points_of(plot(fits$ours, which = i)), expected[[i]],
      ignore_attr = TRUE
    )
  }
})

test_that("the most influential rows are labelled", {
  fits <- full_fits()
  labels <- function(...) drawn(plot(fits$ours, 4, ...), "C_text")[[1L]][[3L]]
  top <- order(cooks.distance(fits$lm), decreasing = TRUE)
  expect_equal(labels(), names(fitted(fits$lm))[top[1:3]])
  expect_equal(labels(id.n = 1, labels.id = 101:157), 100L + top[1L])
})

test_that("rows of weight 0 are not drawn, and those of leverage 1 are noted", {
  rows <- rbind(cbind(d5, w = 1), c(6, 100, 0))
  fit <- likelm(y ~ x + I(x == 5), rows, weights = w)
  expect_length(points_of(plot(fit, which = 1))$x, 5L)
  for (i in 2:6) {
    texts <- lapply(drawn(plot(fit, which = i), "C_text"), `[[`, 3L)
    expect_true("1 row of leverage 1 not shown" %in% unlist(texts))
  }
})

test_that("a fit with no coefficients has its residuals drawn", {
  fit <- likelm(y ~ 0, d5)
  expect_equal(points_of(plot(fit, which = 1))$y, d5$y)
  expect_true(all(is.na(points_of(plot(fit, which = 4))$y)))
})

test_that("what cannot be drawn is refused", {
  fit <- likelm(y ~ x, d5)
  expect_likelm_error(plot(fit, which = 7), "from 1 to 6")
  expect_likelm_error(plot(fit, which = 1, labels.id = "a"), "one label")
  exact <- suppressWarnings(likelm(I(2 * x) ~ x, d5))
  expect_likelm_error(plot(exact, which = 1), "no residuals to examine")
})
