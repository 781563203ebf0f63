line_of <- function(fit) unname(coef(fit))

test_that("the Olympic fit has the lectures' values", {
  fit <- likelm(time ~ year, olympic100m)
  close <- function(got, right, within = 1e-10) {
    expect_lt(relative_error(got, right), within)
  }
  close(coef(fit), c(36.416455902501, -0.013330885711))
  close(sigma(fit, variance = "ml")^2, 0.0503071104757)
  close(sigma(fit)^2, 0.0543316793137)
  close(logLik(fit), 2.04837908552)
  close(
    vcov(fit, variance = "ml")[-2],
    c(5.7972094059, -2.9683641319e-3, 1.5203898691e-6)
  )
  close(
    loglik_hessian(fit)[c(1, 4, 5, 9)],
    c(-536.703454933, -1047843.92309, -2046437154.24, -1073.40690987)
  )
  expect_equal(round(c(confint(fit, "sigma")), 6), c(0.182804, 0.321762))
  new <- data.frame(year = 2012)
  close(predictive_variance(fit, new)$parameter, 0.00726926551799)
  close(
    predict(fit, new, interval = "prediction"),
    c(9.59471385205, 9.0811387435, 10.1082889606)
  )
  close(logLik(update(fit, ~ . + sin((year - 2660) / 4.3))), 4.85020060133)
})

test_that("orders 1 to 8 have the lectures' values, raw or orthogonal", {
  loglik <- c(
    2.048379, 5.850678, 9.203240, 10.419436, 12.326430, 13.204231, 14.703200,
    16.709764
  )
  loo <- c(
    0.062432, 0.056594, 0.052952, 0.060975, 0.064123, 0.078901, 0.078193,
    0.093496
  )
  for (raw in c(TRUE, FALSE)) {
    fits <- lapply(1:8, function(k) {
      likelm(time ~ poly(year, k, raw = raw), olympic100m)
    })
    left_out <- vapply(fits, function(fit) {
      parts <- predictive_variance(fit)
      mean((residuals(fit) / (1 - parts$parameter / parts$noise))^2)
    }, 0)
    expect_equal(vapply(fits, `[[`, 0L, "rank"), 2:9)
    expect_equal(round(vapply(fits, logLik, 0), 6), loglik)
    expect_equal(round(left_out, 6), loo)
    expect_equal(which.min(vapply(fits, AIC, 0)), 8)
    expect_equal(which.min(vapply(fits, BIC, 0)), 3)
  }
})

test_that("the later of two collinear columns is NA", {
  d <- transform(d5, z = 2 * x)
  expect_equal(line_of(likelm(y ~ z + x, d)), c(0.6, 0.4, NA))
  expect_equal(line_of(likelm(y ~ x + z, d)), c(0.6, 0.8, NA))
})

test_that("a row of weight 0 changes nothing, and is still predicted", {
  fit <- likelm(y ~ x, rbind(d5, c(6, 100)), weights = c(1, 1, 1, 1, 1, 0))
  plain <- likelm(y ~ x, d5)
  expect_identical(c(nobs(fit), df.residual(fit)), c(5L, 3L))
  expect_equal(sqrt(vcov(fit)[2, 2]), 0.346410, tolerance = 1e-6)
  expect_equal(coef(summary(fit)), coef(summary(plain)), tolerance = 1e-15)
  expect_equal(logLik(fit), logLik(plain), tolerance = 1e-15)
  expect_equal(residuals(fit), c(residuals(plain), `6` = 94.6))
})

test_that("rescaling the weights leaves the log-likelihood unchanged", {
  for (scale in c(1, 10, 1e-200)) {
    fit <- likelm(y ~ x, d5_weighted, weights = scale * w)
    expect_equal(round(line_of(fit), 6), c(1.205882, 0.637255))
    expect_equal(round(c(logLik(fit)), 6), -6.252494)
  }
})

test_that("an exact fit warns, and has no maximum", {
  expect_warning(
    fit <- likelm(y ~ x, transform(d5, y = 0.1 + 0.3 * x)),
    "rounding of the data",
    class = "likelm_exact_fit"
  )
  expect_equal(line_of(fit), c(0.1, 0.3))
  expect_identical(c(sigma(fit), logLik(fit)), c(0, Inf))
  expect_true(all(is.na(loglik_hessian(fit))))
  expect_true(all(is.na(coef(summary(fit))[, 3:4])))
})

test_that("two rows fit a line with no standard errors, and say why", {
  expect_warning(fit <- likelm(y ~ x, d5[1:2, ]), "as many coefficients")
  expect_equal(line_of(fit), c(-1, 2))
  expect_true(all(is.na(coef(summary(fit))[, "Std. Error"])))
  expect_output(print(fit), "The fit is exact")
  expect_output(print(summary(fit)), "The fit is exact")
})

test_that("a known sigma sets the standard errors", {
  d <- data.frame(x = 1:4, y = c(2, 3.9, 6.1, 7.9))
  expect_equal(vcov(likelm(y ~ x, d, sigma = 0.1))[2, 2], 0.1^2 / 5)
  expect_likelm_error(likelm(y ~ x, d, sigma = 0), "`sigma` must be one")
})

test_that("data may be a list, an environment, or absent", {
  x <- d5$x
  y <- d5$y
  fits <- list(
    likelm(y ~ x), likelm(y ~ x, as.list(d5)), likelm(y ~ x, list2env(d5)),
    likelm(y ~ x, d5["y"]), likelm(y ~ x, ts(d5))
  )
  for (fit in fits) expect_equal(predict(fit, list(x = 6)), c(`1` = 5.4))
})

test_that("tibbles and data.tables fit and predict as data frames do", {
  skip_if_not_installed("tibble")
  skip_if_not_installed("data.table")
  d <- transform(iris, Species = as.character(Species))
  right <- predict(lm(Sepal.Length ~ ., d), d, interval = "confidence")
  for (convert in list(tibble::as_tibble, data.table::as.data.table)) {
    fit <- likelm(Sepal.Length ~ ., convert(d))
    expect_equal(predict(fit, convert(d), interval = "confidence"), right)
  }
})

test_that("row names survive, into residuals and predictions", {
  fit <- likelm(mpg ~ wt, mtcars, subset = cyl > 4)
  expect_named(residuals(fit), rownames(mtcars)[mtcars$cyl > 4])
  expect_named(predict(fit, mtcars[2:3, ]), rownames(mtcars)[2:3])
})
