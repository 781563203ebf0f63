test_that("a random effect is refused, and a bar between logicals is an or", {
  data <- cbind(d5, g = c(1, 1, 2, 2, 3))
  expect_likelm_error(likelm(y ~ x + (1 | g), data), "`\\+ factor\\(g\\)`")
  expect_likelm_error(likelm_moments(y ~ x | g, data), "likelm.. itself")
  formula <- y ~ x > 4 | g == 1
  expect_equal(coef(likelm(formula, data)), coef(lm(formula, data)))
})

test_that("a code that SPSS declares missing reaches no call as a number", {
  data <- d5
  data$x <- structure(
    c(1, 2, 99, 4, 5),
    na_values = 99, class = c("haven_labelled_spss", "haven_labelled")
  )
  expect_equal(unname(coef(likelm(y ~ I(x + 0), data))), c(0.85, 0.8))
})

test_that("a list may hold constants beside its columns", {
  fit <- likelm(y ~ cut(x, breaks), c(d5, list(breaks = c(0, 2, 5))))
  expect_equal(unname(coef(fit)), c(2, 5 / 3))
})

test_that("poly() of a one-column matrix predicts as poly() of a vector", {
  fit <- likelm(y ~ poly(scale(x), 2), d5)
  expect_equal(unname(predict(fit, data.frame(x = 6))), 4.4)
})

test_that("a model frame's `(weights)` column is read as lm() reads it", {
  d <- model.frame(lm(y ~ x, d5_weighted, weights = w))
  expect_equal(coef(likelm(y ~ ., d)), coef(lm(y ~ ., d)))
  expect_equal(coef(likelm_chunks(y ~ ., d)), coef(lm(y ~ ., d)))
  found <- coef(likelm(y ~ x, d, weights = x))
  expect_equal(found, coef(lm(y ~ x, d5, weights = x)))
  expect_likelm_error(likelm(y ~ ., d, weights = x), "Drop one")
})
