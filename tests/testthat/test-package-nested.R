# Factors that are nested, so that most cells are empty, under each contrast.

nested_data <- function(levels) {
  withr::local_seed(1)
  count <- 8L * levels
  data.frame(
    a = gl(2L, count / 2L), b = gl(levels, 8L),
    x = rnorm(count), z = rnorm(count), y = rnorm(count)
  )
}

test_that("rounding in contrasts never passes for a column", {
  formulas <- c(y ~ x + a * z + a:b:z, y ~ x + a * poly(z, 2) + a:b:poly(z, 2))
  cases <- expand.grid(
    formula = formulas, levels = c(6L, 12L, 16L, 20L),
    contrast = c("contr.sum", "contr.helmert", "contr.poly"),
    stringsAsFactors = FALSE
  )
  for (i in seq_len(nrow(cases))) {
    data <- nested_data(cases$levels[i])
    formula <- cases$formula[[i]]
    fit <- likelm(formula, data, contrasts = list(b = cases$contrast[i]))
    peer <- lm(formula, data)
    expect_identical(fit$rank, peer$rank)
    expect_equal(fitted(fit), fitted(peer), tolerance = 1e-11)
    expect_equal(coef(fit)[["x"]], coef(peer)[["x"]], tolerance = 1e-11)
  }
})

test_that("nested polynomial contrasts give the right fit, or are refused", {
  data <- nested_data(24L)
  fit <- likelm(y ~ x + a / ordered(b), data)
  expect_equal(fitted(fit), fitted(lm(y ~ x + b, data)), tolerance = 1e-11)

  nested <- weight ~ Time + Diet / Chick
  advice <- "Make it unordered"
  expect_likelm_error(likelm(nested, ChickWeight), advice)
  expect_likelm_error(likelm_ridge(nested, ChickWeight), advice)
  smaller <- likelm(weight ~ Time + Diet, ChickWeight)
  expect_likelm_error(add1(smaller, "Diet:Chick"), advice)

  advised <- weight ~ Time + Diet / factor(Chick, ordered = FALSE)
  slope <- function(fit) coef(summary(fit))["Time", ]
  expect_equal(
    slope(likelm(advised, ChickWeight)),
    slope(lm(weight ~ Time + Chick, ChickWeight))
  )
})
