columns_of <- function(vcov, data) cluster_columns(read_vcov(vcov), data)
partition <- function(x) match(x, unique(x))

test_that("a spec has a type and words to print", {
  expect_null(read_vcov(NULL))
  expect_null(read_vcov("iid"))
  expect_identical(
    read_vcov("HC3"),
    list(
      type = "HC3", formula = NULL, label = "heteroscedasticity-robust (HC3)"
    )
  )
  expect_identical(read_vcov(~g)$type, "cluster")
  expect_identical(read_vcov(~ g + h)$label, "clustered by g and h")
  expect_identical(read_vcov(~ g:h + `a b`)$label, "clustered by g:h and a b")
  expect_identical(columns_of("HC1", cars), list())
})

test_that("anything else is refused", {
  for (vcov in list("HC", NA_character_, c("HC0", "HC1"), diag(2), y ~ g)) {
    expect_likelm_error(read_vcov(vcov), "`vcov` must be")
  }
  for (vcov in c(~1, ~ g + h + k, ~ g * h, ~ g + offset(h))) {
    expect_likelm_error(read_vcov(vcov), "one or two ways")
  }
  for (vcov in c(~., ~ g^h)) expect_likelm_error(read_vcov(vcov), "Cannot read")
})

test_that("clusters come from the data, then from the formula's environment", {
  d <- data.frame(g = c(1, 1, 2))
  g <- h <- c("a", "b", "b")
  expect_identical(columns_of(~ g + h, d), list(g = d$g, h = h))
  expect_identical(columns_of(~g, NULL), list(g = g))
  expect_identical(columns_of(~ cbind(g), d)[[1L]], d$g)
  expect_likelm_error(columns_of(~G, d), "no column `G`")
  expect_likelm_error(columns_of(~ log(h), d), "Cannot evaluate `log\\(h\\)`")
  expect_likelm_error(columns_of(~ cbind(g, g), d), "one label for each row")
  expect_likelm_error(columns_of(~ as.list(g), d), "is a list")
  expect_likelm_error(columns_of(~ g:letters, d), "has 26 rows")
})

test_that("a combination has the pairs that occur, of labels of any type", {
  set.seed(1)
  k <- sample(200L, 2000L, TRUE)
  h <- sample(5L, 2000L, TRUE)
  types <- list(
    k, 1 + k * 2^-52, paste(k), factor(k), k * 1i, as.raw(k), .Date(k)
  )
  for (g in types) {
    pairs <- columns_of(~ g:h, NULL)[[1L]]
    expect_identical(partition(pairs), partition(5L * k + h))
  }
  d <- data.frame(
    a = c(0, -0, NaN, 1),
    b = c("\u00e9", iconv("\u00e9", "UTF-8", "latin1"), "e", NA)
  )
  expect_identical(columns_of(~ a:b, d), list(`a:b` = c(0L, 0L, NA, NA)))
})

test_that("64-bit identifiers stay distinct", {
  skip_if_not_installed("bit64")
  id <- bit64::as.integer64(c(2^52, 2^52, -1, -2, -1, NA)) * 4L + (1:6 == 2L)
  expect_identical(columns_of(~id, NULL)$id, c(0:3, 2L, NA))
})
