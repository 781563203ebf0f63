test_that("a slice is the Gaussian at its x, sideways or upright", {
  local_canvas()
  for (upright in c(FALSE, TRUE)) {
    slices <- plot(
      olympic_line(), "slices",
      at = c(1920, 2012), upright = upright
    )$slices
    mean <- 36.416455902501 - 0.013330885711 * slices$x
    expect_equal(unique(slices$x), c(1920, 2012))
    expect_equal(
      slices$density, dnorm(slices$response, mean, sqrt(0.0503071104757)),
      tolerance = 1e-7
    )
  }
})

test_that("a sideways slice stands at its x, and stays on the page", {
  local_canvas()
  plot(olympic_line(), "slices", at = 2040)
  outline <- marks_of("C_polygon")[[1L]][[1L]]
  expect_equal(min(outline), 2040, tolerance = 1e-4)
  expect_lt(max(outline), par("usr")[2L])
})

test_that("a slice that cannot be drawn is refused", {
  local_canvas()
  fit <- likelm(dist ~ log(speed), cars)
  expect_likelm_error(plot(fit, "slices", at = 0), "no density at speed = 0")
  expect_likelm_error(plot(fit, "slices", at = Inf), "finite")
  expect_likelm_error(
    plot(fit, "slices", upright = TRUE, truth = log), "upright"
  )
})
