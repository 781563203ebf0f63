# Every object is searched for values that only unused columns and rows have.
marker <- list(text = "MARKER", number = 123456.789)

marked_data <- function(count) {
  d <- data.frame(
    x = sin(seq_len(count)), y = cos(seq_len(count)^2), w = 1:2, z = 1:4,
    g = c("a", "a", "b", "b"), id = marker$text, secret = marker$number,
    keep = TRUE
  )
  d$f <- d$g
  d[3L, c("x", "y", "z", "g", "f")] <-
    list(NA, marker[[2]], marker[[2]], marker[[1]], marker[[1]])
  d[5L, ] <- replace(
    d[3L, ], c("x", "w", "keep"), list(marker[[2]], marker[[2]], FALSE)
  )
  d$f <- factor(d$f)
  d
}

holds_marker <- function(object) {
  bytes <- serialize(object, NULL)
  patterns <- list(
    charToRaw(marker$text), writeBin(marker$number, raw(), endian = "big")
  )
  any(lengths(lapply(patterns, grepRaw, bytes, fixed = TRUE)) > 0L)
}

# The formulas' environment holds the data, and is not the tests' own.
all_objects <- function(d) {
  # nolint start: object_usage_linter. Formulas and columns hide these names.
  bend <- function(x) x^3
  formula <- y ~ x + g + f:x + bend(z) + nchar(g):z + I((x - mean(d$keep))^2)
  plain <- y ~ x + g + I((x - mean(d$keep))^2)
  fit <- likelm(formula, d, keep, w)
  chunks <- split(d, d$w)
  x <- cbind(1, sin(seq_along(d$w)))
  list(
    fit = fit, summary = summary(fit), profile = profile(fit, "x"),
    validation = cross_validate(fit), sampling = sampling_distribution(fit, 2L),
    known = likelm(formula, d, keep, sigma = 1),
    dotted = likelm(y ~ . - id - secret - keep - f, d, keep),
    embedded = do.call(likelm, list(formula, d, d$keep, d$w)),
    updated = update(fit, . ~ . - g),
    ridge = likelm_ridge(formula, d, subset = keep),
    bayes = likelm_bayes(formula, d, subset = keep),
    orders = compare_orders(y ~ x + g, d, 1:2, subset = keep),
    best = best_fit(compare_orders(y ~ x + g, d, 1:2, subset = keep)),
    models = compare_models(fit, likelm_ridge(formula, d, 1, subset = keep)),
    moments = likelm_moments(plain, d, keep),
    chunks = do.call(likelm_chunks, list(plain, chunks, quote(keep))),
    read = likelm_chunks(plain, 1:2, keep, read = function(i) chunks[[i]]),
    matrix = likelm_fit(x, d$keep), descent = likelm_descent(x, d$keep + 0)
  )
  # nolint end
}
environment(all_objects) <- globalenv()

test_that("the search finds what an lm holds", {
  expect_true(holds_marker(marked_data(12L)$secret))
  expect_true(holds_marker((function(d) lm(y ~ x, d))(marked_data(12L))))
})

test_that("no saved object holds an unused column or an excluded row", {
  for (count in c(40L, 60000L)) {
    objects <- all_objects(marked_data(count))
    # What is made on demand is not saved either.
    expect_length(c(objects$fit$qr$pivot, objects$dotted$model$x), count + 5L)
    expect_identical(names(Filter(holds_marker, objects)), character())
  }
})

test_that("moments hold no row, not even of the columns that they use", {
  d <- data.frame(x = c(1:8, marker$number), y = sin(1:9), id = marker$text)
  bend <- function(x) x^3
  environment(bend) <- globalenv()
  moments <- likelm_moments(y ~ bend(x) + I(nchar(id) * sin(x)), d)
  expect_false(holds_marker(moments))
})
