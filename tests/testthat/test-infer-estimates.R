test_that("estimates and their uncertainty are lm()'s", {
  formula <- Ozone ~ Wind + I(2 * Wind) + factor(Month)
  ours <- likelm(formula, airquality, weights = Day)
  theirs <- lm(formula, airquality, weights = Day)
  methods <- list(
    coef, vcov, sigma, confint, logLik, AIC, BIC, nobs, df.residual, deviance,
    function(fit) coef(fit, complete = FALSE),
    function(fit) vcov(fit, complete = FALSE),
    function(fit) confint(fit, c(4, 2), level = 0.9),
    function(fit) confint(fit, "Wind"),
    function(fit) logLik(fit, REML = TRUE)
  )
  for (method in methods) expect_equal(method(ours), method(theirs))
})

test_that("the ML estimates divide by n", {
  fit <- likelm(y ~ x, d5)
  expect_equal(unname(coef(fit, sigma = TRUE)), c(0.6, 0.8, sqrt(3.6 / 5)))
  expect_equal(vcov(fit, variance = "ml"), vcov(lm(y ~ x, d5)) * 3 / 5)
})

test_that("arguments that make no sense are refused", {
  fit <- likelm(y ~ x, d5)
  expect_likelm_error(confint(fit, "z"), "`parm` must be among")
  expect_likelm_error(confint(fit, -1:1), "Cannot use `parm`")
  expect_likelm_error(confint(fit, level = 95), "between 0 and 1")
  expect_likelm_error(sigma(fit, variance = "reml"), "must be one of")
  expect_likelm_error(predict(fit, d5, intervals = "p"), "Unknown argument")
  expect_likelm_error(check_dots(1), "more unnamed arguments")
  expect_likelm_error(check_numbers(NA_real_, "v"), "`v` must hold finite")
  expect_likelm_error(terms(likelm_fit(d5$x, d5$y)), "no formula")
})

test_that("AIC() and BIC() warn of fits to different responses", {
  line <- likelm(y ~ x, d5)
  for (criterion in c(AIC, BIC)) {
    for (logged in list(likelm(log(y) ~ x, d5), lm(log(y) ~ x, d5))) {
      expect_warning(criterion(line, logged), "different responses")
    }
    same <- likelm(I(y) ~ 1, d5)
    expect_equal(
      rownames(expect_silent(criterion(line, same))), c("line", "same")
    )
  }
})
