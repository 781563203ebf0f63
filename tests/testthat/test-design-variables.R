
product_of <- function(k) paste0("V", seq_len(k), collapse = ":")

test_that("a lone product of many variables is one column, as in lm", {
  set.seed(1)
  d <- as.data.frame(matrix(runif(300 * 20, 0.5, 1.5), 300L))
  d[c("g", "y")] <- list(gl(3L, 100L), rnorm(300L))
  d$V2 <- sample(3L, 300L, replace = TRUE)
  d$V3[5L] <- NA
  sides <- c(
    product_of(20L), paste("0 +", product_of(13L)),
    paste0("V1 + V7 + g * ", product_of(12L)),
    paste0("poly(V20, 2):", product_of(6L), " + ", product_of(7L))
  )
  for (side in sides) {
    formula <- reformulate(side, "y")
    right <- lm(formula, d)
    fit <- likelm(formula, d)
    expect_same(coef(summary(reloaded(fit))), coef(summary(right)))
    expect_same(
      predict(fit, d[1:9, ], interval = "confidence"),
      predict(right, d[1:9, ], interval = "confidence")
    )
    expect_same(drop1(fit), drop1(right))
  }
  formula <- reformulate(sides[3L], "y")
  chunks <- likelm_chunks(formula, split(d, rep(1:4, c(1L, 99L, 150L, 50L))))
  expect_same(coef(chunks), coef(lm(formula, d)))
})

test_that("a lone product is not rounded before it is centred", {
  skip_if_not_installed("gmp")
  set.seed(2)
  d <- as.data.frame(matrix(1e8 + rnorm(40 * 12), 40L))
  product <- Reduce(`*`, lapply(d, gmp::as.bigq))
  d$y <- rnorm(40L)
  x <- cbind(gmp::as.bigq(rep(1, 40L)), gmp::as.bigq(d$V1), product)
  fit <- likelm(reformulate(c("V1", product_of(12L)), "y"), d)
  expect_exact(fit, exact_fit(x, d$y), "extended")
  for (unit in c(1e-40, 1e40)) {
    expect_likelm_error(
      likelm(reformulate(product_of(12L), "y"), d * unit), "too large or too"
    )
  }
})
