test_that("a row is incomplete where any part of a term is undefined", {
  new <- data.frame(x = c(-1, 0, 2, Inf))
  for (formula in c(y ~ log(x), y ~ splines::ns(log(x), 2))) {
    fit <- as_model(likelm(formula, d5))
    rows <- expect_silent(defined_rows(fit, new, "x"))
    expected <- c(NA, NA, fitted(lm(formula, d5))[[2]], NA)
    expect_equal(predict_rows(fit, rows)$mean, expected)
  }
})
