olympic_descent <- function(...) {
  x <- cbind(one = 1, year = olympic100m$year, ...)
  rownames(x) <- olympic100m$year
  likelm_descent(x, olympic100m$time)
}

test_that("the Olympic fit has its known variances and likelihood", {
  fit <- olympic_descent()
  expect_equal(sigma(fit, "ml")^2, 0.0503071104757, tolerance = 1e-11)
  expect_equal(sigma(fit)^2, 0.0543316793137, tolerance = 1e-11)
  expect_equal(c(logLik(fit)), 2.04837908552, tolerance = 1e-11)
  expect_identical(nobs(fit), 27L)
  expect_named(residuals(fit), as.character(olympic100m$year))
  expect_identical(predict(fit), fitted(fit))
})

test_that("new columns are matched by name, or by position without names", {
  fit <- olympic_descent()
  new <- cbind(other = NA, year = c(london = 2012, unknown = NA), one = 1)
  expected <- c(london = 9.59471385205, unknown = NA)
  expect_equal(predict(fit, new), expected, tolerance = 1e-11)
  expect_equal(predict(fit, cbind(1, 2012)), expected[[1L]], tolerance = 1e-11)
  expect_length(predict(fit, new[0L, ]), 0L)
  skip_if_not_installed("Matrix")
  sparse <- Matrix::Matrix(new, sparse = TRUE)
  expect_equal(predict(fit, sparse), expected, tolerance = 1e-11)
})

test_that("columns that cannot be matched are refused", {
  fit <- olympic_descent()
  refused <- function(call, message) {
    expect_error(call, message, class = "likelm_error")
  }
  refused(predict(fit, cbind(one = 1, Year = 2012)), "no column `year`")
  refused(predict(fit, cbind(one = 1, year = 1, year = 2)), "named `year`")
  refused(predict(fit, cbind(1, 2, 3)), "3 columns and the fit 2")
  refused(predict(fit, olympic100m), "`newdata` must be a numeric matrix")
  refused(predict(fit, new = 1, data = 1), "Unknown argument `data`")
})

test_that("only rows that need an unestimated coefficient are NA", {
  fit <- olympic_descent(wind = 0)
  new <- cbind(one = 1, year = 2012, wind = c(0, -1.5))
  expect_warning(predicted <- predict(fit, new), "NA for 1 row .*`wind`")
  expect_equal(predicted, c(9.59471385205, NA), tolerance = 1e-11)
  expect_identical(attr(logLik(fit), "df"), 3L)
})

test_that("print labels both variances and names the zero columns", {
  shown <- capture_output(print(olympic_descent(wind = 0, matrix(0, 27L, 8L))))
  expect_match(shown, "27 rows, 11 columns\nConjugate gradients converged")
  expect_match(shown, "the first 10")
  expect_match(shown, "not estimated: `wind`, `4`")
  expect_match(
    shown, "0.05031 (ML, RSS/n), 0.05433 (unbiased, RSS/(n-p))",
    fixed = TRUE
  )
})

test_that("the plot spans the iterations and the tolerance, on a log scale", {
  withr::local_pdf(NULL)
  fit <- olympic_descent(wave = sin(olympic100m$year))
  expect_identical(plot(fit, col = "red"), fit)
  expect_true(par("ylog"))
  expect_gte(par("usr")[2L], fit$iterations)
  expect_lte(10^par("usr")[3L], fit$tolerance)
})

test_that("deviance() is the RSS", {
  expect_equal(deviance(likelm_descent(cbind(1, d5$x), d5$y)), 3.6)
})
