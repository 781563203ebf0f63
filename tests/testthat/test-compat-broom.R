skip_if_not_installed("broom")

plain <- function(table) {
  lapply(table, function(x) if (is.double(x)) as.vector(x) else x)
}

test_that("tidy(), glance() and augment() equal lm's", {
  tables <- c(
    broom::tidy, broom::glance, broom::augment,
    function(fit) broom::tidy(fit, TRUE, 0.9, exponentiate = TRUE),
    function(fit) broom::augment(fit, se_fit = TRUE, interval = "confidence"),
    function(fit) broom::augment(fit, newdata = plants[1:5, ]),
    function(fit) broom::augment(fit, newdata = plants[1:5, -7L])
  )
  for (fits in list(full_fits(), deficient_fits(), both_fits(y ~ 1, d5))) {
    for (table in tables) {
      expect_as_lm(fits, function(fit) plain(suppressWarnings(table(fit))))
    }
  }
})

test_that("tidy() tests with the covariance that it is given", {
  fit <- likelm(y ~ x, d5)
  covariance <- matrix(c(4, 0, 0, 1), 2L)
  dimnames(covariance) <- rep(list(c("x", "(Intercept)")), 2L)
  found <- broom::tidy(fit, conf.int = TRUE, vcov = covariance)
  expect_equal(found$statistic, c(0.6, 0.4))
  expect_equal(found$conf.high, c(0.6, 0.8) + c(1, 2) * qt(0.975, 3))
  expect_likelm_error(broom::tidy(fit, vcov = "HC1"), "`vcov` must have")
})

test_that("ridge and Bayes fits and comparisons are tidied", {
  ridge <- likelm_ridge(y ~ x, d5, 10, standardize = FALSE)
  expect_equal(broom::tidy(ridge)$estimate, c(1.8, 0.4))
  expect_equal(broom::glance(ridge)$df, 1.5)
  # With a flat intercept, the slope's precision is 10 + 10.
  bayes <- likelm_bayes(y ~ x, d5, 0, c(Inf, 0.1), sigma = 1)
  expect_equal(
    unlist(broom::tidy(bayes, conf.int = TRUE)[2L, -1L]),
    c(estimate = 0.4, std.error = 0, conf.low = 0.4, conf.high = 0.4) +
      c(0, 1, qnorm(c(0.025, 0.975))) / sqrt(20)
  )
  expect_equal(broom::glance(bayes)$df, 1.5)
  table <- broom::tidy(compare_models(likelm(y ~ 1, d5), likelm(y ~ x, d5)))
  expect_s3_class(table, "tbl_df")
  expect_equal(table$variance, c(2, 0.72))
})
