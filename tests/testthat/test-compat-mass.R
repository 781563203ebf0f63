skip_if_not_installed("MASS")

test_that("stepAIC() takes lm's path", {
  rows <- na.omit(plants)
  fits <- both_fits(y ~ x + twice + g * k, rows, weights = w)
  expect_as_lm(fits, function(fit) {
    MASS::stepAIC(fit, ~ (x + twice + g + k + z)^2, trace = 0)$anova
  })
})

test_that("dropterm() and addterm() equal lm's", {
  for (fits in list(full_fits(), deficient_fits())) {
    expect_as_lm(fits, function(fit) MASS::dropterm(fit, test = "F"))
    for (test in c("F", "Chisq")) {
      expect_as_lm(fits, function(fit) {
        MASS::addterm(fit, ~ . + h + w, test = test)
      })
    }
  }
})

test_that("a sorted table has lm's rows, by rising AIC", {
  sorted <- function(fit) MASS::dropterm(fit, test = "F", sorted = TRUE)
  expect_as_lm(full_fits(), sorted)
  # Aliased terms tie, and in lm's table rounding noise breaks the tie.
  fits <- deficient_fits()
  expect_false(is.unsorted(sorted(fits$ours)$AIC))
  expect_as_lm(fits, function(fit) {
    table <- sorted(fit)
    table[order(rownames(table)), ]
  })
})
