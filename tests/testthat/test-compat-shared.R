test_that("geom_smooth() draws the band that it draws for lm", {
  skip_if_not_installed("ggplot2")
  band <- function(method, formula) {
    plot <- ggplot2::ggplot(plants, ggplot2::aes(x, y, colour = g, weight = w))
    smooth <- ggplot2::geom_smooth(
      method = method, formula = formula, na.rm = TRUE
    )
    suppressWarnings(ggplot2::layer_data(plot + smooth))
  }
  for (formula in c(y ~ x, y ~ poly(x, 2), y ~ x + I(2 * x))) {
    expect_equal(band(likelm, formula), band(lm, formula), tolerance = 1e-8)
  }
  expect_equal(nrow(band(likelm, y ~ x)), 240L)
})

test_that("modelsummary() reports what it does for lm", {
  skip_if_not_installed("modelsummary")
  skip_if_not_installed("broom")
  skip_if_not_installed("sandwich")
  report <- function(...) {
    function(fit) {
      table <- suppressMessages(modelsummary::modelsummary(
        fit, "data.frame",
        fmt = 8L, statistic = c("std.error", "p.value", "conf.int"), ...
      ))
      as.list(table[c("term", "statistic", "(1)")])
    }
  }
  for (fits in list(full_fits(), deficient_fits())) {
    expect_as_lm(fits, report())
    expect_as_lm(fits, report(vcov = "HC1"))
  }
})
