# One problem for each loop: plain and extended sums, codes, powers, many
# columns.
# Odd sizes leave a remainder at every vector width.
battery <- local({
  set.seed(1)
  n <- 60013
  d <- data.frame(
    x = rnorm(n), k = sample(9L, n, TRUE), flag = runif(n) < 0.3,
    g = factor(sample(23, n, TRUE)), w = rexp(n), y = rnorm(n)
  )
  d$m <- matrix(rnorm(n * 5), n)
  d$gappy <- replace(d$x + rnorm(n), sample(n, 999), NA)
  wide <- data.frame(y = rnorm(701), w = 1)
  wide$m <- matrix(rnorm(701 * 131), 701)
  list(
    plain = list(formula = y ~ x + k + flag + m, data = d[names(d) != "w"]),
    weighted = list(formula = y ~ gappy + m + offset(x), data = d),
    coded = list(formula = y ~ g + x, data = d),
    powers = list(formula = y ~ flag * poly(k, 5), data = d),
    aliased = list(formula = y ~ x + I(2 * x) + k, data = d),
    columns = list(formula = y ~ m, data = wide),
    tiny = list(formula = y ~ x, data = d5)
  )
})

answers <- function(problem, fitter) {
  data <- problem$data
  fit <- if (is.null(data$w)) {
    fitter(problem$formula, data)
  } else {
    eval(bquote(fitter(.(problem$formula), data, weights = w)))
  }
  new <- suppressWarnings(predict(fit, utils::head(data, 20011), se.fit = TRUE))
  list(
    coef(fit), vcov(fit), c(logLik(fit)), unname(residuals(fit)),
    unname(fitted(fit)), unname(new$fit), unname(new$se.fit)
  )
}

by_lm <- lapply(battery, answers, lm)

for (kernel in cpp_kernels()) {
  test_that(paste("the", kernel, "kernel is right, on any number of threads"), {
    skip_if_not_installed("withr")
    withr::local_options(likelm.kernel = kernel, likelm.threads = 1)
    alone <- lapply(battery, answers, likelm)
    expect_equal(alone, by_lm, tolerance = 1e-10)
    on_cran <- !identical(Sys.getenv("NOT_CRAN"), "true")
    for (threads in if (on_cran) 2 else c(2, 3, 8)) {
      withr::local_options(likelm.threads = threads)
      expect_identical(lapply(battery, answers, likelm), alone)
    }
  })

  test_that(paste("the", kernel, "kernel's extended sums are error-free"), {
    skip_if_not_installed("withr")
    skip_if_not_installed("gmp")
    withr::local_options(likelm.kernel = kernel)
    set.seed(2)
    d <- data.frame(x = runif(83, -9, -3), w = few_weights(83), y = rnorm(83))
    fit <- likelm(y ~ poly(x, 10, raw = TRUE), d, weights = w)
    expect_exact(fit, exact_fit(exact_powers(d$x, 10), d$y, d$w), "extended")
    x <- conditioned_matrix(33001, 6, 10)
    y <- rnorm(33001)
    expect_exact(likelm_fit(x, y), exact_fit(x, y), "plain")
  })
}

test_that("a threaded fit can be made again in a forked process", {
  skip_on_os("windows")
  skip_on_cran()
  problem <- battery$plain
  refit <- function(i) coef(likelm(problem$formula, problem$data))
  first <- refit()
  forked <- parallel::mclapply(1:2, refit, mc.cores = 2L)
  expect_identical(forked, list(first, first))
})

test_that("options that cannot be honoured are named", {
  skip_if_not_installed("withr")
  bad <- list(likelm.threads = 0, likelm.kernel = "neon2", likelm.memory = "a")
  for (name in names(bad)) {
    withr::with_options(bad[name], expect_likelm_error(likelm(y ~ x, d5), name))
  }
})

test_that("scales that double precision holds are fitted, and others refused", {
  for (scale in c(1e-150, 1e150)) {
    fit <- likelm(I(y * scale) ~ I(x / scale), d5)
    expect_equal(unname(coef(fit)) / c(scale, scale^2), c(0.6, 0.8))
    expect_equal(sigma(fit) / scale, sqrt(1.2))
  }
  expect_likelm_error(likelm(I(y * 1e200) ~ I(x / 1e200), d5), "Rescale")
  for (scale in c(1e-250, 1e250)) {
    fit <- likelm(y ~ x, d5, weights = rep(scale, 5L))
    expect_equal(unname(coef(fit)), c(0.6, 0.8))
    expect_equal(cross_validate(fit)$mse, cross_validate(likelm(y ~ x, d5))$mse)
  }
  for (scale in c(1e-305, 1e305)) {
    expect_likelm_error(likelm(y ~ x, d5, weights = rep(scale, 5L)), "Rescale")
  }
})

test_that("a fit from another format, or a damaged one, is refused", {
  fit <- later <- likelm(y ~ x, d5)
  later$format <- saved_format + 1L
  expect_likelm_error(predict(later, d5), "Update likelm")
  broken <- fit <- as_model(fit)
  broken$solution$factor$working$rows[1L] <- 100000000L
  expect_likelm_error(predict.likelm(broken, d5, se.fit = TRUE), "damaged")
  broken$frame$used <- 6L
  expect_likelm_error(predict_rows(broken, rows_for(broken)), "damaged")
  fit$solution$mean_map$hi <- matrix(1)
  expect_likelm_error(predict.likelm(fit, d5), "damaged")
})

test_that("running out of memory is put in words", {
  failure <- errorCondition("", class = c("std::bad_alloc", "C++Error"))
  expect_likelm_error(engine(stop(failure)), "memory")
})

test_that("validation gives the same bits on any number of threads", {
  skip_if_not_installed("withr")
  problem <- battery$plain
  errors <- lapply(1:2, function(threads) {
    withr::local_options(likelm.threads = threads)
    fit <- likelm(problem$formula, problem$data)
    list(
      cross_validate(fit), cross_validate(fit, problem$data$k),
      likelm_ridge(problem$formula, problem$data)$path,
      predictive_density(fit, response = -2:2)
    )
  })
  expect_identical(errors[[2L]], errors[[1L]])
})

test_that("more draws than memory holds are refused, with their count", {
  fit <- likelm(y ~ x, d5)
  expect_likelm_error(simulate(fit, 1e9), "`nsim` is 1,000,000,000")
  expect_likelm_error(sample_coef(fit, 1e9), "`n` is 1,000,000,000")
  expect_likelm_error(sampling_distribution(fit, 1e9), "`nsim` is 1,000,000")
})
