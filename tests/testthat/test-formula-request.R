test_that("an argument that cannot be used is named, with the cause", {
  fit <- likelm(y ~ x, d5)
  fail <- function(x) stop("no")
  stubborn <- structure(diag(2), class = "likelm_test_table")
  registerS3method("as.data.frame", class(stubborn), function(x, ...) fail())
  cases <- alist(
    "`na.action` is not usable" = likelm(y ~ x, d5, na.action = "nope"),
    "`na.action` failed: no" = likelm(y ~ x, d5, na.action = fail),
    "For a matrix, use likelm_fit" = likelm(cbind(1, 2)),
    "Convert it with as.data.frame" = predict(fit, as.matrix(d5)),
    "`data` is not a data frame: no" = likelm(y ~ x, stubborn),
    "`mean` must be numeric, but is a function" = likelm(y ~ x + mean, d5),
    "Cannot evaluate `subset`" = likelm(y ~ x, d5, subset = absent > 1),
    "Cannot evaluate `weights`" = loglik_at(fit, weights = ~absent),
    "Cannot use `terms`" = predict(fit, type = "terms", terms = c(-1, 1)),
    "Cannot use the contrasts of `wool`" =
      likelm(breaks ~ wool, warpbreaks, contrasts = list(wool = "nope")),
    "Unknown argument `levle`" = confint(fit, levle = 0.5),
    "Unknown argument `type`" = sigma(fit, type = "ml")
  )
  for (message in names(cases)) {
    expect_likelm_error(eval(cases[[message]]), message)
  }
})

test_that("a list with a class goes through as.data.frame()", {
  some <- structure(list(data = mtcars, rows = 1:9), class = "likelm_test_rows")
  registerS3method(
    "as.data.frame", class(some), function(x, ...) x$data[x$rows, ]
  )
  mpg <- wt <- 1:32
  fit <- likelm(mpg ~ wt, some)
  expect_equal(coef(fit), coef(lm(mpg ~ wt, mtcars[1:9, ])))
  expect_equal(predict(fit, some), fitted(fit))
})
