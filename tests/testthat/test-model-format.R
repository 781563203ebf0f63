# Each file was written by the version that released its format.
read_saved <- function(name) readRDS(test_path("saved", paste0(name, ".rds")))

test_that("objects saved in format 1 give the answers that they gave", {
  saved <- read_saved("format-1")
  expect_length(saved$objects, 8L)
  found <- lapply(saved$objects, saved_answers)
  expect_equal(found, saved$answers, tolerance = 1e-10)
  saved <- read_saved("format-1-more")
  found <- lapply(saved$objects, more_answers)
  expect_equal(found, saved$answers, tolerance = 1e-10)
})

test_that("objects saved in format 2 give the answers that they gave", {
  saved <- read_saved("format-2")
  expect_length(saved$objects, 17L)
  found <- lapply(saved$objects, more_answers)
  expect_equal(found, saved$answers, tolerance = 1e-10)
  saved <- read_saved("format-2-more")
  expect_length(saved$objects, 7L)
  found <- lapply(saved$objects, answers_of)
  expect_equal(found, saved$answers, tolerance = 1e-10)
})

test_that("a format 1 fit refits to the data that its function had", {
  fit <- read_saved("format-1-more")$objects$local
  d <- k <- NULL
  expect_equal(add1(fit, ~ . + qsec)$RSS[1L], deviance(fit))
})

test_that("a fit saves no workspace", {
  d <- as.data.frame(matrix(sin((1:4200)^2), 70L))
  fit <- likelm(V1 ~ ., d)
  solution <- unclass(fit)$definition$solution
  expect_lt(length(serialize(solution, NULL)), 8 * 60^2 / 4)
  expect_identical(vcov(reloaded(fit)), vcov(fit))
})

test_that("a saved fit opens even if its design would now be refused", {
  skip_if_not_installed("nlme")
  rows <- as.data.frame(nlme::Orthodont)
  fit <- read_saved("format-1-nested")
  expect_likelm_error(likelm(formula(fit), rows), "Make it unordered")
  expected <- lm(distance ~ age + Subject, rows)
  expect_equal(predict(fit, rows), fitted(expected), tolerance = 1e-7)
  expect_equal(confint(fit, "age"), confint(expected, "age"), tolerance = 1e-7)
})

test_that("a saved fit keeps a rank that rounding in its contrasts gave it", {
  saved <- read_saved("format-1-contrasts")
  expect_identical(sum(!is.na(coef(saved$fit))), 16L)
  found <- suppressWarnings(predict(saved$fit, saved$rows, se.fit = TRUE))
  expect_equal(found, saved$answer)
})
