x3 <- cbind(one = 1, x = d5$x, z = c(2, -1, -2, -1, 2))

test_that("a matrix fit is that of lm.wfit(), for any type of number", {
  w <- d5_weighted$w
  o <- d5_offset$o
  for (x in list(x3, `storage.mode<-`(x3, "integer"), x3 > 0.5)) {
    fit <- likelm_fit(x, d5$y, w, o)
    right <- lm.wfit(x + 0, d5$y, w, offset = o)
    expect_equal(coef(fit), coef(right))
    expect_equal(fitted(fit), fitted(right))
  }
})

test_that("new columns are matched by name, or by position if they have none", {
  fit <- likelm_fit(x3, d5$y)
  new <- c(z = 7, x = 6, one = 1)
  for (rows in list(t(new), new, as.data.frame(t(new)), cbind(1, 6, 7))) {
    expect_equal(unname(predict(fit, rows)), 4.4)
  }
  expect_equal(predict(likelm_fit(d5$x, d5$y), 1:2), 53 / 55 * 1:2)
  expect_likelm_error(predict(fit, c(new, q = 1)), "`q`, which the fit")
  expect_likelm_error(predict(fit, new[-1]), "no column `z`")
})

test_that("a made-up column name never displaces the user's own", {
  fit <- likelm_fit(cbind(1, x1 = d5$x), d5$y)
  expect_equal(coef(fit)[["x1"]], 0.8)
  expect_equal(predict(fit, cbind(1, x1 = 6)), 5.4)
})

test_that("new rows carry their offset and response as columns", {
  fit <- likelm_fit(x3[, 1:2], d5$y, offset = d5_offset$o)
  new <- cbind(one = 1, x = 6, offset = 10)
  expect_equal(predict(fit, new), 13.7)
  expect_equal(
    loglik_at(fit, sigma = 2, newdata = cbind(new, y = 14)),
    dnorm(14, 13.7, 2, log = TRUE)
  )
  expect_likelm_error(predict(fit, new[, 1:2]), "no column `offset`")
  clash <- cbind(one = 1, y = d5$x)
  expect_likelm_error(
    loglik_at(likelm_fit(clash, d5$y), newdata = clash), "`y` would name both"
  )
})

test_that("what is not a complete numeric matrix is refused", {
  expect_likelm_error(likelm_fit(x3), "Both `x` and `y`")
  expect_likelm_error(likelm_fit(d5, d5$y), "not data.frame")
  expect_likelm_error(likelm_fit(cbind(letters), 1:26), "a character one")
  expect_likelm_error(likelm_fit(x3[, 0], d5$y), "no columns")
  expect_likelm_error(likelm_fit(x3, d5["y"]), "is a data frame")
  expect_likelm_error(likelm_fit(x3, 1:4), "`x` has 5 rows, but `y` has 4")
  expect_likelm_error(
    likelm_fit(replace(x3, 9, NA), d5$y), "`x` of `x` is missing in row 4"
  )
})

test_that("a large matrix is refused wherever a value is not finite", {
  x <- cbind(one = 1, x = cos(1:70001))
  y <- sin(1:70001)
  for (row in c(1L, 43210L, 70001L)) {
    at <- paste0("in row ", row, ".")
    gap <- replace(x, 70001L + row, NA)
    expect_likelm_error(likelm_fit(gap, y), paste("is missing", at))
    expect_likelm_error(
      likelm_fit(x, replace(y, row, -Inf)), paste("`y` is infinite", at)
    )
    expect_likelm_error(
      likelm_fit(x, y, offset = replace(y, row, NaN)),
      paste("`offset` is missing", at)
    )
  }
})

test_that("a large matrix fit rereads its rows only if they are unchanged", {
  skip_if_not_installed("data.table")
  # The second design is collinear, and so is fitted twice.
  for (x in list(cbind(1, cos(1:70001)), cbind(1, 2, cos(1:70001)))) {
    table <- data.table::data.table(y = sin(1:70001))
    fit <- likelm_fit(x, table$y)
    expect_equal(sum(hatvalues(fit)), 2)
    data.table::set(table, 70001L, "y", 0)
    expect_likelm_error(hatvalues(fit), "`y` changed in place")
  }
})
