first_of <- function(fit, x) predict(fit, data.frame(x = x))[[1]]

test_that("a basis keeps what it learnt from the training rows", {
  right <- list(4.4, 4.837859, 5.4, 5.4, 5.4, 5.4, 4.4)
  formulas <- c(
    y ~ poly(x, 2), y ~ splines::ns(x, 2), y ~ I(x - mean(x)), y ~ scale(x),
    y ~ I(x / max(x) - x[1]), y ~ as.numeric(scale(x)), y ~ poly(x / sd(x), 2)
  )
  for (i in seq_along(formulas)) {
    fit <- likelm(formulas[[i]], d5)
    expect_equal(round(first_of(fit, 6), 6), right[[i]])
    expect_identical(first_of(fit, 6:8), first_of(fit, 6))
  }
})

test_that("a training row alone is predicted as it was fitted", {
  d <- mtcars
  d$m <- as.matrix(d[c("wt", "hp", "qsec")])
  cube <- function(x) x^3
  formulas <- c(
    mpg ~ cut(wt, quantile(wt), include.lowest = TRUE), mpg ~ cube(wt),
    mpg ~ as.integer(factor(cyl)), mpg ~ relevel(factor(cyl), "8"),
    mpg ~ factor(am, labels = c("auto", "manual")), mpg ~ ordered(gear),
    mpg ~ poly(wt, gear, degree = 2), mpg ~ rowMeans(m[, 1:2]),
    mpg ~ I(cyl %in% c(4, 8)), mpg ~ interaction(am, vs)
  )
  for (formula in formulas) {
    fit <- likelm(formula, d)
    for (row in c(2, 31)) expect_equal(predict(fit, d[row, ]), fitted(fit)[row])
  }
})

test_that("a term that depends on the other rows is refused by name", {
  set.seed(1)
  d <- data.frame(x = rnorm(200), y = rnorm(200))
  d$z <- replace(d$x, 77, NA)
  clip <- function(x) pmin(x, quantile(x, 0.99))
  impute <- function(x) replace(x, is.na(x), mean(x, na.rm = TRUE))
  terms <- c(
    "rank(x)", "cumsum(x)", "cut(x, 3)", "clip(x)", "impute(z)", "I(1:200)",
    "seq_along(x)", "I(x * c(1, 2))"
  )
  for (term in terms) {
    fit <- likelm(reformulate(term, "y"), d)
    refusal <- paste0("`", term, "` cannot be computed")
    expect_likelm_error(predict(fit, d[1:2, ]), refusal, fixed = TRUE)
  }
})

test_that("a user's function is not trusted for its name", {
  sqrt <- function(x) x - mean(x)
  fit <- likelm(y ~ sqrt(x), d5)
  expect_likelm_error(first_of(fit, 6), "cannot be computed")
})
