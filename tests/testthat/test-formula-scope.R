test_that("weights can come from the caller of a formula made elsewhere", {
  fit_with <- function(formula, own) likelm(formula, d5, weights = own)
  found <- coef(fit_with(y ~ x, d5_weighted$w))
  expect_equal(unname(found), c(1.205882, 0.637255), tolerance = 1e-6)
})

test_that("an argument that came through `...` means what it meant at first", {
  wt <- rep(1, 5L)
  inner <- function(...) likelm(y ~ x, d5_weighted, ...)
  middle <- function(...) inner(...)
  later <- function(...) function() likelm(y ~ x, d5, ...)
  outers <- list(
    function(wt) inner(weights = wt), function(wt) middle(weights = wt),
    function(wt) middle(weights = w * wt / wt[x]),
    function(wt) lapply(c(y ~ x), likelm, d5, weights = wt)[[1L]],
    function(wt) later(weights = wt)()
  )
  for (outer in outers) {
    fit <- outer(d5_weighted$w)
    expect_equal(unname(coef(fit)), c(1.205882, 0.637255), tolerance = 1e-6)
    expect_equal(eval(fit$call$weights, d5_weighted, baseenv()), d5_weighted$w)
  }
})

test_that("a name that the formula and its caller differ on is refused", {
  formula <- y ~ x
  w <- d5_weighted$w
  fit_with <- function(w, data = d5) likelm(formula, data, weights = w)
  expect_likelm_error(fit_with(1:5), "`w` has one value where the formula")
  expect_equal(coef(fit_with(w)), coef(lm(formula, d5, weights = w)))
  expect_equal(coef(fit_with(1:5, d5_weighted)), coef(fit_with(w)))
})
