test_that("residuals, weights and names equal lm's", {
  plants$some <- replace(plants$w, 2L, 0)
  pairs <- list(
    full_fits(), deficient_fits(), both_fits(y ~ g + x, plants, weights = some),
    both_fits(y ~ g + offset(x), plants, na.action = na.exclude)
  )
  accessors <- c(
    fitted, residuals, weighted.residuals, labels, variable.names, case.names,
    function(fit) unname(weights(fit)),
    function(fit) residuals(fit, "pearson"),
    function(fit) variable.names(fit, full = TRUE),
    function(fit) case.names(fit, full = TRUE),
    function(fit) deparse(formula(fit)),
    function(fit) family(fit)$family
  )
  for (fits in pairs) for (accessor in accessors) expect_as_lm(fits, accessor)
})

test_that("a fit to a matrix says that it has no formula", {
  expect_likelm_error(formula(likelm_fit(d5$x, d5$y)), "has no formula")
})

test_that("a shrunk fit has the same names", {
  fits <- list(ours = likelm_ridge(y ~ g, plants), lm = lm(y ~ g, plants))
  for (f in c(labels, variable.names, case.names)) expect_as_lm(fits, f)
})
