misspell <- function(x, path) {
  if (length(path) > 1L) {
    x[[path[1L]]] <- misspell(x[[path[1L]]], path[-1L])
  } else {
    names(x)[names(x) == path] <- paste0(path, "_")
  }
  x
}

test_that("a misspelt field is an error that names it", {
  fit <- as_model(likelm(
    mpg ~ ordered(cyl) * poly(wt, 2) + offset(qsec), mtcars,
    weights = gear
  ))
  given <- list(
    design = fit$design, moments = fit$moments, factor = fit$solution$factor,
    effects = fit$solution$precise$effects,
    rows = list(
      values = fit$frame$values, slots = fit$frame$slots,
      weights = mtcars$gear, height = 32L, used = NULL
    )
  )
  use <- function(x) {
    engine(cpp_solve(x$design, x$moments, NULL))
    engine(cpp_deletions(x$design, x$rows, x$factor, x$effects))
  }
  expect_no_error(use(given))
  paths <- c(
    paste0("design/", names(fit$design)),
    paste0("design/scaling/", names(fit$design$scaling)),
    "design/variables/ordered(cyl)/contrast",
    "design/variables/poly(wt, 2)/alpha", "design/variables/mpg/pieces",
    paste0("moments/", c(names(fit$moments), "sums/hi", "sums/lo")),
    paste0("rows/", names(given$rows)),
    "effects/lo", paste0("factor/", names(given$factor))
  )
  for (path in strsplit(paths, "/", fixed = TRUE)) {
    expect_likelm_error(use(misspell(given, path)), path[length(path)])
  }
})

test_that("the factor is the same for any response, and from the moments", {
  set.seed(1)
  d <- data.frame(y = rnorm(2e5), z = rexp(2e5), x = runif(2e5))
  for (rows in list(d[1:50, ], d)) {
    fit <- as_model(likelm(y ~ x + I(x < 0.3), rows))
    factor <- fit$solution$factor
    other <- as_model(likelm(z ~ x + I(x < 0.3), rows))
    expect_identical(other$solution$factor, factor)
    expect_identical(cpp_solve(fit$design, fit$moments, NULL)$factor, factor)
  }
})

test_that("a time limit is an error, and an interrupt an interrupt", {
  skip_on_cran()
  set.seed(2)
  # With a repeated column it is fitted twice, which takes seconds.
  x <- matrix(rnorm(8e6), ncol = 1000L)[, c(1L, 1:999)]
  y <- rnorm(nrow(x))
  outcome <- function(expr) {
    on.exit(setTimeLimit())
    tryCatch(expr, error = conditionMessage, interrupt = function(e) "stopped")
  }
  limited <- function(expr) {
    outcome({
      setTimeLimit(elapsed = 0.2, transient = TRUE)
      expr
    })
  }
  expect_match(limited(likelm_fit(x, y)), "time limit")
  expect_match(limited(cpp_simulate(y, abs(y), 20000L)), "time limit")

  skip_on_os("windows")
  system(paste0("(sleep 0.3; kill -INT ", Sys.getpid(), ")"), wait = FALSE)
  expect_identical(outcome(repeat likelm_fit(x, y)), "stopped")
})

test_that("descent does not copy a matrix that was given new names", {
  skip_if_not(capabilities("profmem"))
  skip_if_not_installed("withr")
  set.seed(3)
  x <- named <- matrix(rnorm(2e5), ncol = 20L)
  colnames(named) <- letters[1:20]
  y <- rnorm(nrow(x))
  log <- withr::local_tempfile()
  utils::Rprofmem(log, threshold = 8 * length(x))
  likelm_descent(named, y)
  utils::Rprofmem(NULL)
  expect_false(any(grepl("^[0-9]", readLines(log))))
})
