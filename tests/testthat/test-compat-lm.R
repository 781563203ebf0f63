test_that("the result is the lm of the same call", {
  pairs <- list(
    full_fits(), deficient_fits(), both_fits(y ~ 0 + x, plants),
    both_fits(y ~ g + log(z), plants, offset = x, na.action = na.exclude),
    both_fits(y ~ g, plants, z > 0.2, contrasts = list(g = "contr.sum"))
  )
  for (fits in pairs) {
    converted <- as_lm(fits$ours)
    fields <- setdiff(names(fits$lm), c("terms", "model"))
    expect_setequal(names(converted), names(fits$lm))
    expect_equal(converted[fields], fits$lm[fields])
    expect_equal(converted$model, fits$lm$model, ignore_attr = "terms")
  }
})

test_that("it predicts and updates, with the constants that the fit had", {
  degree <- 2
  rows <- d5
  fit <- likelm(y ~ poly(x, degree), rows)
  degree <- 3
  expect_equal(predict(as_lm(fit), data.frame(x = 6)), c(`1` = 4.4))
  expect_equal(unname(coef(update(as_lm(fit), . ~ x))), c(0.6, 0.8))
})

test_that("an exact fit converts", {
  fit <- suppressWarnings(likelm(I(0.3 * x) ~ x, d5))
  expect_equal(unname(coef(as_lm(fit))), c(0, 0.3))
})

test_that("it is an error where lm would answer differently", {
  expect_likelm_error(
    as_lm(likelm(y ~ I(x + 1.7e9), d5)), "wrong about `I\\(x"
  )
  expect_likelm_error(as_lm(likelm(I(y + 1e14) ~ x, d5)), "cannot reproduce")
  expect_likelm_error(as_lm(likelm(y ~ x, d5, sigma = 1)), "known `sigma`")
  expect_likelm_error(as_lm(likelm_fit(d5$x, d5$y)), "has no formula")
})
