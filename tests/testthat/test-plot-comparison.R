test_that("comparisons return the columns that they draw", {
  withr::local_pdf(NULL)
  table <- compare_orders(time ~ year, olympic100m, 1:4, folds = rep(1:3, 9L))
  expect_named(plot(table), c("order", "AIC", "AICc", "BIC"))
  expect_identical(plot(table, "errors", main = "Errors")$kfold, table$kfold)
  bayes <- compare_models(likelm_bayes(y ~ x, d5), likelm_bayes(y ~ 1, d5))
  expect_identical(plot(bayes, "likelihood")$evidence, bayes$evidence)
  expect_likelm_error(plot(bayes), "No model has a value")
})

test_that("the grid draws each order's fit, and restores the layout", {
  withr::local_pdf(NULL)
  par(cex = 1.2)
  before <- par(c("mfrow", "mar", "cex", "mgp"))
  drawn <- plot(compare_orders(time ~ year, olympic100m, 1:3), "fits")
  expect_identical(par(names(before)), before)
  curve <- drawn[[3L]]$curve
  right <- predict(lm(time ~ poly(year, 3), olympic100m), list(year = curve$x))
  expect_same(curve$mean, right)
})

test_that("the bias-variance plot leaves out only a penalty of zero", {
  withr::local_pdf(NULL)
  expect_identical(plot(bias_variance(sin, 1:9, 1, 0:3))$order, 0:3)
  table <- bias_variance(sin, 1:9, 1, 3, lambda = 0:2)
  expect_identical(plot(table)$lambda, c(1, 2))
  expect_likelm_error(plot(table[1:2, ]), "two positive values")
})

test_that("the grid's panels share a y axis that holds every band", {
  orders <- compare_orders(time ~ year, olympic100m, c(0, 1, 8))
  bands <- lapply(plot_data(orders, "fits"), `[[`, "prediction")
  right <- range(do.call(rbind, bands)[c("lower", "upper")])
  for (panel in picture(orders, "fits")$panels) {
    expect_equal(panel$axes$ylim, right)
  }
})
