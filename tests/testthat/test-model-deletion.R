# The leave-one-out error, noise SD and 1 - h of row i, from a fit without it.
left_out <- function(formula, data, i) {
  others <- lm(formula, data[-i, ])
  found <- predict(others, data[i, ], se.fit = TRUE)
  c(
    one_minus_h = 1 / (1 + unname(found$se.fit / sigma(others))^2),
    error = data$y[i] - unname(found$fit), sigma = sigma(others)
  )
}

deleted <- function(fit, i) {
  found <- deletions(as_model(fit), sigmas = TRUE)
  vapply(found[c("one_minus_h", "error", "sigma")], `[`, 0, i)
}

test_that("a row far out in x keeps the digits of 1 - h", {
  rows <- rbind(d5, c(1e10, 3))
  ratio <- deleted(likelm(y ~ x, rows), 6L) / left_out(y ~ x, rows, 6L)
  expect_equal(unname(ratio), rep(1, 3L), tolerance = 1e-12)
})

test_that("a row far out in y keeps the digits of the others' RSS", {
  rows <- rbind(d5, c(6, 1e12))
  ratio <- deleted(likelm(y ~ x, rows), 6L) / left_out(y ~ x, rows, 6L)
  expect_equal(unname(ratio), rep(1, 3L), tolerance = 1e-12)
})

test_that("a row that the others cannot predict has leverage exactly 1", {
  rows <- cbind(d5, g = c("a", "a", "a", "a", "b"))
  fit <- likelm(y ~ g, rows)
  expect_equal(deletions(as_model(fit))$hat, c(0.25, 0.25, 0.25, 0.25, 1))
  expect_identical(
    deleted(fit, 5L)[c("one_minus_h", "error")], c(one_minus_h = 0, error = NaN)
  )
  expect_equal(deleted(fit, 5L)[["sigma"]], sd(d5$y[1:4]))
  expect_equal(cooks.distance(fit), cooks.distance(lm(y ~ g, rows)))
  expect_equal(rstudent(fit, influence(fit)), rstudent(lm(y ~ g, rows)))
})

test_that("an outlier is told from singletons beside it", {
  rows <- rbind(
    cbind(d5, g = "a"),
    data.frame(x = c(2, 1e9, 3, 4), y = 1:4, g = c("b", "a", "c", "d"))
  )
  fit <- likelm(y ~ x + g, rows)
  expect_identical(
    which(deletions(as_model(fit))$one_minus_h == 0), c(6L, 8L, 9L)
  )
  ratio <- deleted(fit, 7L) / left_out(y ~ x + g, rows, 7L)
  expect_equal(unname(ratio), rep(1, 3L), tolerance = 1e-10)
})

test_that("a row that outweighs the rest is measured with its weight", {
  rows <- rbind(cbind(d5, w = 1), c(0, 50, 0), c(6, 7, 1e12))
  found <- deleted(likelm(y ~ x, rows, weights = w), 7L)
  # Without it the line gives 5.4 at x = 6, with variance 1.1 sigma^2.
  expected <- c(1 / (1 + 1.1e12), 1.6e6, sqrt(1.2))
  expect_equal(unname(found / expected), rep(1, 3L), tolerance = 1e-12)
})
