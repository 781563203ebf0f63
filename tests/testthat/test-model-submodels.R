test_that("an added term is coded as in its own fit", {
  rows <- na.omit(plants)
  for (start in c(y ~ 0 + x, y ~ g:x, y ~ 0)) {
    scope <- setdiff(c("g", "h", "x"), labels(terms(start)))
    refits <- vapply(scope, function(term) {
      deviance(lm(update(start, paste("~ . +", term)), rows))
    }, 0)
    table <- add1(likelm(start, rows), scope)
    expect_equal(table$RSS, unname(c(deviance(lm(start, rows)), refits)))
  }
})

test_that("a tiny sum of squares keeps its digits", {
  rows <- data.frame(x = c(-1, 1, -1, 1), y = c(1, 1, -1, -1))
  rows$y <- rows$y + 2^-40 * rows$x
  expect_equal(drop1(likelm(y ~ x, rows))$`Sum of Sq`[2L] * 2^80, 4)
})

test_that("names with spaces can be added and dropped", {
  rows <- setNames(cbind(d5, d5$x^2), c("a b", "y", "c:d"))
  fit <- likelm(y ~ `a b`, rows)
  larger <- lm(y ~ `a b` + `c:d`, rows)
  expect_equal(add1(fit, "`c:d`")$RSS, c(3.6, deviance(larger)))
  expect_equal(drop1(fit, ~`a b`)$RSS, c(3.6, 10))
})

test_that("add1() says when it loses rows, and refuses changed data", {
  rows <- cbind(d5, z = c(NA, 1, 0, 3, 1))
  fit <- likelm(y ~ x, rows)
  expect_warning(table <- add1(fit, "z"), "uses 4 of the fit's 5 rows")
  expect_equal(table, add1(lm(y ~ x, rows[-1L, ]), "z"))
  rows$y[2L] <- 0
  expect_likelm_error(add1(fit, "I(x^2)"), "data has changed")
})

test_that("a bad scope is refused", {
  fit <- likelm(y ~ x, d5)
  expect_likelm_error(drop1(fit, "z"), "`scope` has `z`")
  expect_likelm_error(add1(fit), "no term to add")
  expect_likelm_error(add1(fit, ~x), "no term to add")
  expect_likelm_error(add1(fit, "x +"), "Cannot use `scope`")
})
