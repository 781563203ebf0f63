test_that("the model frame and matrix equal lm's", {
  pairs <- list(
    full_fits(), deficient_fits(),
    both_fits(y ~ ordered(g) + log(z), plants, h == "u", w, offset = x)
  )
  for (fits in pairs) {
    expect_as_lm(fits, model.frame, ignore_attr = "terms")
    expect_as_lm(fits, model.matrix)
  }
})

test_that("new rows get the fit's levels and bases, and need no offset", {
  fits <- both_fits(y ~ g + poly(z, 2) + offset(x), plants)
  new <- data.frame(g = "b", z = plants$z[2L], row.names = "2")
  expected <- model.matrix(fits$lm)["2", ]
  expect_equal(model.matrix(fits$ours, new)["2", ], expected)
  frame <- model.frame(fits$ours, cbind(new, x = 1, y = 0))
  expect_equal(model.matrix(terms(frame), frame)["2", ], expected)
})

test_that("a fit to a matrix gives that matrix", {
  x <- cbind(one = 1, x = d5$x)
  expect_equal(model.matrix(likelm_fit(x, d5$y)), x)
})

test_that("`subset` is honoured as by lm, or else refused", {
  frame <- model.frame(likelm(y ~ x, d5), subset = 1:2)
  expect_equal(frame, d5[1:2, 2:1], ignore_attr = "terms")
  known <- likelm(y ~ x, d5, sigma = 1)
  expect_likelm_error(model.frame(known, subset = 1:2), "`subset`")
})
