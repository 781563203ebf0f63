test_that("a profile's panel spans its curve, and par() is left as it was", {
  withr::local_pdf(NULL)
  profiles <- profile(likelm(y ~ x, d5))
  par(cex = 1.2, mar = c(3, 3, 3, 3))
  before <- par(c("mfrow", "cex", "mex", "mar"))
  expect_identical(plot(profiles), profiles[1:3])
  expect_identical(par(names(before)), before)

  plot(profiles, "x", xaxs = "i")
  expect_equal(par("usr")[1:2], c(confint(lm(y ~ x, d5), "x", 0.99)))
  expect_likelm_error(plot(profiles, "z"), "`parm` must be among")
  expect_likelm_error(plot(profiles, colour = 2), "Unknown argument `colour`")
})

test_that("the histograms of refits follow the densities drawn over them", {
  withr::local_pdf(NULL)
  set.seed(1)
  par(mfrow = c(2, 2))
  panels <- plot(sampling_distribution(likelm(time ~ year, olympic100m), 5e4))
  expect_identical(par("mfg"), c(2L, 1L, 2L, 2L))
  expect_named(panels, c("(Intercept)", "year", "variance"))
  for (panel in panels) {
    expect_lt(max(abs(panel$density - panel$theory)), 0.06 * max(panel$theory))
  }
})

test_that("a distribution with no spread is not drawn", {
  withr::local_pdf(NULL)
  exact <- suppressWarnings(likelm(y ~ x, d5[1:2, ]))
  expect_length(plot(sampling_distribution(exact, 50, sigma = 1)), 2)
  narrow <- sampling_distribution(exact, 50, sigma = 1e-30)
  expect_likelm_error(plot(narrow), "beyond double precision")
})

test_that("the refits' mean is marked beside the truth, to show the bias", {
  set.seed(1)
  refits <- sampling_distribution(likelm(y ~ x, d5), 2e4, sigma = 2)
  layers <- plot_data(refits)$variance
  expect_equal(layers$truth$x, 4)
  expect_equal(layers$mean$x, mean(refits$variance))
  expect_equal(layers$mean$x, 4 * 3 / 5, tolerance = 0.02)
})
