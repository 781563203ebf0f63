skip_if_not_installed("broom")

test_that("augment() lines up with data that has the incomplete rows", {
  fit <- likelm(y ~ x, plants)
  padded <- lm(y ~ x, plants, na.action = na.exclude)
  found <- broom::augment(fit, plants)
  expect_equal(found$.fitted, unname(fitted(padded)))
  expect_equal(found$.cooksd, unname(cooks.distance(padded)))
  expect_likelm_error(broom::augment(fit, plants[1:9, ]), "has 9 rows")
})

test_that("augment() takes residuals on the scale of the response", {
  found <- broom::augment(likelm(log(y) ~ x, d5), newdata = d5)
  expect_equal(found$.resid, unname(residuals(lm(log(y) ~ x, d5))))
})

test_that("augment() takes a ridge fit", {
  found <- broom::augment(likelm_ridge(y ~ x, d5, 10, standardize = FALSE))
  expect_equal(found$.fitted, 1.8 + 0.4 * d5$x)
  expect_equal(found$.resid, d5$y - found$.fitted)
})
