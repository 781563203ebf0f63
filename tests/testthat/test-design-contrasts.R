
test_that("columns are named as by lm(), whatever the labels' encodings", {
  skip_if_not(l10n_info()[["UTF-8"]])
  latin <- iconv(c("\u00f1", "\u00fc"), "UTF-8", "latin1")
  data <- data.frame(
    y = sin(1:24), g = gl(2, 12, labels = latin),
    h = gl(3, 1, 24, labels = c("a", "\u03b2", "c"))
  )
  data$m <- cbind(cos(1:24), sqrt(1:24))
  for (formula in c(y ~ g * h + m, y ~ 0 + g:h + g:m)) {
    expect_named(coef(likelm(formula, data)), names(coef(lm(formula, data))))
  }
})
