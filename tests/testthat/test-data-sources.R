test_that("a function is called once for each chunk, and once more", {
  chunks <- list(d5[1:2, ], d5[0L, ], d5[3:5, ], NULL)
  calls <- 0L
  source <- function() chunks[[calls <<- calls + 1L]]
  expect_same_fit(likelm_chunks(y ~ x, source), lm(y ~ x, d5))
  expect_identical(calls, 4L)
})

test_that("each file is read once, and a bad one is named", {
  data <- chunk_data()[c("y", "x", "g", "flag")]
  files <- file.path(withr::local_tempdir(), paste0(1:3, ".csv"))
  Map(utils::write.csv, cut_rows(data, 12L), files, row.names = FALSE)
  opened <- NULL
  read <- function(file) {
    opened <<- c(opened, file)
    utils::read.csv(file)
  }
  expect_same_fit(likelm_chunks(y ~ ., files, read = read), lm(y ~ ., data))
  expect_identical(opened, files)
  unlink(files[2L])
  expect_likelm_error(
    suppressWarnings(likelm_chunks(y ~ ., files, read = read)),
    "Chunk 2 \\(.*2\\.csv\\): cannot open"
  )
})

test_that("tibbles and data.tables are chunks", {
  skip_if_not_installed("tibble")
  skip_if_not_installed("data.table")
  data <- chunk_data()
  chunks <- cut_rows(data, 18L)
  chunks <- list(
    tibble::as_tibble(chunks[[1L]]), data.table::as.data.table(chunks[[2L]])
  )
  expect_same_fit(likelm_chunks(y ~ ., chunks), lm(y ~ ., data))
})

expect_query_fit <- function(driver) {
  data <- chunk_data()[c("y", "x", "g", "k")]
  data$x[1:5] <- NA
  data$g[11:15] <- NA
  data$k <- as.integer(data$k)
  connection <- DBI::dbConnect(driver, ":memory:")
  on.exit(DBI::dbDisconnect(connection))
  DBI::dbWriteTable(connection, "data", data)
  query <- "SELECT y, x + 0 AS x, g, k * 3000000000 AS k FROM data"
  data$k <- data$k * 3e9
  for (size in c(5, 6, 1e5)) {
    result <- DBI::dbSendQuery(connection, query)
    fit <- likelm_chunks(y ~ x + g + log(k), result, chunk_size = size)
    expect_same_fit(fit, lm(y ~ x + g + log(k), data))
    expect_likelm_error(likelm_chunks(y ~ x, result), "read to its end")
    DBI::dbClearResult(result)
  }
}

test_that("an SQLite query gives the fit in memory", {
  skip_if_not_installed("RSQLite")
  expect_query_fit(RSQLite::SQLite())
})

test_that("a DuckDB query gives the fit in memory", {
  skip_if_not_installed("duckdb")
  expect_query_fit(duckdb::duckdb())
})

test_that("an Arrow stream gives the fit in memory", {
  skip_if_not_installed("nanoarrow")
  data <- chunk_data()[c("y", "x", "g", "flag")]
  data$x[1:10] <- NA
  stream <- nanoarrow::basic_array_stream(cut_rows(data, 10L))
  expect_same_fit(likelm_chunks(y ~ ., stream), lm(y ~ ., data))
})

test_that("what is not a source is refused", {
  expect_likelm_error(likelm_chunks(y ~ x), "`source` must be")
  expect_likelm_error(likelm_moments(y ~ x, as.matrix(d5)), "`data` must be")
  expect_likelm_error(likelm_chunks(y ~ x, "a.csv"), "`read = read.csv`")
  expect_likelm_error(likelm_chunks(y ~ x, list(d5), read = 1), "`read` must")
  expect_likelm_error(likelm_chunks(y ~ x, d5, read = c), "paths or a list")
  expect_likelm_error(likelm_chunks(y ~ x, as.list(d5)), "be a data frame")
})

test_that("an Arrow dictionary keeps the order of its levels", {
  skip_if_not_installed("nanoarrow")
  for (ordered in c(FALSE, TRUE)) {
    levels <- c("low", "mid", "high")
    d <- cbind(d5, g = factor(levels[c(3, 1, 2, 1, 3)], levels))
    batch <- nanoarrow::as_nanoarrow_array(d)
    schema <- nanoarrow::infer_nanoarrow_schema(batch)
    schema$children$g$flags <- 2L + ordered
    nanoarrow::nanoarrow_array_set_schema(batch, schema)
    stream <- nanoarrow::basic_array_stream(list(batch))
    fit <- likelm_chunks(y ~ g, stream)
    if (ordered) d$g <- as.ordered(d$g)
    expect_equal(coef(fit), coef(lm(y ~ g, d)))
  }
})

test_that("a value that SQLite coerced is refused", {
  skip_if_not_installed("RSQLite")
  connection <- withr::local_db_connection(DBI::dbConnect(RSQLite::SQLite()))
  DBI::dbWriteTable(connection, "d", d5 + 0.5)
  DBI::dbExecute(connection, "UPDATE d SET x = '' WHERE y = 2.5")
  result <- DBI::dbSendQuery(connection, "SELECT * FROM d")
  withr::defer(DBI::dbClearResult(result))
  expect_likelm_error(likelm_chunks(y ~ x, result), "changed values.*`x`")
})
