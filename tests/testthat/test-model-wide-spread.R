test_that("a wide fit's errors are those of the direct covariance", {
  set.seed(1)
  d <- spanned_data()
  # This column lies all but wholly in the span.
  d$x[, 1L] <- (d$x[, 1L] - mean(d$x[, 1L])) * 1e7
  fit <- likelm_ridge(y ~ x, d, 3, standardize = FALSE, weights = w)
  x <- cbind(1, d$x)
  precision <- crossprod(x, d$w * x) + diag(c(0, rep(3, 260L)))
  covariance <- sigma(fit)^2 * chol2inv(chol(precision))
  expect_same(vcov(fit), covariance, 1e-9)
  errors <- summary(fit)$coefficients[, "Std. Error"]
  expect_lt(relative_error(errors, sqrt(diag(covariance))), 1e-9)
  new <- rbind(d[1:2, ], spanned_data(3L))
  x <- cbind(1, new$x)
  expect_lt(relative_error(
    predict(fit, new, se.fit = TRUE)$se.fit,
    sqrt(rowSums(x %*% covariance * x))
  ), 1e-8)
})

test_that("a wide fit's draws have its means and variances", {
  set.seed(2)
  d <- spanned_data()
  fits <- list(
    likelm_ridge(y ~ x, d, 500), likelm_bayes(y ~ x, d),
    likelm_bayes(y ~ x, d, prior_scale = "learned")
  )
  x <- t(cbind(1, rbind(d$x[1:2, ], spanned_data(2L)$x)))
  for (fit in fits) {
    sigma <- if (inherits(fit, "likelm_ridge")) sigma(fit)
    draws <- sample_coef(fit, 4000, sigma = sigma) %*% x
    sds <- sqrt(diag(crossprod(x, vcov(fit) %*% x)))
    expect_lt(max(abs(colMeans(draws) - coef(fit) %*% x) / sds), 0.07)
    expect_lt(relative_error(apply(draws, 2L, sd), sds), 0.12)
  }
})
