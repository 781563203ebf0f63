test_that("leave-one-out and k-fold equal refits, weighted and ridge too", {
  set.seed(1)
  d <- shrink_data()
  formula <- y ~ x * g + z + offset(o)
  x <- model.matrix(formula, d)
  fits <- list(
    likelm(formula, d, weights = w), likelm_ridge(formula, d, 5, weights = w)
  )
  for (i in 1:2) {
    penalty <- c(0, 5)[i] * ridge_penalty(x, d$w)
    for (folds in list(NULL, 5, rep(letters[1:4], each = 10L))) {
      found <- cross_validate(fits[[i]], folds)
      right <- ridge_misses(x, d$y - d$o, d$w, penalty, found$folds %||% 1:40)
      expect_same(found$residuals, right, 1e-9)
      expect_same(found$mse, weighted.mean(right^2, d$w), 1e-9)
    }
  }
})

test_that("k-fold equals refits on many rows and levels, on every kernel", {
  set.seed(2)
  d <- transform(shrink_data(30000L), h = gl(12L, 7L, 30000L))
  folds <- sample(3L, nrow(d), replace = TRUE)
  for (formula in c(y ~ x + z + g + o, y ~ x + h)) {
    right <- refit_misses(d$y, folds, function(held) {
      predict(lm(formula, d[-held, ], weights = w), d[held, ])
    })
    for (kernel in cpp_kernels()) {
      withr::local_options(likelm.kernel = kernel)
      fit <- likelm(formula, d, weights = w)
      expect_same(cross_validate(fit, folds)$residuals, right)
    }
  }
})

test_that("a Bayesian fit's errors equal those of its refits", {
  set.seed(3)
  # With rows of 1 and -1 and no intercept, no refit changes the scales.
  d <- data.frame(x = rep(c(1, -1), 6L), z = rep(c(1, -1), each = 6L))
  d$y <- d$x + c(rnorm(11L), 8)
  makers <- list(
    function(d) likelm_bayes(y ~ 0 + x + z, d, prior_scale = "learned"),
    function(d) {
      likelm_bayes(y ~ 0 + x + z, d, sigma = 2, prior_scale = "learned")
    },
    function(d) likelm_bayes(y ~ x + z, d, 1, c(2, Inf, 0.3), 2)
  )
  for (make in makers) {
    for (folds in list(1:12, rep(1:3, 4L))) {
      right <- refit_misses(d$y, folds, function(held) {
        predict(make(d[-held, ]), d[held, ])
      })
      expect_same(cross_validate(make(d), folds)$residuals, right)
    }
  }
})

test_that("one far row does not cancel the others", {
  set.seed(4)
  for (n in c(10L, 300000L)) {
    d <- data.frame(x = c(rnorm(n - 1L), 1e10), y = rnorm(n))
    right <- d$y[n] - predict(lm(y ~ x, d[-n, ]), d[n, ])
    fit <- likelm(y ~ x, d)
    expect_same(cross_validate(fit)$residuals[n], right, 1e-8)
    folds <- c(rep_len(1:2, n - 1L), 3L)
    expect_same(cross_validate(fit, folds)$residuals[n], right, 1e-8)
  }
})

test_that("a row of great weight can still be predicted", {
  fit <- likelm(y ~ x, rbind(cbind(d5, w = 1), c(6, 7, 1e16)), weights = w)
  expect_same(cross_validate(fit)$residuals[6L], 7 - 5.4)
})

test_that("a row that the others cannot predict is NA and named", {
  fit <- likelm(y ~ g, transform(d5, g = c("a", "a", "a", "a", "b")))
  for (folds in list(NULL, c(1, 1, 2, 2, 2))) {
    expect_warning(found <- cross_validate(fit, folds), "predict row 5,")
    expect_identical(unname(is.na(found$residuals)), 1:5 == 5L)
    expect_identical(found$mse, NA_real_)
    expect_output(print(found), "predict row 5,")
  }
  d <- transform(d5, x = x / 10, z = x * 0.3 + c(0, 1e-3, 0, 0, 0))
  expect_warning(cross_validate(likelm(y ~ x + z, d)), "predict row 2,")
})

test_that("labels follow the rows through gaps and weights of zero", {
  d <- rbind(c(NA, 1, 1), d5_weighted, c(6, 100, 0))
  fit <- likelm(y ~ x, d, weights = w, na.action = na.exclude)
  labels <- c(1, 2, 1, 2, 3)
  right <- cross_validate(likelm(y ~ x, d5_weighted, weights = w), labels)
  for (folds in list(c(NA, labels, 1), c(labels, NA))) {
    found <- cross_validate(fit, folds)
    expect_same(found$residuals, c(NA, right$residuals, residuals(fit)[7L]))
    expect_same(as.character(found$folds), c(NA, paste(labels), NA))
    expect_same(found$mse, right$mse)
  }
})

test_that("random folds are even, and follow the seed", {
  fit <- likelm(time ~ year, olympic100m)
  draw <- function(seed) withr::with_seed(seed, cross_validate(fit, 4)$folds)
  expect_identical(draw(1), draw(1))
  expect_false(identical(draw(1), draw(2)))
  expect_same(sort(tabulate(draw(1))), c(6, 7, 7, 7))
  expect_output(print(cross_validate(fit, 4)), "4-fold")
})

test_that("bad folds are refused", {
  fit <- likelm(y ~ x, d5)
  expect_likelm_error(cross_validate(fit, 1), "at least 2")
  expect_likelm_error(cross_validate(fit, 6), "6 `folds` of 5 rows")
  expect_likelm_error(cross_validate(fit, 1:3), "each of the 5 rows")
  expect_likelm_error(cross_validate(fit, c(1, 2, NA, 1, 2)), "in row 3")
  expect_likelm_error(cross_validate(fit, rep("a", 5L)), "two labels")
  withr::local_options(likelm.memory = 1000)
  expect_likelm_error(cross_validate(fit, 3), "Use fewer `folds`")
})
