test_that("a fit made beside a large object does not hold it", {
  make <- function() {
    ballast <- runif(1e6)
    rows <- cbind(d5, z = ballast[1:5])
    shifted <- function(x) x - 3
    likelm(y ~ shifted(x), rows)
  }
  environment(make) <- list2env(list(d5 = d5), parent = globalenv())
  saved <- serialize(make(), NULL)
  expect_lt(length(saved), 2e4)
  expect_equal(at_six(unserialize(saved)), 5.4)
})

test_that("constants keep their values, however a term reaches them", {
  k <- 2
  tools <- list(double = identity)
  scaled <- function(x, by = k) x * by
  power <- function(x, n) if (n == 0) 1 else x * power(x, n - 1) * k
  formulas <- c(
    y ~ I(k * x), y ~ scaled(x), y ~ power(x, 1), y ~ tools$double(x),
    y ~ (function(v, by = k) v * by)(x)
  )
  fits <- lapply(formulas, likelm, d5)
  k <- 100
  tools <- scaled <- power <- NULL
  expect_equal(vapply(fits, at_six, 0), rep(5.4, 5L))
})

test_that("a constant in an environment or behind a call keeps its value", {
  settings <- list2env(list(p = 2))
  wrap <- function(f) function() f()
  p <- wrap(function() settings$p)
  through <- function(x) x^p()
  fits <- lapply(c(y ~ I(x^settings$p), y ~ I(x^p())), likelm, d5)
  drifting <- likelm(y ~ through(x), d5)
  right <- at_six(lm(y ~ I(x^2), d5))
  expect_equal(at_six(drifting), right)
  settings$p <- 3
  expect_equal(vapply(fits, at_six, 0), rep(right, 2L))
  expect_likelm_error(at_six(drifting), "`through\\(x\\)` no longer gives")
})

test_that("a function in a list keeps the functions that it calls", {
  inner <- function(x) x
  curves <- list(a = function(x) inner(x))
  fit <- likelm(y ~ curves$a(x), d5)
  inner <- function(x) x^2
  expect_equal(at_six(fit), 5.4)
})

test_that("a term that reads an option is refused once that has changed", {
  withr::local_options(likelm_test_power = 1)
  raised <- function(x) x^getOption("likelm_test_power")
  fits <- list(likelm(y ~ raised(x), d5), likelm_chunks(y ~ raised(x), d5))
  before <- likelm_moments(y ~ raised(x), d5)
  expect_equal(vapply(fits, at_six, 0), c(5.4, 5.4))
  options(likelm_test_power = 2)
  for (fit in fits) expect_likelm_error(at_six(fit), "no longer gives")
  after <- likelm_moments(y ~ raised(x), d5)
  expect_likelm_error(merge(before, after), "no longer gives")
})

test_that("a column named by get() or eval() is read from the new rows", {
  b <- "x"
  code <- quote(2 * x)
  formulas <- c(y ~ get(b), y ~ I(get(b) + 1), y ~ eval(code))
  fits <- c(lapply(formulas, likelm, d5), lapply(formulas, likelm_chunks, d5))
  b <- code <- NULL
  expect_equal(vapply(fits, at_six, 0), rep(5.4, 6L))
})

test_that("a function's copy keeps nothing of its source file", {
  text <- "function(x, g = function(v) { v }) {\n # a secret\n g(x) + 1 }"
  f <- eval(parse(text = text, keep.source = TRUE), globalenv())
  copy <- self_contained(f)
  expect_identical(copy(1), 2)
  expect_length(grepRaw("secret", serialize(copy, NULL)), 0L)
  expect_length(grepRaw("secret", serialize(f, NULL)), 1L)
})

test_that("a formula may call an S4 generic, as attaching Matrix makes some", {
  skip_if_not_installed("Matrix")
  row_means <- Matrix::rowMeans
  rows <- data.frame(y = d5$y, m = I(cbind(d5$x, cos(d5$x))))
  formula <- y ~ row_means(unclass(m))
  expect_equal(
    predict(reloaded(likelm(formula, rows)), rows[1:2, ]),
    predict(lm(formula, rows), rows[1:2, ])
  )
})
