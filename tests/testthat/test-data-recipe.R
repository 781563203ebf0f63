test_that("a column is never taken from the environment instead", {
  z <- 1:2
  fit <- likelm(y ~ z, setNames(d5, c("z", "y")))
  expect_likelm_error(
    predict(fit, data.frame(Z = 6:7)), "no column `z`. It has `Z`"
  )
})

test_that("constants and functions keep the values that they had at the fit", {
  k <- 2
  bend <- function(x) x^k
  fits <- list(likelm(y ~ poly(x, k), d5), likelm(y ~ x + bend(x), d5))
  k <- 3
  bend <- NULL
  for (fit in fits) expect_equal(predict(fit, list(x = 6, k = 4))[[1]], 4.4)
})

test_that("a constant in a list of data hides one outside it", {
  k <- 3
  fit <- likelm(y ~ I(x^k), c(d5, k = 1))
  expect_equal(predict(fit, list(x = 6))[[1]], 5.4)
})

test_that("model.frame() can use the terms on new rows", {
  formula <- y ~ poly(x, 2) + scale(log(x))
  columns <- function(fit) {
    model.matrix(delete.response(terms(fit)), data.frame(x = 6:7))
  }
  expect_equal(columns(likelm(formula, d5)), columns(lm(formula, d5)))
})
