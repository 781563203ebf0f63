test_that("terms, their errors and partial residuals equal lm's", {
  pairs <- list(
    full_fits(), deficient_fits(), both_fits(y ~ 0 + g + x, plants),
    both_fits(y ~ poly(z, 3) + g + offset(x), plants)
  )
  new <- plants[c(1:3, 35L), ]
  for (fits in pairs) {
    expect_as_lm(fits, function(fit) predict(fit, type = "terms"))
    expect_as_lm(fits, function(fit) residuals(fit, "partial"))
    expect_as_lm(fits, function(fit) {
      suppressWarnings(predict(fit, new, type = "terms", interval = "conf"))
    })
  }
  expect_as_lm(full_fits(), function(fit) {
    predict(fit, new, type = "terms", terms = c("z", "g"), se.fit = TRUE)
  })
})

test_that("na.exclude pads the terms", {
  fits <- both_fits(y ~ g + x, plants, na.action = na.exclude)
  expect_as_lm(
    fits, function(fit) residuals(fit, "partial"),
    ignore_attr = "constant"
  )
})

test_that("raw powers of the year give the term that orthogonal ones do", {
  part <- function(fit) {
    lapply(predict(fit, type = "terms", se.fit = TRUE)[1:2], unname)
  }
  expect_equal(
    part(likelm(time ~ poly(year, 8, raw = TRUE), olympic100m)),
    part(lm(time ~ poly(year, 8), olympic100m)),
    tolerance = 1e-11
  )
})

test_that("a row of weight 0 does not move the centre", {
  fit <- likelm(y ~ x, rbind(cbind(d5, w = 1), c(6, 100, 0)), weights = w)
  parts <- predict(fit, type = "terms")
  expect_equal(as.vector(parts), 0.8 * (1:6 - 3))
  expect_equal(attr(parts, "constant"), 3)
})

test_that("a row with no estimate has no terms", {
  fit <- likelm(y ~ x + z, transform(d5, z = 2 * x))
  new <- data.frame(x = c(6, 6, NA), z = c(12, 0, 1))
  expect_warning(parts <- predict(fit, new, type = "terms"), "No estimate")
  expect_equal(unname(parts[, "x"]), c(2.4, NA, NA))
  expect_likelm_error(predict(fit, type = "terms", terms = "w"), "`terms`")
})

test_that("a fit with no terms has only its constant", {
  parts <- predict(likelm(y ~ 1, d5), type = "terms", se.fit = TRUE)$fit
  expect_equal(dim(parts), c(5L, 0L))
  expect_equal(attr(parts, "constant"), 3)
})

test_that("a shrunk fit's terms follow its coefficients and their errors", {
  fits <- list(likelm_ridge(y ~ x, d5, lambda = 10), likelm_bayes(y ~ x, d5))
  for (fit in fits) {
    parts <- predict(fit, type = "terms", se.fit = TRUE)
    expect_equal(c(parts$fit), coef(fit)[["x"]] * (d5$x - 3))
    expect_equal(c(parts$se.fit), sqrt(vcov(fit)[2L, 2L]) * abs(d5$x - 3))
  }
})

test_that("a fit from moments has terms for new rows, unless it is weighted", {
  parts <- function(moments) predict(likelm(moments), d5, type = "terms")
  expect_equal(c(parts(likelm_moments(y ~ x, d5))), 0.8 * (d5$x - 3))
  weighted <- likelm_moments(y ~ x, d5_weighted, weights = w)
  expect_likelm_error(parts(weighted), "unweighted means")
})
