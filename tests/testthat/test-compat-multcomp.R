skip_if_not_installed("multcomp")

unadjusted <- function(fit, ...) {
  found <- summary(multcomp::glht(fit, ...), multcomp::univariate())
  c(found$test[c("coefficients", "sigma", "pvalues")], df = found$df)
}

test_that("glht() gives lm's t tests", {
  tukey <- multcomp::mcp(g = "Tukey")
  fits <- full_fits()
  expect_as_lm(fits, function(fit) suppressWarnings(unadjusted(fit, tukey)))
  expect_as_lm(fits, function(fit) {
    unadjusted(fit, "x - z = 0", vcov. = function(fit) 2 * vcov(fit), df = 9)
  })
  expect_likelm_error(unadjusted(fits$ours, "x = 0", vcov. = 1), "`vcov.`")
})

test_that("glht() tests what a deficient fit can estimate", {
  fits <- deficient_fits()
  by_name <- function(fit) {
    unadjusted(fit, "gb - gc = 0", coef. = coef(fit, complete = FALSE))
  }
  expect_as_lm(fits, by_name)
  contrast <- rbind(`gb - gc` = c(0, 0, 0, 1, -1, 0, 0, 0))
  expect_warning(found <- unadjusted(fits$ours, contrast), "not estimable")
  expect_equal(found, by_name(fits$lm))
})

test_that("a known sigma gives z tests", {
  found <- unadjusted(likelm(y ~ x, d5, sigma = 1), "x = 0")
  expect_equal(unname(found$pvalues), 2 * pnorm(-0.8 * sqrt(10)))
})
