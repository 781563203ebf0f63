test_that("moments grow with neither the rows nor their surroundings", {
  size <- function(n) {
    ballast <- runif(n)
    data <- data.frame(x = ballast, y = runif(n), id = paste0("r", seq_len(n)))
    data$g <- c("a", "b")
    k <- 2
    shifted <- function(x) x + k
    moments <- likelm_moments(y ~ . - id + poly(shifted(x), 2), data)
    length(serialize(moments, NULL))
  }
  expect_lt(size(20000) - size(10), 100)
})

test_that("printing gives the count, the model and the rows dropped", {
  data <- d5_weighted
  data$x[2L] <- NA
  moments <- likelm_moments(y ~ ., data, weights = w)
  expect_identical(capture.output(moments), c(
    "Moments of 4 rows", "Model: y ~ x + w, weights = w",
    "1 row dropped for missing values."
  ))
  twice <- merge(moments, moments)
  expect_output(print(likelm(twice)), "2 rows dropped")
  expect_output(print(likelm_moments(y ~ x, d5[0L, ])), "Moments of 0 rows")
})

test_that("moments in an unknown format are refused", {
  moments <- later <- likelm_moments(y ~ x, d5)
  later$format <- saved_format + 1L
  expect_likelm_error(likelm(later), "format")
  expect_likelm_error(merge(moments, later), "format")
  expect_likelm_error(print(later), "format")
})
