test_that("the fit of moments has everything that needs no rows", {
  data <- chunk_data()
  fit <- likelm(likelm_moments(y ~ x * g + offset(z), data, weights = w))
  expected <- lm(y ~ x * g + offset(z), data, weights = w)
  expect_same_fit(fit, expected)
  expect_equal(coef(summary(fit)), coef(summary(expected)))
  expect_equal(anova(fit)$`Sum Sq`, anova(expected)$`Sum Sq`)
  expect_equal(confint(fit), confint(expected))
  expect_equal(
    predict(fit, data, interval = "prediction"),
    predict(expected, data, interval = "prediction", weights = data$w)
  )
  in_memory <- likelm(y ~ x * g + offset(z), data, weights = w)
  expect_equal(loglik_hessian(fit), loglik_hessian(in_memory))
  expect_equal(summary(fit)$r.squared, summary(in_memory)$r.squared)
})

test_that("what needs rows says so", {
  fit <- likelm(likelm_moments(y ~ x, d5))
  for (method in list(residuals, fitted, predict, model.frame, model.matrix)) {
    expect_likelm_error(method(fit), "needs the rows")
  }
})

test_that("contrasts and a known sigma apply at fit time", {
  data <- chunk_data()
  contrasts <- list(g = "contr.sum")
  expect_same_fit(
    likelm(likelm_moments(y ~ g, data), contrasts = contrasts),
    lm(y ~ g, data, contrasts = contrasts)
  )
  fit <- likelm(likelm_moments(y ~ x, d5), sigma = 2)
  expect_equal(vcov(fit)[2L, 2L], 4 / 10)
})

test_that("moments with no rows say why they cannot be fitted", {
  fit <- function(data, ...) likelm(likelm_moments(y ~ x, data, ...))
  expect_likelm_error(fit(d5[0L, ]), "the data is empty")
  expect_likelm_error(fit(transform(d5, x = NA)), "`x` is missing in every")
  expect_likelm_error(
    fit(data.frame(x = c(1, NA), y = c(NA, 1))), "every row has a missing"
  )
  expect_likelm_error(
    likelm(likelm_moments(y ~ x, d5, weights = 0 * x)), "`weights` are 0"
  )
  expect_likelm_error(
    likelm(likelm_moments(y ~ x, d5, subset = x > 9)), "`subset` leaves none"
  )
})

test_that("arguments about rows are refused beside moments", {
  moments <- likelm_moments(y ~ x, d5)
  expect_likelm_error(likelm(moments, d5), "no rows to apply `data`")
  expect_likelm_error(likelm(moments, weights = w), "`weights`")
})

test_that("ridge and Bayes fits of moments are those of the rows", {
  data <- chunk_data()
  formula <- y ~ x * g + poly(z, 2)
  moments <- likelm_moments(formula, cut_rows(data, 5L), weights = w)
  ridge <- likelm_ridge(formula, data, weights = w, criterion = "gcv")
  expect_equal(coef(likelm_ridge(moments)), coef(ridge))
  expect_equal(predict(likelm_ridge(moments), data), fitted(ridge))
  bayes <- likelm_bayes(formula, data, weights = w)
  for (method in list(coef, vcov, log_evidence)) {
    expect_equal(method(likelm_bayes(moments)), method(bayes))
  }
})

test_that("update() never takes namesakes for the rows that moments lack", {
  fit <- likelm(likelm_moments(y ~ x + z, chunk_data()))
  x <- y <- 1:9
  expect_likelm_error(update(fit, . ~ . - z), "keeps no rows")
  expect_same_fit(update(fit, y ~ x, data = d5), lm(y ~ x, d5))
})
