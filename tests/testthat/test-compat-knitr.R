test_that("kable() marks each criterion's choice, and still rounds", {
  skip_if_not_installed("knitr")
  table <- compare_orders(dist ~ speed, cars, 1:3)
  cells <- function(table) {
    lines <- knitr::kable(table, "pipe", digits = 1)[-(1:2)]
    trimws(do.call(rbind, strsplit(lines, "|", fixed = TRUE)))[, -1L]
  }
  expected <- cells(as.data.frame(table))
  places <- cbind(vapply(table[4:7], which.min, 0L), 4:7)
  expected[places] <- paste0(expected[places], "*")
  expect_identical(cells(table), expected)
  expect_match(knitr::kable(table[3L, c("order", "BIC")])[3L], "[0-9]\\*")
  expect_match(knitr::kable(table, "html"), "[0-9]\\*")
})

test_that("as.data.frame() gives everyone else plain numbers", {
  table <- compare_orders(dist ~ speed, cars, 1:3)
  expect_identical(class(as.data.frame(table)), "data.frame")
  expect_identical(as.data.frame(table)$AIC, table$AIC)
  expect_identical(data.frame(table)$AIC, table$AIC)
})
