test_that("the sequential table equals lm's", {
  pairs <- list(
    full_fits(), deficient_fits(), both_fits(y ~ 1, plants),
    both_fits(y ~ 0, plants), both_fits(log(w) ~ 0 + g + poly(z, 3), plants),
    both_fits(y ~ g + offset(x), plants)
  )
  for (fits in pairs) expect_as_lm(fits, anova)
})

test_that("tables between fits equal lm's, in either order", {
  rows <- na.omit(plants)
  small <- both_fits(y ~ x, rows, weights = w)
  other <- both_fits(y ~ z, rows, weights = w)
  large <- both_fits(y ~ g * x + twice, rows, weights = w)
  for (test in list("F", "Chisq", "Cp", NULL)) {
    for (fits in list(list(small, large), list(large, small, other))) {
      tables <- lapply(c("ours", "lm"), function(which) {
        do.call(anova, c(lapply(fits, `[[`, which), list(test = test)))
      })
      expect_equal(tables[[1L]], tables[[2L]], tolerance = 1e-8)
    }
  }
})

test_that("the likelihood-ratio test is twice the gain in log-likelihood", {
  # The RSS falls from 10 to 3.6.
  table <- anova(likelm(y ~ 1, d5), likelm(y ~ x, d5), test = "LRT")
  expect_equal(table$LRT, c(NA, 5 * log(10 / 3.6)))
  expect_equal(table$`Pr(>Chi)`[2L], 1 - pchisq(5 * log(10 / 3.6), 1))
})

test_that("with a known variance every test is the same chi-square", {
  p <- 1 - pchisq(6.4 / 4, 1)
  flat <- likelm(y ~ 1, d5, sigma = 2)
  line <- likelm(y ~ x, d5, sigma = 2)
  expect_equal(anova(line)$`Pr(>F)`[1L], p)
  expect_equal(anova(likelm(y ~ x, d5), scale = 4)$`Pr(>F)`[1L], p)
  for (test in c("F", "Chisq", "LRT")) {
    table <- anova(flat, line, test = test)
    expect_equal(table[2L, ncol(table)], p)
  }
})

test_that("tests do not depend on the response's scale", {
  f <- function(scale) anova(likelm(I(y * scale) ~ x, d5))$`F value`[1L]
  expect_equal(c(f(1e-170), f(1e170)), rep(6.4 / 1.2, 2L))
})

test_that("an exact fit has sums of squares but no tests", {
  rows <- transform(d5, y = 0.1 + 0.3 * x)
  fit <- suppressWarnings(likelm(y ~ x, rows))
  expect_equal(anova(fit)$`Sum Sq`, c(0.9, 0))
  expect_true(all(is.na(anova(fit)$`F value`)))
  expect_true(all(is.na(anova(likelm(y ~ 1, rows), fit, test = "LRT")$LRT)))
})

test_that("a fit from moments has the tables of a fit to the rows", {
  fit <- likelm(likelm_moments(y ~ g * x + z, plants, weights = w))
  fits <- list(ours = fit, lm = full_fits()$lm)
  expect_as_lm(fits, anova)
  expect_as_lm(fits, function(fit) drop1(fit, test = "F"))
  expect_likelm_error(add1(fit, "h"), "needs the rows")
  expect_likelm_error(hatvalues(fit), "needs the rows")
})

test_that("each column of a matrix is a term", {
  table <- anova(likelm_fit(cbind(one = 1, x = d5$x), d5$y))
  expect_equal(setNames(table$`Sum Sq`, rownames(table)), c(
    one = 45, x = 6.4, Residuals = 3.6
  ))
})

test_that("fits to different data are refused", {
  fit <- likelm(y ~ x, d5_weighted)
  refuses <- function(other, why) expect_likelm_error(anova(fit, other), why)
  refuses(likelm(y ~ x, d5[-1L, ]), "different rows")
  refuses(likelm(log(y) ~ x, d5), "different responses")
  refuses(likelm(y ~ x, d5[c(1L, 1:4), ]), "different rows")
  refuses(likelm(y ~ x, d5_weighted, weights = w), "other `weights`")
  refuses(likelm(y ~ x, d5, weights = rep(2, 5L)), "other `weights`")
  refuses(likelm(y ~ x, d5, sigma = 1), "other `sigma`")
  refuses(d5, "must be a fit from likelm")
  expect_likelm_error(anova(fit, test = "LRT"), "compares fits")
  expect_likelm_error(anova(fit, scale = -1), "`scale`")
})
