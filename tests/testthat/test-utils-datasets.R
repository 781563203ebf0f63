test_that("the Olympic data give their known least-squares line", {
  expect_identical(dim(olympic100m), c(27L, 2L))
  expect_equal(
    unname(coef(lm(time ~ year, olympic100m))),
    c(36.416455902501, -0.013330885711),
    tolerance = 1e-12
  )
})

test_that("the later results carry on where the first end", {
  expect_named(olympic100m_later, names(olympic100m))
  expect_identical(olympic100m_later$year, max(olympic100m$year) + 4 * 1:4)
})
