test_that("a call's free symbols are those that it reads as values, once", {
  reads <- function(code) free_symbols(substitute(code))
  expect_identical(reads(log(x) + x * m[, j]), c("x", "m", "j"))
  expect_identical(reads(d$x + s@y + stats::sd), c("d", "s"))
  expect_identical(reads(curves$first(x)), c("curves", "x"))
  expect_identical(
    reads(sapply(x, function(v, a = k) v * a + b)), c("x", "k", "b")
  )
  expect_identical(reads(f(1, "x")), character())
})
