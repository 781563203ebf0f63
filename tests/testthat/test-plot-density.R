test_that("the colour at each x is a density about the fit, of ML variance", {
  local_canvas()
  drawn <- plot(olympic_line(), "density", ylim = c(7, 14))
  mass <- drawn$density * diff(drawn$response[1:2])
  mean <- 36.416455902501 - 0.013330885711 * drawn$curve$x
  expect_equal(rowSums(mass), rep(1, 301))
  expect_equal(drop(mass %*% drawn$response), mean)
  expect_equal(
    rowSums(mass * outer(mean, drawn$response, "-")^2),
    rep(0.0503071104757, 301)
  )
})

test_that("the density can be drawn on discrete and logarithmic axes", {
  local_canvas()
  drawn <- plot(likelm(weight ~ group, PlantGrowth), "density")
  peaks <- drawn$response[max.col(drawn$density)]
  expect_equal(peaks, c(5.032, 4.661, 5.526), tolerance = 0.005)
  expect_silent(plot(likelm(mpg ~ log(hp), mtcars), "density", log = "xy"))
})

test_that("a weighted fit's density needs a weight", {
  local_canvas()
  fit <- likelm(mpg ~ wt, mtcars, weights = cyl)
  expect_likelm_error(plot(fit, "density"), "Give one as `weights`")
  expect_equal(plot(fit, "density", sigma = 6, weights = 4)$curve$sd[1L], 3)
})

test_that("many rows do not cover the density, and the key says so", {
  local_canvas()
  plot(likelm(mag ~ stations, quakes), "density", col = seq_len(1000L))
  points <- utils::tail(marks_of("C_plotXY"), 1L)[[1L]]
  expect_equal(points[[1L]]$y, quakes$mag[points[[5L]]])
  expect_length(points[[5L]], 500L)
  expect_match(page_text(), "500 of 1,000 rows")
})

test_that("data at a single place still has a plane to colour", {
  withr::local_pdf(NULL)
  drawn <- plot(likelm(y ~ 0, d5[2, ]), "density")
  expect_equal(drawn$density[1, ], dnorm(drawn$response, sd = 3))
})

test_that("no narrow peak, in the data or beyond, leaves the rest blank", {
  rows <- data.frame(x = seq(0.2, 10, length.out = 50L))
  rows$y <- rows$x * (2 + sin(1:50))
  fit <- likelm(y ~ x, rows, weights = 1 / x^2)
  image <- picture(fit, "density")$panels[[1L]]$layers$density
  peaks <- tapply(image$data$value, image$data$x, max)
  over_data <- as.double(names(peaks)) > 0.2
  expect_gt(min(peaks[over_data]) / image$looks$top, 0.2)
  expect_match(image$looks$ends[2L], "+", fixed = TRUE)
  level <- picture(olympic_line(), "density")$panels[[1L]]$layers$density
  expect_equal(level$looks$top, dnorm(0, sd = sqrt(0.0503071104757)))
})
