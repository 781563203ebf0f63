test_that("the fit of moments has everything that needs no rows", {
  data <- chunk_data()
  fit <- likelm(likelm_moments(y ~ x * g + offset(z), data, weights = w))
  expected <- lm(y ~ x * g + offset(z), data, weights = w)
  expect_same_fit(fit, expected)
  expect_equal(coef(summary(fit)), coef(summary(expected)))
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

test_that("moments grow with neither the rows nor their surroundings", {
  size <- function(n) {
    ballast <- runif(n)
    data <- data.frame(x = ballast, y = runif(n), id = paste0("r", seq_len(n)))
    data$g <- c("a", "b")
    k <- 2
    shifted <- function(x) x + k
    moments <- likelm_moments(y ~ . - id + poly(shifted(x), 2), data)
    length(serialize(moments, NULL))
  }
  expect_lt(size(20000) - size(10), 100)
})

test_that("printing gives the count, the model and the rows dropped", {
  data <- d5_weighted
  data$x[2L] <- NA
  moments <- likelm_moments(y ~ ., data, weights = w)
  expect_identical(capture.output(moments), c(
    "Moments of 4 rows", "Model: y ~ x + w, weights = w",
    "1 row dropped for missing values."
  ))
  twice <- merge(moments, moments)
  expect_output(print(likelm(twice)), "2 rows dropped")
  expect_output(print(likelm_moments(y ~ x, d5[0L, ])), "Moments of 0 rows")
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

test_that("moments in an unknown format are refused", {
  moments <- later <- likelm_moments(y ~ x, d5)
  later$format <- 2L
  expect_likelm_error(likelm(later), "format")
  expect_likelm_error(merge(moments, later), "format")
  expect_likelm_error(print(later), "format")
})
