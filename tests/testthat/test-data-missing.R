gappy <- transform(d5, x = replace(x, 3, NA))

test_that("na.exclude keeps the place of a dropped row", {
  fit <- likelm(y ~ x, gappy, na.action = na.exclude)
  expect_equal(unname(coef(fit)), c(0.85, 0.8))
  expect_equal(unname(fitted(fit)), c(1.65, 2.45, NA, 4.05, 4.85))
  expect_identical(is.na(loglik_at(fit, pointwise = TRUE)), is.na(fitted(fit)))
  expect_output(print(fit), "1 row dropped for missing values")
})

test_that("the record of dropped rows is lm()'s, with a subset too", {
  actions <- list(na.omit, "na.exclude", function(frame) na.exclude(frame))
  for (action in actions) {
    right <- lm(Ozone ~ Solar.R, airquality, Month > 5, Wind, action)
    ours <- likelm(Ozone ~ Solar.R, airquality, Month > 5, Wind, action)
    expect_equal(na.action(ours), na.action(right))
    expect_equal(residuals(ours), residuals(right))
  }
})

test_that("an action of the user's own may fill values", {
  fill <- function(frame) replace(frame, is.na(frame), 3)
  expect_equal(deviance(likelm(y ~ x, gappy, na.action = fill)), 3.6)
})

test_that("a missing value that is left in is named", {
  for (action in list(na.fail, na.pass, identity)) {
    expect_likelm_error(
      likelm(y ~ x, gappy, na.action = action), "`x` is missing in row 3"
    )
  }
})

test_that("an action that does not work is refused", {
  fit <- function(action) likelm(y ~ x, gappy, na.action = action)
  expect_likelm_error(fit("na.omitt"), "not usable")
  expect_likelm_error(fit(function(frame) stop("no")), "failed: no")
  expect_likelm_error(fit(complete.cases), "must return its data frame")
})
