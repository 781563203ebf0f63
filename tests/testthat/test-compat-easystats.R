skip_if_not_installed("parameters")
skip_if_not_installed("performance")

test_that("the tables equal lm's", {
  for (fits in list(full_fits(), deficient_fits())) {
    expect_as_lm(fits, function(fit) {
      c(suppressMessages(parameters::model_parameters(fit)))
    })
    expect_as_lm(fits, function(fit) c(performance::model_performance(fit)))
  }
})

test_that("a fit that is not an lm has the measures that need no rows", {
  measures <- function(fit) {
    c(performance::model_performance(fit))[c("AIC", "BIC", "R2", "Sigma")]
  }
  expect_as_lm(format_1_fits(), measures)
  fits <- fits_of_each_kind(y ~ x, d5)
  expect_equal(measures(fits$chunks), measures(lm(y ~ x, d5)))
  expect_equal(measures(fits$known)$AIC, 5 * log(2 * pi * 1.2) + 3 + 4)
  expect_named(performance::model_performance(fits$known, "aic"), "AIC")
})

test_that("get_data() gives the rows that were fitted", {
  rows <- transform(na.omit(plants), g = as.character(g))
  for (fit in overtaken_fits(rows)) {
    expect_equal(insight::get_data(fit), rows[c("y", "x", "g")])
  }
})
