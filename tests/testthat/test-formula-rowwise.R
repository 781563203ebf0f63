test_that("a term that learns from other rows is refused, however few", {
  skip_if_not_installed("splines")
  centre <- function(x) x - mean(x)
  impute <- function(x) replace(x, is.na(x), median(x, na.rm = TRUE))
  fixes <- c(
    "splines::ns(x, df = 4)" = "`knots =`",
    "splines::bs(x, knots = 3)" = "`Boundary.knots =`",
    "scale(x)" = "`center =`", "poly(scale(x), 2)" = "`center =`",
    "cut(x, 3)" = "`breaks =`", "poly(x, z, degree = 2)" = "`raw = TRUE`",
    "as.integer(factor(g))" = "levels =", "interaction(g, k)" = "levels =",
    "addNA(g)" = "levels =", "droplevels(f)" = "a column",
    "factor(x > median(x))" = "depend", "I(x - mean(x))" = "mean",
    "centre(x)" = "mean", "impute(x)" = "mean", "cumsum(x)" = "mean",
    "pmin(x, quantile(x, 0.99))" = "mean", "I(x - ave(x, g))" = "mean",
    "seq_along(x)" = "mean", "rank(x)" = "mean", "I(x + 1:2)" = "mean",
    "c(NA, head(x, -1))" = "mean", "duplicated(g)" = "mean"
  )
  data <- chunk_data()
  for (term in names(fixes)) {
    for (rows in list(1L, 1:36)) {
      expect_likelm_error(
        likelm_moments(reformulate(term, "y"), data[rows, ]),
        paste0("depend on the other rows.*", fixes[[term]])
      )
    }
  }
})

test_that("the same terms, with their numbers given, fit as in memory", {
  skip_if_not_installed("splines")
  bounds <- c(1, 5)
  table <- c(a = 1, b = 5, c = 7)
  strict <- function(x) if (all(x >= 1)) sqrt(x) else stop("too small")
  terms <- c(
    "splines::ns(x, knots = 2:3, Boundary.knots = bounds)",
    "scale(x, center = 3, scale = 2)", "cut(x, c(0, 3, 6))", "table[g]",
    "factor(g, levels = c(\"c\", \"b\", \"a\"))", "paste(g, flag)", "strict(x)",
    "poly(x, z, degree = 2, raw = TRUE)", "interaction(f, f, sep = \"_\")",
    "ifelse(flag, x, 0)", "factor(x > 3)"
  )
  data <- chunk_data(18L)
  for (term in terms) {
    formula <- reformulate(term, "y")
    expected <- lm(formula, data)
    for (size in 1:2) {
      fit <- likelm_chunks(formula, cut_rows(data, size))
      expect_same_fit(fit, expected)
      expect_equal(predict(fit, data), fitted(expected))
    }
  }
})

test_that("weights, subsets and the response are held to the same rule", {
  chunks <- cut_rows(d5_weighted, 2L)
  other <- "depend on the other rows"
  expect_likelm_error(likelm_chunks(y ~ x, chunks, weights = w / sum(w)), other)
  expect_likelm_error(likelm_chunks(y ~ x, chunks, x > min(x)), other)
  expect_likelm_error(likelm_chunks(scale(y) ~ x, chunks), other)
  expect_likelm_error(likelm_chunks(y ~ x, chunks, 1:2), "reads no column")
  expect_likelm_error(likelm_chunks(y ~ x, chunks, x), "TRUE or FALSE")
  expect_likelm_error(
    likelm_chunks(y ~ x, chunks, na.action = identity), "could fill in"
  )
  none <- NULL
  expect_same_fit(likelm_chunks(y ~ x, chunks, weights = none), lm(y ~ x, d5))
})

test_that("a summary that the trial rows do not reveal is caught in merging", {
  chunks <- list(d5, transform(d5, x = 1000 * x))
  expect_likelm_error(
    likelm_chunks(y ~ I(x * (max(x, 0, na.rm = TRUE) > 100)), chunks),
    "depend on the other rows"
  )
})

test_that("a call that fails for a reason of its own reports that", {
  expect_likelm_error(
    likelm_moments(y ~ log(g), chunk_data()), "Cannot evaluate `log\\(g\\)`"
  )
})

lagged <- function(x, by) c(rep(0, by), x)[seq_along(x)]

test_that("a lag, window or count is refused however long it is", {
  d <- data.frame(z = sin(1:3000), y = cos(1:3000), g = c("a", "a", "b"))
  window <- function(x) if (length(x) < 900L) x else x - mean(x)
  common <- function(g) ave(seq_along(g), g, FUN = length) > 1500
  terms <- c("lagged(z, 12)", "lagged(z, 2500)", "window(z)", "common(g)")
  for (term in terms) {
    formula <- reformulate(term, "y")
    expect_likelm_error(
      likelm_chunks(formula, cut_rows(d, 150L)), "depend on the other rows"
    )
    fit <- likelm(formula, d)
    expect_likelm_error(predict(fit, d[1:2, ]), "cannot be computed")
  }
})

test_that("what the training rows could not show is caught in the new ones", {
  impute <- function(x) replace(x, is.na(x), mean(x, na.rm = TRUE))
  for (formula in c(y ~ I(x + lagged(x, 19)), y ~ impute(x))) {
    fit <- likelm(formula, d5)
    expect_equal(at_six(fit), 5.4)
    expect_likelm_error(
      predict(fit, list(x = c(1:20, NA))), "cannot be computed"
    )
  }
})

test_that("a lag of a column that is nearly all zero is found", {
  d <- data.frame(x = sin(1:1e4), z = replace(numeric(1e4), 777L, 1), y = 1:1e4)
  fit <- likelm(y ~ I(x + lagged(z, 3)), d)
  expect_likelm_error(predict(fit, d[1L, ]), "cannot be computed")
})
