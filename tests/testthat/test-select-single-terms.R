test_that("drop1() equals lm's", {
  pairs <- list(
    full_fits(), deficient_fits(), both_fits(y ~ 1, plants),
    both_fits(y ~ 0 + x, plants), both_fits(y ~ g + z, plants, offset = x)
  )
  for (fits in pairs) {
    for (test in c("none", "F", "Chisq")) {
      expect_as_lm(fits, function(fit) drop1(fit, test = test, k = 3))
    }
    expect_as_lm(fits, function(fit) drop1(fit, scale = 2, test = "Chisq"))
    expect_as_lm(fits, function(fit) drop1(fit, all.cols = FALSE))
    expect_as_lm(fits, extractAIC)
    expect_as_lm(fits, function(fit) extractAIC(fit, 2, k = 3))
  }
  expect_as_lm(full_fits(), function(fit) drop1(fit, . ~ ., test = "F"))
})

test_that("add1() equals lm's", {
  for (fits in list(full_fits(), deficient_fits())) {
    for (test in c("none", "F", "Chisq")) {
      expect_as_lm(fits, function(fit) {
        add1(fit, ~ .^2 + h + poly(w, 2) + I(2 * x), test = test)
      })
    }
  }
  expect_as_lm(both_fits(z ~ 1, plants), function(fit) add1(fit, c("g", "w")))
})

test_that("step() takes lm's path, inside a function too", {
  path <- function(fitter, ...) {
    rows <- na.omit(plants)
    start <- fitter(y ~ z + h + w, rows)
    capture.output(found <- step(start, ~ (g + h + x + z + w)^2, ...))
    list(found$anova, coef(found))
  }
  expect_equal(path(likelm), path(lm))
  expect_equal(path(likelm, scale = 1, k = 4), path(lm, scale = 1, k = 4))
})

test_that("step() works on a fit from chunks", {
  rows <- na.omit(plants)
  parts <- split(rows, rows$h)
  fits <- list(ours = likelm_chunks(y ~ w, parts), lm = lm(y ~ w, rows))
  expect_as_lm(fits, function(fit) step(fit, ~ w + g * x, trace = 0)$anova)
})

test_that("a row of weight 0 does not count in the criterion", {
  rows <- rbind(cbind(d5, w = 1), c(6, 100, 0))
  fit <- likelm(y ~ x, rows, weights = w)
  expect_equal(extractAIC(fit), c(2, 5 * log(3.6 / 5) + 4))
  expect_equal(drop1(fit, test = "F"), drop1(lm(y ~ x, d5), test = "F"))
})

test_that("a known sigma gives Mallows' Cp", {
  fit <- likelm(y ~ x, d5, sigma = 2)
  expect_equal(drop1(fit)$Cp, c(3.6, 10) / 4 - 5 + c(4, 2))
  expect_equal(extractAIC(fit), c(2, 3.6 / 4 - 1))
  expect_equal(drop1(fit, test = "F")$`Pr(>F)`[2L], 1 - pchisq(1.6, 1))
})

test_that("nothing is ranked by an exact fit", {
  rows <- transform(d5, z = 0.1 + 0.3 * y)
  expect_warning(
    table <- add1(likelm(y ~ 1, rows), ~ x + z, test = "F"), "exact for `z`"
  )
  expect_equal(is.na(table$AIC), c(FALSE, FALSE, TRUE))
  expect_equal(is.na(table$`F value`), c(TRUE, FALSE, TRUE))
})

test_that("a bad penalty is refused", {
  expect_likelm_error(drop1(likelm(y ~ x, d5), k = NA), "`k` must be")
})
