test_that("the posterior has the values found by hand", {
  fit <- likelm_bayes(y ~ x, transform(d5, x = x + 100), 0, c(Inf, 0.1), 1)
  at <- data.frame(x = c(103, 0))
  expect_same(predictive_variance(fit, at)$total, c(1.2, 531.65))
  one <- likelm_bayes(y ~ 0 + x, data.frame(x = 1, y = 2), 0, 1, 1)
  expect_same(log_evidence(one), -2.265512, 1e-6)
})

test_that("posterior and evidence equal the n by n Gaussian formulas", {
  set.seed(1)
  for (n in c(4L, 40L)) {
    d <- shrink_data(n)
    new <- shrink_data(3L)
    x <- model.matrix(~ x * g + z, d)
    at <- model.matrix(~ x * g + z, new)
    prior <- crossprod(matrix(rnorm(70L), 10L)) / 10
    mean <- rnorm(7L) / 10
    formula <- y ~ x * g + z + offset(o)
    fit <- likelm_bayes(formula, d, mean, prior, 0.7, weights = w)

    marginal <- diag(0.49 / d$w) + x %*% prior %*% t(x)
    surprise <- d$y - d$o - x %*% mean
    gain <- prior %*% t(x) %*% solve(marginal)
    covariance <- prior - gain %*% x %*% prior
    expect_same(log_evidence(fit), log_gaussian(surprise, marginal), 1e-9)
    expect_same(coef(fit), drop(mean + gain %*% surprise), 1e-8)
    expect_same(vcov(fit), covariance, 1e-8)
    reach <- qnorm(0.975) * sqrt(diag(covariance))
    expect_same(confint(fit)[, 2L] - coef(fit), reach, 1e-8)
    found <- predictive_variance(fit, new)
    expect_same(found$mean, drop(at %*% coef(fit)) + new$o)
    expect_same(found$parameter, diag(at %*% vcov(fit) %*% t(at)))
    expect_same(found$noise, 0.49 / new$w)
  }
})

test_that("a flat prior is the limit of a wide one, on any column", {
  set.seed(2)
  d <- shrink_data()
  flat <- likelm_bayes(y ~ x + z, d, 1, c(2, 0.5, Inf), 1)
  wide <- likelm_bayes(y ~ x + z, d, 1, c(2, 0.5, 1e14), 1)
  expect_same(coef(flat), coef(wide))
  expect_same(vcov(flat), vcov(wide))
  expect_same(log_evidence(flat), log_evidence(wide) + log(2e14 * pi) / 2)
  all_flat <- likelm_bayes(y ~ x + z + I(2 * z), d, 0, Inf, 1)
  ml <- likelm(y ~ x + z + I(2 * z), d, sigma = 1)
  expect_equal(confint(all_flat), confint(ml))
})

# The default posterior, one n by n Gaussian for each scale on the grid.
direct_learned <- function(x, y) {
  n <- length(y)
  spread <- sqrt(colMeans(scale(x, scale = FALSE)^2))
  basis <- qr.Q(qr(matrix(1, n)), complete = TRUE)[, -1L]
  z <- crossprod(basis, x) / rep(spread, each = n - 1L)
  t <- drop(crossprod(basis, y))
  grid <- 10^seq(-4, 16, by = 1 / 8)
  prior <- grid / (1 + grid^2) / sum(grid / (1 + grid^2))
  parts <- lapply(grid[grid < 1e6], function(tau) {
    marginal <- diag(n - 1L) + tau^2 * tcrossprod(z)
    gain <- tau^2 * t(z) %*% solve(marginal, tol = 0)
    misfit <- sum(t * solve(marginal, t, tol = 0))
    mean <- drop(gain %*% t) / spread
    within <- solve(crossprod(z) + diag(tau^-2, ncol(z))) / tcrossprod(spread)
    density <- gamma((n - 1) / 2) * (pi * misfit)^((1 - n) / 2) /
      sqrt(n * det(marginal))
    noise <- misfit / (n - 3)
    density * c(1, noise, mean, noise * within + tcrossprod(mean))
  })
  sums <- drop(do.call(cbind, parts) %*% prior[grid < 1e6])
  mean <- sums[2L + seq_len(ncol(x))] / sums[1L]
  list(
    evidence = log(sums[1L]), sigma = sqrt(sums[2L] / sums[1L]), mean = mean,
    covariance = sums[-seq_len(ncol(x) + 2L)] / sums[1L] - tcrossprod(mean)
  )
}

test_that("the learned scale's posterior is the mixture its prior implies", {
  set.seed(3)
  d <- shrink_data(15L)
  fit <- likelm_bayes(y ~ x + z + o, d, prior_scale = "learned")
  right <- direct_learned(as.matrix(d[c("x", "z", "o")]), d$y)
  expect_same(log_evidence(fit), right$evidence, 1e-9)
  expect_same(sigma(fit), right$sigma, 1e-9)
  expect_same(coef(fit)[-1L], right$mean, 1e-9)
  expect_same(vcov(fit)[-1L, -1L], right$covariance, 1e-9)
})

test_that("the default prior does not depend on units", {
  fit <- likelm_bayes(y ~ x, d5_weighted, weights = w)
  big <- likelm_bayes(I(y * 1e6) ~ x, d5_weighted, weights = w * 1e-3)
  expect_same(coef(summary(big)), 1e6 * coef(summary(fit)), 1e-13)
  moved <- likelm_bayes(I(y + 1e3) ~ I(100 + x / 7), d5_weighted, weights = w)
  expect_same(fitted(moved), fitted(fit) + 1e3, 1e-13)
  expect_same(log_evidence(moved), log_evidence(fit))
})

test_that("the default prior leaves precise data alone", {
  set.seed(4)
  d <- data.frame(x = 1:30, y = 1:30 + rnorm(30L) * 1e-9)
  expect_same(sigma(likelm_bayes(y ~ x, d)), sigma(likelm(y ~ x, d)), 0.05)
})

test_that("the default prior's intervals cover a real slope at n = 20", {
  set.seed(5)
  x <- seq(-1.7, 1.7, length.out = 20L)
  hits <- replicate(400L, {
    y <- 0.4 * x + rnorm(20L)
    fit <- likelm_bayes(y ~ x)
    slope <- confint(fit, "x")
    new <- predict(fit, data.frame(x = 1), interval = "prediction")
    future <- 0.4 + rnorm(1L)
    c(prod(slope - 0.4) < 0, prod(new[-1L] - future) < 0, diff(c(slope)) > 0.2)
  })
  expect_gt(mean(hits[1L, ]), 0.85)
  expect_equal(mean(hits[2L, ]), 0.95, tolerance = 0.03)
  expect_true(all(hits[3L, ]))
})

test_that("draws have the posterior's moments, and intervals their mass", {
  set.seed(6)
  for (d in list(shrink_data(20L)[c("y", "x", "z")], wide_data(12L, 20L))) {
    fit <- likelm_bayes(y ~ ., d)
    draws <- sample_coef(fit, 4e4)
    errors <- sqrt(diag(vcov(fit)))
    expect_lt(max(abs(colMeans(draws) - coef(fit)) / errors), 0.02)
    expect_lt(max(abs(cov(draws) - vcov(fit)) / tcrossprod(errors)), 0.06)
    limits <- confint(fit)
    inside <- rowMeans(t(draws) > limits[, 1L] & t(draws) < limits[, 2L])
    expect_lt(max(abs(inside - 0.95)), 0.025)
  }
})

test_that("a constant column is aliased, and changes nothing else", {
  d <- transform(olympic100m, k = 3)
  fit <- likelm_bayes(time ~ year + k, d)
  right <- likelm_bayes(time ~ year, d)
  expect_same(coef(fit), c(coef(right), NA))
  expect_same(predictive_variance(fit, d), predictive_variance(right, d))
  folds <- rep(1:3, 9L)
  expect_same(cross_validate(fit, folds)$mse, cross_validate(right, folds)$mse)
})

test_that("priors are matched by name", {
  right <- likelm_bayes(y ~ x, d5, c(0, 2), c(Inf, 3), 1)
  named <- c(x = 3, "(Intercept)" = Inf)
  square <- matrix(c(3, 0, 0, Inf), 2L, dimnames = list(names(named), NULL))
  for (prior in list(named, square)) {
    fit <- likelm_bayes(y ~ x, d5, c(x = 2, "(Intercept)" = 0), prior, 1)
    expect_equal(coef(fit), coef(right))
  }
})

test_that("a prior that makes no sense is refused", {
  with_cov <- function(prior) likelm_bayes(y ~ x, d5, 0, prior, 1)
  expect_likelm_error(likelm_bayes(y ~ x, d5, prior_cov = 1), "Give `sigma`")
  expect_likelm_error(with_cov(c(1, NA)), "no missing value")
  expect_likelm_error(with_cov(1:3), "cover the 2 coefficients")
  expect_likelm_error(with_cov(c(x = 1, z = 1)), "by name")
  expect_likelm_error(with_cov(c(1, 0)), "`x` a positive variance")
  expect_likelm_error(with_cov(matrix(c(Inf, 1, 1, 1), 2L)), "covariances of 0")
  expect_likelm_error(with_cov(matrix(c(1, 0, 0.5, 1), 2L)), "symmetric")
  expect_likelm_error(with_cov(matrix(c(1, 2, 2, 1), 2L)), "positive definite")
  expect_likelm_error(likelm_bayes(y ~ x, d5[1:3, ]), "fewer than 4 rows")
  expect_likelm_error(likelm_bayes(0 * y + 1 ~ x, d5), "does not vary")
  expect_likelm_error(log_evidence(likelm(y ~ x, d5)), "likelm_bayes")
})

test_that("printing names what the evidence is flat in", {
  learned <- likelm_bayes(y ~ x, d5, prior_scale = "learned")
  expect_output(print(learned), "flat in `\\(Intercept\\)` and")
  known <- likelm_bayes(y ~ x, d5, 0, 1, 2)
  expect_output(print(summary(known)), "2 \\(known\\)")
})

test_that("the default posterior is that of the prior which the help states", {
  d <- withr::with_seed(3, shrink_data(12L))
  z <- scale(d[c("x", "z")]) * sqrt(12 / 11)
  parts <- svd(z)
  t <- d$y - mean(d$y)
  along <- drop(crossprod(parts$u, t))
  least <- 2.5 * sqrt(2 * mean(t^2))
  # On the prior's grid of sigma / omega, and by the midpoint rule in
  # log(sigma).
  grid <- expand.grid(
    sigma = exp(seq(-4, 5, by = 0.02)), ratio = exp(-seq(0.125, 12, 0.25)) / 2
  )
  omega <- grid$sigma / grid$ratio
  variances <- grid$sigma^2 + outer(omega^2, parts$d^2)
  likelihood <- (2 * pi)^(-11 / 2) / sqrt(12) * grid$sigma^-9 *
    exp(-(sum(t^2) - sum(along^2)) / grid$sigma^2 / 2) *
    exp(-drop(log(variances) %*% c(1, 1) + (1 / variances) %*% along^2) / 2)
  mass <- likelihood * 2 * dnorm(least / omega) * least / omega *
    4 * sinh(0.125) * grid$ratio * 0.02
  kept <- colSums(mass * (1 - grid$sigma^2 / variances)) / sum(mass)
  slopes <- parts$v %*% (kept * along / parts$d) / attr(z, "scaled:scale")

  fit <- likelm_bayes(y ~ x + z, d)
  expect_same(log_evidence(fit), log(sum(mass)), 1e-8)
  expect_same(sigma(fit), sqrt(sum(mass * grid$sigma^2) / sum(mass)), 1e-8)
  expect_same(coef(fit)[-1L], slopes * sqrt(12 / 11), 1e-8)
})

test_that("the default prior's intervals cover sparse and dense effects", {
  withr::local_seed(8)
  x <- matrix(rnorm(3000L), 100L)
  truths <- list(c(1, numeric(29L)), c(0.4, numeric(29L)), rnorm(30L))
  for (truth in truths) {
    hits <- replicate(200L, {
      y <- drop(x %*% truth) + rnorm(100L)
      limits <- confint(likelm_bayes(y ~ x))[-1L, ]
      limits[, 1L] < truth & truth < limits[, 2L]
    })
    expect_gte(mean(hits[1L, ]), 0.9)
    expect_equal(mean(hits), 0.95, tolerance = 0.02)
  }
})

test_that("the default prior leaves a curve in raw powers of the year", {
  formula <- time ~ poly(year, 2, raw = TRUE)
  d <- transform(olympic100m, time = time + ((year - 1950) / 40)^2)
  limits <- confint(likelm_bayes(formula, d))
  estimate <- coef(likelm(formula, d))
  expect_true(all(limits[, 1L] < estimate & estimate < limits[, 2L]))
  expect_gt(limits[3L, 1L], 0)
})

test_that("only a prior with no `prior_cov` has a scale to choose", {
  expect_likelm_error(
    likelm_bayes(y ~ x, d5, 0, 1, 1, prior_scale = "weak"),
    "leave `prior_scale`"
  )
})
