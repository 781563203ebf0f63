# Sorted by `g`, so that small chunks lack levels and hold constant columns.
chunk_data <- function(n = 36L) {
  withr::local_seed(n)
  data <- data.frame(
    x = runif(n, 1, 5), z = rnorm(n), w = rexp(n),
    g = rep(c("c", "a", "b"), each = n / 3), k = rep(c(10, 9, 100), n / 3),
    f = factor(sample(c("lo", "mid", "hi"), n, TRUE), c("lo", "mid", "hi")),
    flag = rep(c(TRUE, FALSE), each = n / 2)
  )
  data$y <- data$x + data$z * (data$g == "a") + rnorm(n)
  data
}

cut_rows <- function(data, size) {
  unname(split(data, ceiling(seq_len(nrow(data)) / size)))
}

# `expected` is usually an lm() of all the rows.
expect_same_fit <- function(fit, expected, tolerance = 1e-9) {
  for (method in list(coef, vcov, nobs, function(fit) c(logLik(fit)))) {
    testthat::expect_equal(method(fit), method(expected), tolerance = tolerance)
  }
}
