test_that("a `.` that makes too many terms is refused before they are made", {
  d <- as.data.frame(matrix(0, 2L, 30001L))
  expect_likelm_error(likelm(V1 ~ ., d), "`.` in `formula`.*30,000 columns")
  expect_likelm_error(likelm(V1 ~ . - V2, d), "`.` in `formula`")
  expect_likelm_error(likelm(V1 ~ .^2, d[1:501]), "125,250 columns")
})

test_that("many narrow terms are not blamed on the first", {
  withr::local_options(likelm.memory = 80 * 20^2)
  d <- as.data.frame(matrix(sin(1:1000), 40L))
  formula <- reformulate(names(d)[-1L], "V1")
  expect_likelm_error(likelm(formula, d), "The number of terms")
})
