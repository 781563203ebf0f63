descent_problem <- function(n = 120L, p = 6L) {
  withr::local_seed(n + p)
  x <- cbind(1, matrix(rnorm(n * (p - 1L)) * rbinom(n * (p - 1L), 1, 0.6), n))
  list(x = x, y = drop(x %*% seq_len(p)) + rnorm(n))
}

as_sparse <- function(x) {
  skip_if_not_installed("Matrix")
  at <- which(x != 0 | is.na(x), arr.ind = TRUE)
  Matrix::sparseMatrix(at[, 1L], at[, 2L], x = x[at], dims = dim(x))
}

# One battery for each method on each kind of matrix.
routes <- expand.grid(
  method = c("cg", "gradient"), storage = c("dense", "sparse"),
  stringsAsFactors = FALSE
)
for (route in split(routes, seq_len(nrow(routes)))) {
  descend <- function(x, y, ...) {
    if (route$storage == "sparse") x <- as_sparse(x)
    likelm_descent(x, y, route$method, ...)
  }
  on_route <- function(property) paste0(property, " (", toString(route), ")")

  test_that(on_route("the fit is lm's, with or without an intercept"), {
    d <- descent_problem()
    for (x in list(d$x, d$x[, -1L], cbind(d$x[, -1L], -2.5))) {
      fit <- descend(x, d$y)
      oracle <- lm(d$y ~ 0 + x)
      expect_true(fit$converged)
      expect_equal(coef(fit), unname(coef(oracle)), tolerance = 1e-10)
      expect_equal(residuals(fit), unname(resid(oracle)), tolerance = 1e-10)
      expect_equal(fitted(fit), unname(fitted(oracle)), tolerance = 1e-10)
      expect_equal(sigma(fit), sigma(oracle), tolerance = 1e-12)
      expect_equal(BIC(fit), BIC(oracle), tolerance = 1e-12)
    }
  })

  test_that(on_route("units change only the units of the answer"), {
    d <- descent_problem()
    units <- 10^c(3, -150, 150, 0, -9, 9)
    oracle <- lm.fit(d$x, d$y)$coefficients
    for (unit in c(1e-140, 1e140)) {
      fit <- descend(d$x %*% diag(units), d$y * unit)
      expect_lt(max(abs(coef(fit) * units / unit / oracle - 1)), 1e-10)
    }
  })

  test_that(on_route("a timestamp is told from the intercept"), {
    d <- descent_problem()
    second <- seq_along(d$y)
    oracle <- lm.fit(cbind(d$x, second), d$y)
    fit <- descend(cbind(d$x, 1.7e12 + second), d$y)
    expect_lt(max(abs(coef(fit) / oracle$coefficients - 1)[-1L]), 1e-9)
    expect_equal(residuals(fit), oracle$residuals, tolerance = 1e-10)
  })

  test_that(on_route("zero and collinear columns leave the fit unchanged"), {
    d <- descent_problem()
    nearly_constant <- rep_len(c(0.3, 0.1 + 0.2), length(d$y))
    fit <- descend(cbind(0, d$x, d$x[, 2L] + 273.15, 7, nearly_constant), d$y)
    expect_identical(unname(which(is.na(coef(fit)))), 1L)
    expect_equal(residuals(fit), lm.fit(d$x, d$y)$residuals, tolerance = 1e-10)
    expect_equal(fitted(descend(0 * d$x, d$y)), 0 * d$y)
  })

  test_that(on_route("tiny noise is measured, and none is an exact fit"), {
    d <- descent_problem()
    signal <- drop(d$x %*% 1:6)
    fit <- expect_silent(descend(d$x, signal + 1e-9 * d$y))
    expect_equal(1e9 * sigma(fit), sigma(lm(d$y ~ d$x)), tolerance = 1e-5)
    for (y in list(signal, 0 * signal, 0 * signal + 0.1)) {
      expect_warning(fit <- descend(d$x, y), "fits `y` exactly")
      expect_equal(drop(d$x %*% coef(fit)), y, tolerance = 1e-13)
      expect_identical(c(sigma(fit), logLik(fit)), c(0, Inf))
    }
  })

  test_that(on_route("more columns than rows interpolate"), {
    d <- descent_problem(10L, 40L)
    expect_warning(fit <- descend(d$x, d$y), "fits `y` exactly")
    expect_equal(drop(d$x %*% coef(fit)), d$y, tolerance = 1e-12)
    expect_identical(sigma(fit), NA_real_)
  })

  test_that(on_route("stopping early warns, and reports where it stopped"), {
    d <- descent_problem()
    expect_warning(
      fit <- descend(d$x, d$y, max_iterations = 2),
      "not converged after 2 iterations",
      class = "likelm_not_converged"
    )
    expect_false(fit$converged)
    expect_length(fit$gradient, 3L)
    expect_equal(residuals(fit), d$y - drop(d$x %*% coef(fit)))
  })

  test_that(on_route("a value that is not finite is refused by its place"), {
    d <- descent_problem()
    for (bad in c(NA, NaN, Inf, -Inf)) {
      x <- d$x
      x[120L, 4L] <- bad
      expect_error(descend(x, d$y), paste(bad, "in row 120, column 4"))
      expect_error(descend(d$x, replace(d$y, 3L, bad)), "`y` is .* in row 3")
    }
  })
}

test_that("conjugate gradients reach the Olympic likelihoods, or warn", {
  fit_order <- function(order) {
    likelm_descent(outer(olympic100m$year, 0:order, `^`), olympic100m$time)
  }
  known <- c(2.048379, 5.850678, 9.203240, 10.419436)
  for (order in 1:4) {
    fit <- expect_silent(fit_order(order))
    expect_equal(c(logLik(fit)), known[order], tolerance = 1e-6)
  }
  for (order in 7:8) expect_warning(fit_order(order), "nearly collinear")
})

test_that("conjugate gradients need far fewer iterations than descent", {
  x <- outer(seq(-1, 1, length.out = 27L), 0:4, `^`)
  iterations <- function(method) {
    likelm_descent(x, olympic100m$time, method)$iterations
  }
  expect_lt(10 * iterations("cg"), iterations("gradient"))
})

test_that("integer and logical matrices are numbers, and are not changed", {
  x <- cbind(TRUE, c(TRUE, FALSE, TRUE, FALSE))
  y <- c(1L, 2L, 5L, 8L)
  for (given in list(x, x + 0L, x + 0)) {
    expect_equal(coef(likelm_descent(given, y)), c(5, -2))
    expect_true(all(given == x))
  }
})

test_that("64-bit integers are read by their values", {
  skip_if_not_installed("bit64")
  x <- structure(bit64::as.integer64(c(rep(1, 5), d5$x)), dim = c(5L, 2L))
  expect_equal(coef(likelm_descent(x, bit64::as.integer64(d5$y))), c(0.6, 0.8))
})

test_that("bad arguments are refused by name", {
  d <- descent_problem()
  refused <- function(call, message) {
    expect_error(call, message, class = "likelm_error")
  }
  refused(likelm_descent(data.frame(d$x), d$y), "`x` .* not data.frame")
  refused(likelm_descent(matrix("a"), 1), "not a character one")
  refused(likelm_descent(d$x[, 0L], d$y), "no columns")
  refused(likelm_descent(d$x[0L, ], numeric()), "at least one row")
  refused(likelm_descent(d$x, d$y[-1L]), "`y` .* 120 rows")
  refused(likelm_descent(d$x, factor(d$y)), "`y` must be numeric")
  refused(likelm_descent(d$x, d$y, "newton"), "`method`")
  refused(likelm_descent(d$x, d$y, tolerance = 1e-20), "at least 1e-14")
  refused(likelm_descent(d$x, d$y, max_iterations = 0), "`max_iterations`")
  refused(likelm_descent(d$x * 1e-300, d$y * 1e300), "overflows")

  broken <- as_sparse(d$x)
  broken@i[1L] <- 500L
  refused(likelm_descent(broken, d$y), "the slots of `x` disagree")
})

test_that("a design in stripes gives lm's fit, on any number of threads", {
  skip_if_not_installed("Matrix")
  skip_if_not_installed("withr")
  set.seed(1)
  n <- 400009
  dense <- matrix(rnorm(11 * n) * (runif(11 * n) < 0.6), n)
  y <- drop(dense %*% 1:11) + rnorm(n)
  for (x in list(dense, Matrix::Matrix(dense, sparse = TRUE))) {
    coefs <- lapply(1:2, function(threads) {
      withr::local_options(likelm.threads = threads)
      unname(coef(likelm_descent(x, y, tolerance = 1e-11)))
    })
    expect_equal(coefs[[1L]], .lm.fit(dense, y)$coefficients, tolerance = 1e-10)
    expect_identical(coefs[[2L]], coefs[[1L]])
  }
})
