test_that("every way of giving `subset` picks the rows that lm() does", {
  subsets <- list(
    mtcars$cyl > 4, replace(mtcars$cyl > 4, 1:3, NA), c(TRUE, FALSE), -(1:5),
    c(9:1, 1, 1), rownames(mtcars)[c(20, 3:9)]
  )
  for (rows in subsets) {
    expect_equal(
      unname(residuals(likelm(mpg ~ wt, mtcars, subset = rows))),
      unname(residuals(lm(mpg ~ wt, mtcars, subset = rows)))
    )
  }
})

test_that("a `subset` that does not say which rows is refused", {
  for (rows in list(9, "z", c(TRUE, TRUE, FALSE), factor(1:5))) {
    expect_likelm_error(likelm(y ~ x, d5, subset = rows), "each of the 5 rows")
  }
  expect_likelm_error(likelm(y ~ x, d5, subset = -1:1), "Cannot use `subset`")
  expect_likelm_error(likelm(mpg ~ wt, mtcars, subset = am), "holds 0 and 1")
})

test_that("a bad value is named by its column and first row in use", {
  d <- transform(d5, z = c(1, Inf, 3, -Inf, 5))
  expect_likelm_error(likelm(y ~ z, d), "`z` is infinite in row 2")
  expect_likelm_error(likelm(y ~ z, d, subset = -2), "infinite in row 4")
  expect_equal(nobs(likelm(y ~ z, d, subset = is.finite(z))), 3)
  expect_likelm_error(
    likelm(mpg ~ log(am), mtcars), "`log\\(am\\)` is infinite in row Hornet 4"
  )
  expect_likelm_error(
    likelm(y ~ x, d5, weights = 2 - x), "`weights` is negative in row 3"
  )
  expect_likelm_error(likelm(y ~ x, d5, weights = 2), "1 row, but `y` has 5")
})

test_that("having no rows is an error that says why", {
  d <- transform(d5, a = NA, b = c(1, 1, NA, NA, NA), c = c(NA, NA, 1, 1, 1))
  expect_likelm_error(likelm(y ~ x, d[0, ]), "`y` is empty")
  expect_likelm_error(likelm(y ~ x, d, weights = 0 * x), "`weights` are 0")
  expect_likelm_error(likelm(y ~ a, d), "`a` is missing in every row")
  expect_likelm_error(likelm(y ~ b + c, d), "every row has a missing value")
  expect_likelm_error(likelm(y ~ x, d, subset = x > 9), "`subset` leaves none")
})
