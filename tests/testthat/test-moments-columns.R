test_that("a column that is all NA in a chunk has no type", {
  skip_if_not_installed("splines")
  data <- transform(chunk_data(), day = as.Date("2024-01-01") + 11 * 1:36)
  formulas <- c(
    y ~ x + g + f, y ~ poly(z, 2) + months(day), y ~ is.na(g) + z,
    y ~ splines::ns(x, knots = 3, Boundary.knots = c(1, 5)),
    y ~ cut(x, c(0, 3, 6)), y ~ ifelse(is.na(x), 0, x), x ~ z
  )
  blank <- c("x", "g", "f", "day")
  for (at in c(1L, 3L)) {
    chunks <- cut_rows(data, 6L)
    whole <- data
    whole[rownames(chunks[[at]]), blank] <- NA
    chunks[[at]][blank] <- if (at == 1L) NA else NA_character_
    for (formula in formulas) {
      fit <- likelm_chunks(formula, chunks)
      expected <- lm(formula, whole)
      expect_same_fit(fit, expected)
      expect_equal(predict(fit, data[31:36, ]), fitted(expected)[paste(31:36)])
    }
  }
})

test_that("integers, doubles and 64-bit integers are one type", {
  skip_if_not_installed("bit64")
  chunks <- cut_rows(d5, 2L)
  chunks[[2L]]$x <- as.double(chunks[[2L]]$x)
  chunks[[3L]]$x <- bit64::as.integer64(chunks[[3L]]$x)
  expect_equal(unname(coef(likelm_chunks(y ~ x, chunks))), c(0.6, 0.8))
  expect_same_fit(likelm_chunks(y ~ log(x), chunks), lm(y ~ log(x), d5))
})

test_that("any other change of type is an error that names the column", {
  time <- as.POSIXct("2024-01-01", tz = "UTC") + 1:5
  versions <- list(
    numeric = 1:5, logical = 1:5 > 2, text = letters[1:5],
    `a factor` = gl(5, 1), `an ordered factor` = gl(5, 1, ordered = TRUE),
    `a Date` = as.Date(time), `a date-time in UTC` = time,
    `a date-time in EST` = structure(time, tzone = "EST"),
    `a difftime in mins` = as.difftime(1:5, units = "mins"),
    `a difftime in secs` = as.difftime(1:5, units = "secs")
  )
  parts <- lapply(versions, function(x) {
    likelm_moments(y ~ x, data.frame(x = x, y = d5$y))
  })
  for (before in names(parts)) {
    for (now in setdiff(names(parts), before)) {
      expect_likelm_error(
        merge(parts[[before]], parts[[now]]),
        paste0("`x` is ", now, ", but was ", before, " in the earlier")
      )
    }
  }
})

test_that("text among numbers is shown", {
  bad <- transform(d5, x = c("1", "2", "n/a", "4", "5"))
  expect_likelm_error(
    likelm_chunks(y ~ x, list(d5, bad)), "Chunk 2: `x` .* row 3 has \"n/a\""
  )
})

test_that("a call may read a factor's codes only if its levels never change", {
  data <- chunk_data()
  chunks <- cut_rows(data, 2L)
  formula <- y ~ as.integer(f)
  expect_same_fit(likelm_chunks(formula, chunks), lm(formula, data))
  expect_likelm_error(
    likelm_chunks(formula, lapply(chunks, droplevels)), "the levels of `f`"
  )
})

test_that("`.` stands for the first chunk's columns, in any order", {
  data <- chunk_data()
  chunks <- cut_rows(data, 18L)
  chunks[[2L]] <- rev(chunks[[2L]])
  expect_same_fit(likelm_chunks(y ~ ., chunks), lm(y ~ ., data))
  chunks[[2L]]$extra <- 1
  expect_likelm_error(likelm_chunks(y ~ ., chunks), "no column `extra`")
})

test_that("a column that a chunk lacks is not taken from elsewhere", {
  x <- 5:1
  chunks <- list(d5, data.frame(X = 1:5, y = d5$y))
  expect_likelm_error(likelm_chunks(y ~ x, chunks), "Chunk 2: .* It has `X`")
  expect_likelm_error(likelm_chunks(y ~ x, rev(chunks)), "Chunk 1: .* `x`")
})

test_that("matrix columns must keep their columns", {
  data <- chunk_data()
  data$m <- cbind(a = data$x, b = data$z)
  chunks <- cut_rows(data, 35L)
  expect_same_fit(likelm_chunks(y ~ m, chunks), lm(y ~ m, data))
  chunks[[1L]]$m <- chunks[[1L]]$m[, 2:1]
  expect_likelm_error(likelm_chunks(y ~ m, chunks), "`m` has other columns")
})
