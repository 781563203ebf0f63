test_that("ridge gives the values found by hand", {
  plain <- likelm_ridge(y ~ x, d5, 10, standardize = FALSE)
  expect_same(coef(plain), c(1.8, 0.4))
  expect_same(plain$path$loo, 2.101833, 1e-6)
  expect_same(coef(likelm_ridge(y + 100 ~ x, d5, 10, FALSE)), c(101.8, 0.4))
  standard <- likelm_ridge(y ~ x, d5, 10)
  expect_same(coef(standard), c(2.2, 0.8 / 3))
  expect_same(cross_validate(standard)$mse, 2.425003, 1e-6)
})

test_that("ridge equals MASS::lm.ridge on collinear data", {
  skip_if_not_installed("MASS")
  lambda <- c(1e-3, 0.1, 1, 100)
  right <- MASS::lm.ridge(Employed ~ ., longley, lambda = lambda)
  fit <- likelm_ridge(Employed ~ ., longley, lambda)
  expect_same(coef(fit, lambda), coef(right))
  right <- MASS::lm.ridge(mpg ~ 0 + wt + hp, mtcars, lambda = 2)
  expect_same(coef(likelm_ridge(mpg ~ 0 + wt + hp, mtcars, 2)), coef(right))
})

test_that("ridge tends to the ML fit, however collinear the columns", {
  cases <- list(
    list(Employed ~ ., longley, 1e-20),
    list(time ~ poly(year, 8, raw = TRUE), olympic100m, 1e-50)
  )
  for (case in cases) {
    ml <- likelm(case[[1L]], case[[2L]])
    for (lambda in c(0, case[[3L]])) {
      fit <- likelm_ridge(case[[1L]], case[[2L]], lambda)
      expect_lt(relative_error(coef(fit), coef(ml)), 1e-11)
      expect_lt(relative_error(diag(vcov(fit)), diag(vcov(ml))), 1e-11)
      expect_same(predict(fit, se.fit = TRUE), predict(ml, se.fit = TRUE))
    }
  }
})

test_that("raw powers are shrunk as exact rationals shrink them", {
  skip_if_not_installed("gmp")
  x <- exact_powers(olympic100m$year, 6L)
  new <- exact_powers(2024, 6L)
  for (lambda in c(1e-12, 1, 1e12, 1e30)) {
    sums <- gmp::crossprod(x) + gmp::as.bigq(diag(c(0, rep(lambda, 6L))))
    coef <- solve(sums, gmp::crossprod(x, gmp::as.bigq(olympic100m$time)))
    fit <- likelm_ridge(
      time ~ poly(year, 6, raw = TRUE), olympic100m, lambda, FALSE
    )
    expect_lt(relative_error(coef(fit), as.double(coef)), 1e-12)
    mean <- as.double(sum(c(new) * c(coef)))
    expect_same(predict(fit, data.frame(year = 2024)), mean, 1e-12)
  }
})

test_that("the path equals direct solutions and refits, weighted too", {
  set.seed(1)
  for (n in c(40L, 300L)) {
    d <- shrink_data(n)
    lambda <- c(0.1, 3, 200)
    fit <- likelm_ridge(y ~ x * g + z + offset(o), d, lambda, weights = w)
    x <- model.matrix(~ x * g + z, d)
    for (i in 1:3) {
      penalty <- lambda[i] * ridge_penalty(x, d$w)
      coef <- direct_ridge(x, d$y - d$o, d$w, penalty)
      expect_same(coef(fit, lambda[i]), coef)
      expect_same(predict(fit, lambda = lambda[i]), drop(x %*% coef) + d$o)
      inverse <- solve(crossprod(x, d$w * x) + penalty)
      df <- sum(diag(inverse %*% crossprod(x, d$w * x)))
      rss <- sum(d$w * (d$y - d$o - x %*% coef)^2)
      loo <- weighted.mean(ridge_misses(x, d$y - d$o, d$w, penalty)^2, d$w)
      gcv <- rss / sum(d$w) / (1 - df / n)^2
      expect_same(unlist(fit$path[i, ]), c(lambda[i], df, loo, gcv))
      expect_same(vcov(fit, lambda[i]), inverse * rss / (n - df))
    }
    expect_identical(fit$lambda, lambda[which.min(fit$path$loo)])
  }
})

test_that("there may be more columns than rows", {
  set.seed(2)
  d <- wide_data()
  new <- wide_data(3L)
  fit <- likelm_ridge(y ~ ., d, 4)
  x <- model.matrix(y ~ ., d)
  at <- model.matrix(y ~ ., new)
  penalty <- 4 * ridge_penalty(x)
  coef <- direct_ridge(x, d$y, 1, penalty)
  expect_same(coef(fit), coef)
  covariance <- sigma(fit)^2 * solve(crossprod(x) + penalty)
  expect_same(vcov(fit), covariance)
  found <- predict(fit, new, se.fit = TRUE)
  expect_same(found$fit, drop(at %*% coef))
  expect_same(found$se.fit^2, diag(at %*% covariance %*% t(at)))
  for (folds in list(1:12, rep(1:3, 4L))) {
    right <- ridge_misses(x, d$y, rep(1, 12L), penalty, folds)
    expect_same(cross_validate(fit, folds)$residuals, right)
  }
  expect_false(anyNA(likelm_ridge(y ~ ., d)$path))
})

test_that("duplicate columns share a coefficient, and constants have none", {
  d <- transform(d5, z = 2 * x, k = c(0.3, 0.1 + 0.2, 0.3, 0.3, 0.3))
  fit <- likelm_ridge(y ~ x + k + z, d, 20)
  expect_same(coef(fit), c(2.2, 0.4 / 3, NA, 0.2 / 3))
  new <- data.frame(x = 6, z = 0, k = c(0.3, 1))
  expect_warning(means <- predict(fit, new), "No estimate for 1 row")
  expect_same(means, c(3, NA))
})

test_that("standardised ridge does not depend on units", {
  set.seed(3)
  d <- shrink_data()
  fit <- likelm_ridge(y ~ x + z, d)
  scaled <- likelm_ridge(I(y * 1e-100) ~ I(x * 1e150) + I(z * 1e-150), d)
  expect_same(scaled$lambda, fit$lambda)
  units <- 10^c(-100, -250, 50)
  expect_lt(relative_error(coef(scaled), coef(fit) * units), 1e-9)
})

test_that("the default penalties run from least squares to the mean", {
  fit <- likelm_ridge(Employed ~ ., longley)
  expect_identical(nrow(fit$path), 100L)
  expect_same(range(fit$path$df), c(1, 7), 1e-3)
  expect_same(coef(likelm_ridge(y ~ 1, d5)), 3)
  by_gcv <- likelm_ridge(Employed ~ ., longley, criterion = "gcv")
  expect_identical(by_gcv$lambda, fit$path$lambda[which.min(fit$path$gcv)])
})

test_that("bad penalties are refused", {
  expect_likelm_error(likelm_ridge(y ~ x, d5, -1), "not be negative")
  expect_likelm_error(likelm_ridge(y ~ x, d5, NA), "finite numbers")
  expect_likelm_error(likelm_ridge(y ~ x + I(2 * x), d5, 0), "aliased")
  expect_likelm_error(likelm_ridge(y ~ x, d5[1L, ], 1:2), "too few rows")
  expect_likelm_error(vcov(likelm_ridge(y ~ x, d5), 1:2), "one number")
})

test_that("many overlapping bases are shrunk as direct solutions shrink them", {
  set.seed(1)
  for (shape in list(c(25L, 60L), c(60L, 40L), c(25L, 300L))) {
    t <- runif(shape[1L], 0, 6)
    y <- sin(2 * t) + rnorm(shape[1L]) / 4
    bases <- exp(-outer(t, seq(0, 6, length.out = shape[2L]), "-")^2 / 2)
    x <- cbind(1, bases)
    w <- rep(1, shape[1L])
    penalty <- 0.01 * ridge_penalty(x)
    fit <- likelm_ridge(y ~ bases, lambda = 0.01)
    expect_same(coef(fit), direct_ridge(x, y, w, penalty), 1e-8)
    misses <- ridge_misses(x, y, w, penalty)
    expect_same(cross_validate(fit)$residuals, misses, 1e-8)
    expect_same(fit$path$loo, mean(misses^2), 1e-8)

    prior <- 0.5^abs(outer(seq_len(ncol(x)), seq_len(ncol(x)), "-"))
    mean <- seq_len(ncol(x)) / 1000
    fit <- likelm_bayes(y ~ bases, NULL, mean, prior, sigma = 1)
    marginal <- x %*% prior %*% t(x) + diag(w)
    expect_same(
      coef(fit), mean + c(prior %*% t(x) %*% solve(marginal, y - x %*% mean))
    )
    expect_same(log_evidence(fit), log_gaussian(y - x %*% mean, marginal))
  }
})
