carried_on <- function(formula, data, strip = identity) {
  early <- likelm_bayes(formula, data[1:20, ], prior_cov = 4, sigma = 1)
  likelm_bayes(
    formula, data[-(1:20), ], strip(coef(early)), strip(vcov(early)),
    sigma = 1
  )
}

test_that("a posterior is refused as the prior of columns that have changed", {
  data <- chunk_data()
  several <- c(y ~ poly(x, 2), y ~ z:splines::ns(x, 3))
  single <- c(
    y ~ scale(x), y ~ poly(x, 1), y ~ poly(x - mean(x), 1, raw = TRUE),
    y ~ I(x > median(x))
  )
  for (formula in c(several, single)) {
    expect_likelm_error(carried_on(formula, data), "Use add_rows")
  }
  for (formula in several) {
    expect_likelm_error(carried_on(formula, data, unname), "Use add_rows")
  }
  variances <- function(x) if (is.matrix(x)) diag(x) else x
  for (formula in single) {
    for (strip in c(unname, variances)) {
      expect_warning(
        carried_on(formula, data, strip), "Use add_rows",
        class = "likelm_warning"
      )
    }
  }
})

test_that("a posterior is the right prior for columns that are fixed", {
  data <- chunk_data()
  coefs <- attr(poly(data$x, 2), "coefs")
  formulas <- c(
    y ~ poly(x, 2, raw = TRUE) + log(w) + f, y ~ poly(x, 2, coefs = coefs),
    y ~ splines::ns(x, knots = 3, Boundary.knots = c(1, 5)),
    y ~ I(x > 3) + cut(z, c(-Inf, 0, Inf))
  )
  for (formula in formulas) {
    expect_equal(
      coef(carried_on(formula, data)),
      coef(likelm_bayes(formula, data, prior_cov = 4, sigma = 1))
    )
  }
})

test_that("a prior written for a standardised slope is taken", {
  data <- transform(chunk_data(), s = c(scale(x)))
  bayes <- function(formula) {
    unname(coef(likelm_bayes(formula, data, c(3, 0.5), diag(2), sigma = 1)))
  }
  expect_warning(scaled <- bayes(y ~ scale(x)), "make the term a column")
  expect_equal(scaled, expect_silent(bayes(y ~ s)))
})
