test_that("update() finds the variables of the function that calls it", {
  grow <- function() {
    x <- d5$x
    y <- d5$y
    square <- x^2
    update(likelm(y ~ x), . ~ . + square)
  }
  expect_equal(unname(coef(grow())), unname(coef(lm(y ~ x + I(x^2), d5))))
})

test_that("update() works after the function that held the variables ends", {
  make <- function(u, v) likelm(v ~ u + I(u^2))
  smaller <- update(make(d5$x, d5$y), . ~ u)
  expect_equal(unname(coef(smaller)), c(0.6, 0.8))
})

test_that("a fit from moments is never refitted to namesakes of its columns", {
  fit <- likelm(likelm_moments(y ~ x + w, d5_weighted))
  x <- y <- c(1, 4, 2, 8)
  expect_likelm_error(update(fit, . ~ x), "keeps no rows to fit again")
  expect_equal(unname(coef(update(fit, . ~ x, data = d5))), c(0.6, 0.8))
})
