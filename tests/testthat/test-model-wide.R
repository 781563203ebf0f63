test_that("a wide ridge path equals direct solutions and refits", {
  set.seed(1)
  d <- spanned_data()
  d$x[2L, ] <- d$x[1L, ]
  d[2L, c("z", "g")] <- d[1L, c("z", "g")]
  lambda <- c(0.5, 400)
  fit <- likelm_ridge(y ~ x + g * z + offset(o), d, lambda, weights = w)
  expect_true(is_wide(as_model(fit)))
  x <- model.matrix(~ x + g * z, d)
  for (i in 1:2) {
    penalty <- lambda[i] * ridge_penalty(x, d$w)
    coef <- direct_ridge(x, d$y - d$o, d$w, penalty)
    expect_same(coef(fit, lambda[i]), coef, 1e-8)
    expect_same(fitted(fit, lambda[i]), c(x %*% coef) + d$o)
    misses <- ridge_misses(x, d$y - d$o, d$w, penalty)
    expect_same(fit$path$loo[i], weighted.mean(misses^2, d$w), 1e-8)
  }
  penalty <- fit$lambda * ridge_penalty(x, d$w)
  for (folds in list(1:14, rep(1:2, 7L))) {
    expect_same(
      cross_validate(fit, folds)$residuals,
      ridge_misses(x, d$y - d$o, d$w, penalty, folds), 1e-8
    )
  }
  expect_likelm_error(coef(fit, 0), "aliased")
})

test_that("a wide fit equals MASS::lm.ridge, with an intercept or without", {
  skip_if_not_installed("MASS")
  set.seed(2)
  d <- spanned_data()
  for (formula in c(y ~ x, y ~ 0 + x)) {
    right <- MASS::lm.ridge(formula, d, lambda = c(1, 30))
    expect_same(coef(likelm_ridge(formula, d), c(1, 30)), coef(right))
  }
})

test_that("columns on far scales are shrunk as exact rationals shrink them", {
  skip_if_not_installed("gmp")
  set.seed(3)
  d <- spanned_data(6L)
  d$x[, 1:3] <- d$x[, 1:3] * rep(c(1e20, 1e9, 1e-12), each = 6L)
  d$x[, 4L] <- d$x[, 4L] + 1e9
  x <- gmp::as.bigq(d$x)
  centring <- gmp::as.bigq(6 * diag(6L) - 1) / 6
  centred <- gmp::crossprod(centring, x)
  for (lambda in c(1e-6, 100)) {
    sums <- gmp::tcrossprod(centred) + gmp::as.bigq(diag(lambda, 6L))
    right <- as.double(gmp::crossprod(centred, solve(sums, gmp::as.bigq(d$y))))
    fit <- likelm_ridge(y ~ x, d, lambda, standardize = FALSE)
    expect_lt(relative_error(coef(fit)[-1L], right), 1e-11)
  }
})

test_that("a wide Bayesian fit is the one that moments give", {
  set.seed(4)
  d <- spanned_data()
  moments <- likelm_moments(y ~ x + z, d, weights = w)
  priors <- list(
    list(), list(prior_scale = "learned", prior_mean = 0.01), list(sigma = 2),
    list(prior_cov = c(Inf, rep(0.1, 260L), Inf), sigma = 1, prior_mean = 0.1)
  )
  new <- spanned_data(3L)
  for (prior in priors) {
    fit <- do.call(likelm_bayes, c(list(y ~ x + z, d, weights = d$w), prior))
    right <- do.call(likelm_bayes, c(list(moments), prior))
    expect_same(summary(fit)$coefficients, summary(right)$coefficients)
    expect_same(log_evidence(fit), log_evidence(right))
    expect_same(
      predict(fit, new, se.fit = TRUE), predict(right, new, se.fit = TRUE)
    )
  }
  first <- likelm_bayes(y ~ x, d[1:10, ])
  expect_same(coef(add_rows(first, d[11:14, ])), coef(likelm_bayes(y ~ x, d)))
})

test_that("a constant column is aliased, and rows that vary it have no mean", {
  set.seed(5)
  d <- spanned_data()
  d$x[, 2:3] <- rep(c(0, 0.7), each = 14L)
  fit <- likelm_ridge(y ~ x, d, 2)
  expect_identical(unname(which(is.na(coef(fit)))), 3:4)
  expect_same(coef(fit)[-(3:4)], coef(likelm_ridge(y ~ x[, -(2:3)], d, 2)))
  new <- d[1:4, ]
  new$x[2L, 2L] <- new$x[3L, 3L] <- 1
  new$x[4L, 9L] <- NA
  expect_warning(means <- predict(fit, new), "No estimate for 2 rows")
  expect_same(means, c(fitted(fit)[1L], NA, NA, NA))
  d$x[] <- 0
  expect_same(coef(likelm_ridge(y ~ 0 + x, d, 1, FALSE)), numeric(260L))
})

test_that("rows out of use take no part in a wide fit", {
  set.seed(6)
  d <- spanned_data()
  d$w[1L] <- 0
  d$x[2L, 5L] <- NA
  fit <- likelm_ridge(y ~ x, d, weights = w, subset = -3L)
  right <- likelm_ridge(y ~ x, d[-(1:3), ], weights = w)
  expect_same(fit$path, right$path)
  expect_same(fitted(fit), predict(right, d[-(2:3), ]))
  expect_same(cross_validate(fit)$mse, cross_validate(right)$mse)
})

test_that("powers that rounding would blur are fitted from moments", {
  set.seed(7)
  d <- data.frame(g = gl(70L, 3L), t = 1e6 + rnorm(210L), y = rnorm(210L))
  fit <- likelm_ridge(y ~ g * poly(t, 3, raw = TRUE), d, 1e-20)
  expect_false(is_wide(as_model(fit)))
})

test_that("a fit too wide for square matrices works, and saves its rows", {
  withr::local_options(likelm.memory = 80 * 200^2)
  set.seed(8)
  d <- spanned_data()
  expect_likelm_error(likelm(y ~ x, d), "columns wide")
  for (fit in list(likelm_ridge(y ~ x, d), likelm_bayes(y ~ x, d))) {
    expect_lt(length(serialize(fit, NULL)), 3 * 8 * length(d$x))
    again <- reloaded(fit)
    expect_same(summary(again)$coefficients, summary(fit)$coefficients)
    expect_same(predict(again, d[1:2, ]), fitted(fit)[1:2])
    expect_same(cross_validate(again), cross_validate(fit))
    expect_identical(dim(sample_coef(again, 2)), c(2L, 261L))
    expect_likelm_error(vcov(fit), "square matrix of 261 coefficients")
  }
  withr::local_options(likelm.memory = 80 * 100^2)
  expect_likelm_error(likelm_ridge(y ~ x, d), "columns wide")
})

test_that("a wide fit's terms are those that moments give", {
  set.seed(9)
  d <- spanned_data()
  fits <- list(
    likelm_ridge(y ~ x + g, d, 3),
    likelm_ridge(likelm_moments(y ~ x + g, d), lambda = 3)
  )
  terms <- lapply(fits, predict, d[1:3, ], type = "terms", se.fit = TRUE)
  expect_equal(terms[[1L]], terms[[2L]], tolerance = 1e-9)
})
