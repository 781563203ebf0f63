# Sixty plants: two factors, weights, clusters and three incomplete rows.
# `twice` repeats `x`, and no plant has both g = "c" and k = "v".
plants <- withr::with_seed(7L, {
  rows <- data.frame(
    g = factor(rep(c("a", "b", "c"), 20L)),
    h = gl(2L, 30L, labels = c("u", "v")),
    x = rnorm(60L, 5), z = runif(60L), w = runif(60L, 0.5, 2), id = gl(12L, 5L)
  )
  rows$y <- with(rows, as.integer(g) * x + z + rnorm(60L) / sqrt(w))
  rows$twice <- 2 * rows$x
  rows$k <- factor(ifelse(rows$g == "c", "u", as.character(rows$h)))
  rows$x[c(4L, 41L)] <- rows$y[17L] <- NA
  rows
})

# The same call through likelm() and lm(), as if written where this is called.
both_fits <- function(...) {
  arguments <- as.list(sys.call())[-1L]
  calls <- lapply(alist(ours = likelm, lm = lm), function(name) {
    as.call(c(name, arguments))
  })
  lapply(calls, eval, parent.frame())
}

# A fit with factors, an interaction, weights and missing rows, and one whose
# rank is deficient too.
# nolint start: object_usage_linter.
full_fits <- function() both_fits(y ~ g * x + z, plants, weights = w)
deficient_fits <- function() {
  both_fits(y ~ x + twice + g * k, plants, weights = w)
}
# nolint end

expect_as_lm <- function(fits, f, ..., tolerance = 1e-8) {
  testthat::expect_equal(f(fits$ours), f(fits$lm), tolerance = tolerance, ...)
}

# One model of `rows` as each kind of fit that has a formula.
fits_of_each_kind <- function(formula, rows) {
  list(
    lm = likelm(formula, rows),
    known = likelm(formula, rows, sigma = sigma(lm(formula, rows))),
    chunks = likelm_chunks(formula, split(rows, seq_len(nrow(rows)) %% 2L))
  )
}

# The fit of mpg ~ wt in format 1, and the lm of its rows.
format_1_fits <- function() {
  fit <- readRDS(testthat::test_path("saved", "format-1.rds"))$objects$long
  list(ours = fit, lm = lm(mpg ~ wt, model.frame(fit)))
}

# Fits of y ~ log(x) + g to `rows`, whose name has since gone to other rows, as
# in a loop.
overtaken_fits <- function(rows) {
  d <- rows
  fits <- list(likelm(y ~ log(x) + g, d), likelm(y ~ log(x) + g, d, sigma = 1))
  d$x <- 10 * d$x
  c(fits, lapply(fits, function(fit) unserialize(serialize(fit, NULL))))
}

# marginaleffects uses an operator that base R has had only since 4.4.
local_null_default <- function(frame = parent.frame()) {
  withr::local_environment(
    list(`%||%` = function(x, y) if (is.null(x)) y else x),
    name = "null_default", .local_envir = frame
  )
}
