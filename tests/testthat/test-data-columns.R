with_x <- function(x) `$<-`(d5, "x", x)

test_that("dates and times count as numbers, and lose no digits", {
  start <- as.POSIXct("2024-01-01", tz = "UTC")
  times <- list(
    start + 1:5, as.POSIXlt(start + 1:5), as.Date(start) + 1:5,
    as.difftime(1:5, units = "mins"), ts(1:5), I(1:5), array(1:5), cbind(1:5)
  )
  for (x in times) {
    fit <- likelm(y ~ x, with_x(x))
    expect_equal(c(coef(fit)[[2]], deviance(fit)), c(0.8, 3.6))
    expect_equal(predict(fit, with_x(x)), fitted(fit))
  }
})

test_that("integer64 is read as its value", {
  skip_if_not_installed("bit64")
  d <- as.data.frame(lapply(d5, bit64::as.integer64))
  for (formula in c(y ~ x, y ~ I(x + 0), y ~ poly(x, 1, raw = TRUE))) {
    fit <- likelm(formula, d)
    expect_equal(unname(coef(fit)), c(0.6, 0.8))
    expect_equal(predict(fit, d), fitted(fit))
  }
})

test_that("every method works on a response that is a time difference", {
  plain <- likelm(y ~ x, d5)
  timed <- likelm(y ~ x, transform(d5, y = as.difftime(y, units = "hours")))
  methods <- list(
    coef, vcov, sigma, confint, logLik, fitted, residuals, deviance,
    model.matrix, predictive_variance, loglik_hessian,
    function(fit) predict(fit, d5, interval = "prediction"),
    function(fit) loglik_at(fit, pointwise = TRUE)
  )
  for (method in methods) expect_equal(method(timed), method(plain))
  expect_output(print(summary(timed)), "R-squared: 0.64")
})

test_that("the codes that an SPSS file declares missing are missing", {
  labelled <- function(...) {
    classes <- c("haven_labelled_spss", "haven_labelled")
    structure(c(1, 2, 99, 4, 5), ..., class = classes)
  }
  for (x in list(labelled(na_values = 99), labelled(na_range = c(90, Inf)))) {
    d <- with_x(x)
    for (formula in c(y ~ x, y ~ I(unclass(x)))) {
      fit <- likelm(formula, d)
      expect_equal(unname(coef(fit)), c(0.85, 0.8))
      expect_equal(unname(predict(fit, d)), c(1.65, 2.45, NA, 4.05, 4.85))
    }
  }
})

test_that("a column that is not numbers is named, with its fault", {
  faults <- list(
    "`x` .* a list column" = as.list(1:5), "of type complex" = 1:5 * 1i,
    "is a data frame" = d5, "dimensions 5 x 1 x 2" = array(1:10, c(5, 1, 2)),
    "dimensions 5 x 0" = matrix(0, 5, 0)
  )
  for (fault in names(faults)) {
    expect_likelm_error(likelm(y ~ x, with_x(faults[[fault]])), fault)
  }
  expect_likelm_error(likelm(factor(y) ~ x, d5), "`factor\\(y\\)` .* a factor")
  expect_likelm_error(likelm_bayes(cbind(y, y) ~ x, d5), "Fit each in turn")
  expect_likelm_error(likelm(y ~ time, d5), "`time` .* a function")
  expect_likelm_error(likelm(y ~ d5$X, d5), "NULL. Check its spelling")
})

test_that("a name that the reader of a file changed is pointed out", {
  spelt <- c(
    "Dose (mg)" = "Dose..mg.", "2020" = "X2020", year = "Year ",
    year = "\ufeffyear", year = "X.U.FEFF.year", year = "\u00ef..year"
  )
  for (i in seq_along(spelt)) {
    expect_likelm_error(
      check_has_columns(c("y", spelt[[i]]), names(spelt)[i]), "rename it"
    )
  }
  one_column <- read.csv(text = "x;y\n1;2")
  expect_likelm_error(likelm(y ~ x, one_column), "no column `y`. It has `x.y`")
})

test_that("names with spaces, accents and operators stay text", {
  skip_if_not(l10n_info()[["UTF-8"]])
  for (name in c("Dose (mg)", "Gr\u00f6\u00dfe", "a:b", "1 + 1", "a`b", "if")) {
    d <- setNames(d5, c(name, "y"))
    fit <- likelm(y ~ ., d)
    expect_equal(coef(fit), coef(lm(y ~ ., d)))
    expect_equal(predict(fit, setNames(list(6), name)), c(`1` = 5.4))
  }
})

test_that("series that are not at the same times are refused", {
  refuses <- function(...) expect_likelm_error(likelm(...), "same times")
  refuses(y ~ lag(x, -1), d5)
  refuses(y ~ I(x + lag(x, -1)), d5)
  a <- ts(d5$y, start = 2000)
  b <- ts(d5$x, start = 2001)
  refuses(a ~ b)
  expect_equal(unname(coef(likelm(a ~ d5$x))), c(0.6, 0.8))
  both <- ts.intersect(a, b = lag(b, 1))
  expect_equal(unname(coef(likelm(a ~ b, both))), c(0.6, 0.8))
})

test_that("a Period counts as its length in seconds", {
  withr::local_timezone("UTC")
  skip_if_not_installed("lubridate")
  d <- d5
  d$x <- lubridate::ms(c("0:50", "1:40", "2:30", "3:20", "4:10"))
  fit <- likelm(y ~ x, d)
  expect_equal(unname(coef(fit)), c(0.6, 0.016))
  expect_equal(predict(fit, list(x = lubridate::ms("5:00")))[[1L]], 5.4)
  expect_likelm_error(at_six(fit), "was a difftime")
})

test_that("a response in other units is converted", {
  skip_if_not_installed("units")
  d <- d5
  d$y <- units::as_units(d$y, "cm")
  fit <- likelm(y ~ x, d)
  mm <- units::as_units(30, "mm")
  for (reading in list(mm, list(mm), data.frame(a = mm, b = mm))) {
    expect_equal(inverse_predict(fit, reading)$estimate, 3)
  }
  seconds <- units::as_units(3, "s")
  expect_likelm_error(inverse_predict(fit, seconds), "other units")
})
