# Every kind of fit in every package that makes tests. It gets the right p-value
# for the slope of y ~ x, or a refusal that says why.
local_null_default()

slope_tests <- list(
  broom = function(fit) broom::tidy(fit)$p.value[2L],
  car = function(fit) rev(car::linearHypothesis(fit, "x"))[2L, 1L],
  car = function(fit) car::Anova(fit)[1L, 4L],
  emmeans = function(fit) {
    grid <- emmeans::emmeans(fit, "x", at = list(x = 0:1), data = d5)
    summary(pairs(grid))$p.value
  },
  lmtest = function(fit) lmtest::coeftest(fit)[2L, 4L],
  marginaleffects = function(fit) {
    # It takes even an lm's tests to be z, unless it is told otherwise.
    marginaleffects::avg_comparisons(fit, d5, df = "residual")$p.value
  },
  marginaleffects = function(fit) {
    marginaleffects::hypotheses(fit, joint = "x")$p.value
  },
  multcomp = function(fit) {
    c(summary(multcomp::glht(fit, "x = 0"))$test$pvalues)
  },
  parameters = function(fit) parameters::model_parameters(fit)$p[2L],
  parameters = function(fit) parameters::p_value(fit)$p[2L]
)
needs_formula <- c(3L, 4L, 6L)

for (i in seq_along(slope_tests)) {
  package <- names(slope_tests)[i]
  test_that(paste("test", i, "from", package, "is right or refused"), {
    skip_if_not_installed(package)
    p_value <- function(fit) unname(slope_tests[[i]](fit))
    exact <- 2 * pt(-0.8 / sqrt(0.12), 3)
    fits <- fits_of_each_kind(y ~ x, d5)
    expect_equal(p_value(fits$lm), exact)
    expect_equal(p_value(fits$chunks), exact)
    expect_equal(p_value(likelm(likelm_moments(y ~ x, d5))), exact)
    expect_equal(p_value(fits$known), 2 * pnorm(-0.8 / sqrt(0.12)))

    x <- cbind(one = 1, x = d5$x)
    if (i %in% needs_formula) {
      expect_likelm_error(p_value(likelm_fit(x, d5$y)), "has no formula")
    } else {
      expect_equal(p_value(likelm_fit(x, d5$y)), exact)
    }
    expect_likelm_error(p_value(likelm_descent(x, d5$y)), "no standard errors")
    for (fit in list(likelm_ridge(y ~ x, d5, 1), likelm_bayes(y ~ x, d5))) {
      if (package == "broom") {
        expect_named(broom::tidy(fit), c("term", "estimate", "std.error"))
      } else {
        expect_likelm_error(p_value(fit), "shrunk estimates")
      }
    }
  })
}

test_that("modelsummary has each kind's estimates and count of rows", {
  skip_if_not_installed("modelsummary")
  skip_if_not_installed("broom")
  fits <- c(
    fits_of_each_kind(y ~ x, d5),
    list(ridge = likelm_ridge(y ~ x, d5, 1), bayes = likelm_bayes(y ~ x, d5))
  )
  table <- modelsummary::modelsummary(fits, "data.frame", fmt = 9L)
  row <- function(term) as.numeric(table[match(term, table$term), names(fits)])
  expect_equal(row("x"), unname(vapply(fits, function(x) coef(x)[2L], 0)))
  expect_equal(row("Num.Obs."), rep(5, 5L))
})

test_that("data of a class such as modelr's resample is converted, as by lm", {
  rows <- structure(list(data = d5, idx = c(1L, 1L, 3:5)), class = "a_resample")
  as_rows <- function(x, ...) x$data[x$idx, ]
  registerS3method("as.data.frame", "a_resample", as_rows)
  expect_as_lm(both_fits(y ~ x, rows), coef)
  expect_equal(coef(likelm(y ~ x, rows, sigma = 1)), coef(lm(y ~ x, rows)))
})
