test_that("texreg makes lm's table of an lm, and broom's of another fit", {
  skip_if_not_installed("texreg")
  skip_if_not_installed("broom")
  expect_as_lm(full_fits(), function(fit) texreg::screenreg(fit))
  known <- texreg::extract(likelm(y ~ x, d5, sigma = 1))
  expect_equal(known@pvalues[2L], 2 * pnorm(-0.8 * sqrt(10)))
})

test_that("marginaleffects is told of the class", {
  expect_true("likelm" %in% getOption("marginaleffects_model_classes"))
})
