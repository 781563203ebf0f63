printed <- function(x, ...) paste(capture.output(print(x, ...)), collapse = " ")

test_that("a fit prints both variances, each labelled", {
  text <- printed(likelm(y ~ x, d5))
  expect_match(text, "ML \\(RSS/n\\): +0.72 ")
  expect_match(text, "unbiased (RSS/(n-p)): 1.2 ", fixed = TRUE)
  expect_match(text, "Log-likelihood: -6.273  (n = 5, p = 2)", fixed = TRUE)
  expect_match(printed(likelm(y ~ x, d5, sigma = 2)), "known: 4  \\(SD 2\\)")
  expect_match(printed(likelm(y ~ 0, d5)), "No coefficients")
})

test_that("a fit and its summary say what was left out", {
  fit <- likelm(y ~ x + I(2 * x), d5, weights = c(1, 1, 0, 1, 1))
  for (text in c(printed(fit), printed(summary(fit)))) {
    expect_match(text, "1 row of weight 0 not counted")
    expect_match(text, "so NA: `I(2 * x)`", fixed = TRUE)
  }
  powers <- reformulate(sprintf("I(year^%d)", 1:9), "time")
  rounded <- likelm(powers, olympic100m)
  expect_match(printed(rounded), "R has rounded these powers")
})

test_that("a call that holds the data is cut short", {
  fit <- do.call(likelm, list(mpg ~ wt, mtcars))
  expect_lt(length(capture.output(fit)), 20)
})

test_that("a summary prints lm()'s quartiles and table", {
  lines <- function(fit) {
    text <- capture.output(summary(fit))
    text[grep("Min", text)[1]:grep("^Signif", text)]
  }
  expect_identical(lines(likelm(mpg ~ wt, mtcars)), lines(lm(mpg ~ wt, mtcars)))
  expect_output(print(summary(likelm(y ~ x, d5))), "ML .* sigma: 0.8485")
  known <- printed(summary(likelm(y ~ x, d5, sigma = 2), correlation = TRUE))
  expect_match(known, "chi-square 0.9 on 3 DF.*Correlation of coefficients")
})

test_that("`digits` must be a number of digits", {
  fit <- likelm(y ~ x, d5)
  expect_likelm_error(print(fit, digits = 30), "from 1 to 22")
  expect_likelm_error(print(summary(fit), digits = "a"), "from 1 to 22")
})

test_that("a decimal comma prints without a warning", {
  withr::local_options(OutDec = ",")
  fit <- likelm(y ~ x, rbind(d5, NA))
  expect_warning(expect_output(print(fit), "0,8"), NA)
  expect_warning(expect_output(print(summary(fit)), "1 row dropped"), NA)
})
