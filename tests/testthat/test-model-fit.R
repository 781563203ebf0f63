
test_that("empty cells are not saved, and change no answer", {
  set.seed(1)
  b <- rep(1:36, 3L)
  d <- data.frame(a = factor(b %% 6L), b = factor(b), x = rnorm(108L))
  d$y <- rnorm(108L)
  right <- lm(y ~ a / b + x, d)
  fit <- likelm(y ~ a / b + x, d)
  expect_lt(length(serialize(fit, NULL)), length(serialize(right, NULL)))
  cells <- expand.grid(a = levels(d$a), b = levels(d$b), x = 1)
  seen <- paste(cells$a, cells$b) %in% paste(d$a, d$b)
  for (each in list(fit, reloaded(fit))) {
    expect_same(coef(summary(each)), coef(summary(right)))
    expect_same(rstudent(each), rstudent(right))
    expect_warning(means <- predict(each, cells), "No estimate for 180 rows")
    expect_identical(unname(is.na(means)), !seen)
    expect_same(means[seen], suppressWarnings(predict(right, cells[seen, ])))
  }
})
