test_that("the key names the groups, and the axis says it is a coefficient", {
  trees <- likelm(circumference ~ age, Orange, by = ~Tree)
  key <- picture(trees)$panels[[1L]]$key
  expect_setequal(vapply(key, `[[`, "", "label"), paste("Tree =", 1:5))
  axes <- picture(trees, "coef")$panels[[1L]]$axes
  expect_identical(axes$ylab, "Coefficient of age")
})

test_that("a histogram counts every fit's estimate", {
  chicks <- subset(ChickWeight, Chick != 18)
  boxes <- plot_data(likelm(weight ~ Time, chicks, by = ~Chick), "coef")[[1L]]
  slopes <- vapply(split(chicks, chicks$Chick, drop = TRUE), function(one) {
    coef(lm(weight ~ Time, one))[[2L]]
  }, 0)
  bins <- cut(slopes, c(boxes$left[1L], boxes$right))
  expect_equal(boxes$upper, tabulate(bins, nrow(boxes)))
})
