test_that("constant noise has the one parameter log(sigma)", {
  fit <- olympic_line()
  table <- noise_coef(fit, "unbiased", 0.9)
  expect_equal(table[1L, 1L], log(sigma(fit)))
  expect_equal(
    unname(exp(table[1L, 3:4])),
    sigma(fit) * sqrt(25 / qchisq(c(0.95, 0.05), 25))
  )
  expect_equal(noise_coef(fit)[1L, 1L], log(sqrt(deviance(fit) / 27)))
})

test_that("one SD for each group is each group's own", {
  fit <- likelm(count ~ spray, InsectSprays, noise = ~ 0 + spray)
  sds <- c(
    tapply(InsectSprays$count, InsectSprays$spray, sd),
    use.names = FALSE
  )
  table <- unname(noise_coef(fit, "unbiased"))
  expect_equal(exp(table[, 1L]), sds)
  expect_equal(table[, 2L], rep(1 / sqrt(22), 6L))
  expect_equal(exp(unname(noise_coef(fit)[, 1L])), sds * sqrt(11 / 12))
})

test_that("the interval for a correlation stays below 1", {
  d <- data.frame(t = 1:30, y = sin(1:30 / 4))
  table <- noise_coef(likelm(y ~ 1, d, noise = ~ ar(t)))
  expect_gt(table["ar1", 1L] + 1.96 * table["ar1", 2L], 1)
  expect_lt(table["ar1", 4L], 1)
})
