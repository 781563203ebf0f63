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
    "rank(x)", "cumsum(x)", "clip(x)", "impute(z)", "I(1:200)",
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

test_that("a difference of times keeps the unit that it had at the fit", {
  d <- cbind(d5, t = as.POSIXct("2024-01-01", tz = "UTC") + 3600 * 1:5)
  start <- d$t[1L] - 3600
  for (formula in c(y ~ I(t - min(t)), y ~ as.numeric(difftime(t, start)))) {
    fit <- likelm(formula, d)
    expect_equal(unname(predict(fit, d[2:5, ])), c(2.2, 3, 3.8, 4.6))
    expect_equal(predict(fit, list(t = start + 86400 * 3))[[1L]], 58.2)
  }
})

test_that("cut() keeps the breaks that it chose", {
  for (formula in c(mpg ~ cut(wt, 4), mpg ~ cut(hp, 3, right = FALSE))) {
    fit <- likelm(formula, mtcars)
    expect_equal(predict(fit, mtcars[5:6, ]), fitted(lm(formula, mtcars))[5:6])
  }
})

test_that("factor() keeps the level NA, and the user's own levels", {
  d <- cbind(d5, m = c(NA, NA, "p", "p", "p"), g = c("a", "a", "b", "b", "b"))
  fit <- likelm(y ~ factor(m, exclude = NULL), d)
  expect_equal(unname(predict(fit, d)), c(2, 2, 11, 11, 11) / c(1, 1, 3, 3, 3))
  for (d in list(d, transform(d, g = factor(g)))) {
    fit <- likelm(y ~ factor(g, levels = c("a", "b")), d)
    expect_equal(unname(predict(fit, list(g = c("c", "a")))), c(NA, 2))
    coded <- likelm(y ~ as.integer(factor(g)), d)
    expect_likelm_error(predict(coded, list(g = "c")), "\"c\"")
  }
})

test_that("a random term is drawn once, as lm() draws it", {
  for (formula in c(sample(y) ~ x, y ~ jitter(x), y ~ I(x + runif(1L)))) {
    found <- lapply(c(likelm, lm), function(fitter) {
      withr::with_seed(1, list(coef(fitter(formula, d5)), runif(1L)))
    })
    expect_equal(found[[1L]], found[[2L]])
  }
  expect_likelm_error(at_six(likelm(formula, d5)), "cannot be computed")
})
