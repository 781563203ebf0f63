test_that("a method that a class lacks says what to use", {
  ridge <- likelm_ridge(y ~ x, d5)
  for (method in c(anova, cooks.distance, hatvalues, rstudent, simulate)) {
    expect_likelm_error(method(ridge), "needs a fit from likelm")
  }
  expect_likelm_error(AIC(likelm_bayes(y ~ x, d5)), "Use log_evidence")
  x <- cbind(1, d5$x)
  descent <- likelm_descent(x, d5$y)
  for (method in c(confint, summary, vcov)) {
    expect_likelm_error(method(descent), "no standard errors")
  }
  expect_likelm_error(predict(descent, x, se.fit = TRUE), "no standard errors")
})
