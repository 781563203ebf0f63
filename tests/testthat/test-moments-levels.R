test_that("a level may first appear in a later chunk", {
  chunks <- list(
    data.frame(g = c("a", "a", "b", "b"), y = c(1, 3, 5, 7)),
    data.frame(g = c("b", "b", "c", "c"), y = c(5, 7, 10, 12))
  )
  expected <- c("(Intercept)" = 2, gb = 4, gc = 9)
  expect_equal(coef(likelm_chunks(y ~ g, chunks)), expected)
  expect_equal(coef(likelm_chunks(y ~ g, rev(chunks))), expected)
})

test_that("factors of many levels merge, in interactions too", {
  data <- chunk_data(240L)
  data$id <- paste0("id", rep(12:1, each = 20L))
  expect_same_fit(
    likelm_chunks(y ~ id * x + f, cut_rows(data, 170L)),
    lm(y ~ id * x + f, data)
  )
})

test_that("factors made chunk by chunk get the levels of the whole", {
  data <- chunk_data()
  data$k <- rep(c(10, 100, 9), each = 12L)
  as_factors <- function(data) transform(data, g = factor(g), k = factor(k))
  chunks <- lapply(cut_rows(data, 7L), as_factors)
  for (formula in c(y ~ g, y ~ k, y ~ factor(g), y ~ I(g == "a"))) {
    fit <- likelm_chunks(formula, chunks)
    expected <- lm(formula, as_factors(data))
    expect_same_fit(fit, expected)
    expect_equal(predict(fit, as_factors(data)), fitted(expected))
  }
})

test_that("declared levels keep their order, and unused ones are dropped", {
  data <- chunk_data()
  data$f <- factor(data$f, c("none", levels(data$f)))
  data$o <- ordered(data$g, c("b", "c", "a"))
  data <- data[order(data$f, decreasing = TRUE), ]
  for (formula in c(y ~ f + o, y ~ factor(f), y ~ relevel(f, "mid"))) {
    fit <- likelm_chunks(formula, cut_rows(data, 4L))
    expect_same_fit(fit, lm(formula, data))
  }
})

test_that("unsorted levels that differ are joined as rbind() joins them", {
  chunks <- list(
    data.frame(f = factor(c("z", "a", "a"), c("z", "a")), y = c(1, 2, 4)),
    data.frame(f = factor(c("m", "z")), y = c(8, 3))
  )
  expected <- lm(y ~ f, do.call(rbind, chunks))
  expect_same_fit(likelm_chunks(y ~ f, chunks), expected)
})

test_that("an ordered factor's levels must agree", {
  part <- function(labels) data.frame(o = ordered(labels, labels), y = 1:2)
  expect_likelm_error(
    likelm_chunks(y ~ o, list(part(c("lo", "mid")), part(c("hi", "top")))),
    "ordered factor `o` has other levels"
  )
})

test_that("a factor's own contrasts are kept though a chunk lacks levels", {
  data <- chunk_data()
  contrasts(data$f) <- contr.helmert(3L)
  chunks <- cut_rows(data, 2L)
  expect_same_fit(expect_silent(likelm_chunks(y ~ f, chunks)), lm(y ~ f, data))
  expect_warning(likelm_chunks(y ~ f, chunks, f != "hi"), "are dropped")
  contrasts(chunks[[2L]]$f) <- contr.sum(3L)
  expect_likelm_error(likelm_chunks(y ~ f, chunks), "Chunk 2: `f` has other")
})

test_that("factor(x) gives an integer and its double one level", {
  chunks <- list(
    data.frame(k = c(100000L, 200000L, 5L), y = c(1, 2, 4)),
    data.frame(k = c(1e5, 5, 0.5), y = c(2, 7, 3))
  )
  expected <- lm(y ~ factor(k), do.call(rbind, chunks))
  expect_same_fit(likelm_chunks(y ~ factor(k), chunks), expected)
  expect_same_fit(likelm_chunks(y ~ factor(k), rev(chunks)), expected)
})

test_that("whether text is numbers in disguise is judged on all the rows", {
  codes <- data.frame(g = rep(c("1", "2", "3", "4"), 2L), y = sqrt(1:8))
  expect_same_fit(likelm_chunks(y ~ g, cut_rows(codes, 4L)), lm(y ~ g, codes))
  numbers <- data.frame(g = as.character(1:30), y = sqrt(1:30))
  chunks <- cut_rows(numbers, 3L)
  expect_likelm_error(likelm_chunks(y ~ g, chunks), "`g` looks like numbers")
  misread <- transform(numbers, g = factor(c(1:29 + 0.5, "n/a")))
  expect_likelm_error(
    likelm_chunks(y ~ g, lapply(cut_rows(misread, 3L), droplevels)),
    "looks like numbers .* it has \"n/a\""
  )
  withr::local_options(likelm.memory = 80 * 25^2)
  expect_likelm_error(likelm_chunks(y ~ g, chunks), "Chunk 9: `g` looks like")
  expect_likelm_error(likelm_moments(y ~ g, numbers), "`g` looks like numbers")
  expect_likelm_error(likelm_chunks(y ~ factor(g), chunks), "columns wide")
})
