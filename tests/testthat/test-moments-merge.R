test_that("any cuts, merged in any order, give the fit of all the rows", {
  data <- chunk_data()
  data$x[c(2L, 16:21)] <- NA
  formulas <- c(
    y ~ x + z, y ~ 0 + g:x + flag, y ~ poly(x, 3) + f * z, log(w) ~ factor(k),
    y ~ 0 + poly(x, 2):g, y ~ poly(z, 2, raw = TRUE) + ordered(k) + offset(x),
    y ~ . - k, y ~ 1, y ~ cbind(x, z) + I(g == "a") + cut(z, c(-9, 0, 9))
  )
  complete <- data[!is.na(data$x), ]
  withr::local_seed(1)
  for (formula in formulas) {
    # lm() cannot take poly() of a missing value.
    rows <- if ("x" %in% all.vars(formula)) complete else data
    expected <- lm(formula, rows, weights = w)
    for (size in c(1L, 5L)) {
      parts <- lapply(cut_rows(data, size), function(chunk) {
        likelm_moments(formula, chunk, weights = w)
      })
      fit <- likelm(Reduce(merge, sample(parts), right = size == 5L))
      expect_same_fit(fit, expected)
      expect_equal(predict(fit, complete), predict(expected, complete))
    }
  }
})

test_that("poly() is orthogonal over the same rows as in memory", {
  data <- chunk_data()
  data$y[1:6] <- NA
  chunks <- cut_rows(data, 6L)
  expect_same_fit(
    likelm_chunks(y ~ poly(x, 2), chunks, subset = g != "a"),
    lm(y ~ poly(x, 2), data, subset = g != "a")
  )
  fit <- likelm_chunks(y ~ poly(x, 2), list(d5[1:2, ], d5[3:5, ]))
  expect_equal(unname(predict(fit, data.frame(x = 6))), 4.4)
})

test_that("rows of weight 0 keep their levels and count for nothing", {
  data <- chunk_data()
  data$w[1:12] <- 0
  fit <- likelm_chunks(y ~ x + g, cut_rows(data, 6L), weights = w)
  expect_same_fit(fit, lm(y ~ x + g, data, weights = w))
  expect_output(print(fit), "12 rows of weight 0")
})

test_that("an ill-conditioned polynomial keeps its digits through merges", {
  # Sixth differences are orthogonal to quintics, so the solution is all ones.
  data <- data.frame(x = 0:20)
  noise <- rep(1e4 * choose(6, 0:6) * (-1)^(0:6), 3L)
  data$y <- rowSums(outer(data$x, 0:5, "^")) + noise
  for (size in c(1L, 7L)) {
    fit <- likelm_chunks(y ~ poly(x, 5, raw = TRUE), rev(cut_rows(data, size)))
    expect_equal(unname(coef(fit)), rep(1, 6L), tolerance = 1e-14)
    expect_equal(deviance(fit), sum(noise^2), tolerance = 1e-14)
  }
})

test_that("parts may differ in scale by any factor", {
  data <- chunk_data()
  data$x[1:6] <- data$x[1:6] * 1e-200
  data$z[1:6] <- data$z[1:6] * 1e-200
  data$w[7:12] <- data$w[7:12] * 1e-30
  formula <- y ~ poly(x, 3, raw = TRUE) + x:z
  expect_same_fit(
    likelm_chunks(formula, cut_rows(data, 6L), weights = w),
    lm(formula, data, weights = w)
  )
})

test_that("a column that is aliased over all the rows is found", {
  data <- transform(chunk_data(), kelvin = x + 273.15, one = 0.1)
  formula <- y ~ kelvin + x + one + z
  fit <- likelm_chunks(formula, cut_rows(data, 5L))
  expect_same_fit(fit, lm(formula, data))
})

test_that("counts past 2^31 are right", {
  moments <- likelm_moments(y ~ x, d5)
  for (i in 1:32) moments <- merge(moments, moments)
  fit <- likelm(moments)
  n <- 5 * 2^32
  expect_identical(c(nobs(fit), df.residual(fit)), c(n, n - 2))
  expect_equal(unname(coef(fit)), c(0.6, 0.8), tolerance = 1e-15)
  expect_equal(c(logLik(fit)), -n / 2 * (log(2 * pi * 0.72) + 1))
  expect_equal(vcov(fit, variance = "ml")[2L, 2L] * 2^32, 0.072)
  expect_output(print(moments), "21,474,836,480 rows")
  expect_output(print(summary(fit)), "21,?474,?836,?478")
})

test_that("merge() takes any number of parts, empty ones too", {
  part <- function(rows) likelm_moments(y ~ x, d5[rows, ])
  all <- merge(part(0L), part(4:5), part(0L), part(1:3))
  expect_equal(unname(coef(likelm(all))), c(0.6, 0.8))
})

test_that("only moments of one model merge", {
  data <- chunk_data()
  moments <- likelm_moments(y ~ x, data)
  expect_likelm_error(merge(moments, data), "not with a data.frame")
  expect_likelm_error(
    merge(moments, moments, all = TRUE), "Unknown argument `all`"
  )
  others <- list(
    likelm_moments(y ~ z, data), likelm_moments(y ~ z, data[0L, ]),
    likelm_moments(y ~ x, data, weights = w),
    likelm_moments(y ~ x, data, offset = z)
  )
  for (other in others) {
    expect_likelm_error(merge(moments, other), "different models")
  }
  expect_likelm_error(
    merge(likelm_moments(y ~ ., data), likelm_moments(y ~ ., rev(data))),
    "same order"
  )
})

test_that("a constant that differs between parts is refused", {
  power <- function(k) likelm_moments(y ~ I(x^k), d5)
  expect_likelm_error(merge(power(2), power(3)), "`k` in the formula")
  expect_identical(nobs(likelm(merge(power(2), power(2L)))), 10L)
  enclosed <- function(k) {
    f <- function(x) x^k
    likelm_moments(y ~ f(x), d5)
  }
  expect_likelm_error(merge(enclosed(2), enclosed(3)), "`f` in the formula")
  expect_identical(nobs(likelm(merge(enclosed(2), enclosed(2)))), 10L)
  degree <- function(k, raw) likelm_moments(y ~ poly(x, k, raw = raw), d5)
  for (other in list(degree(3, FALSE), degree(2, TRUE))) {
    expect_likelm_error(merge(degree(2, FALSE), other), "other columns")
    expect_likelm_error(merge(other, degree(2, FALSE)), "other columns")
  }
})
