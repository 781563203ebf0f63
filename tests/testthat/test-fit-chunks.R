test_that("empty chunks change nothing", {
  chunks <- list(data.frame(), d5[0L, ], d5[1:2, ], NULL, d5[0L, ], d5[3:5, ])
  for (formula in c(y ~ x, y ~ .)) {
    expect_same_fit(likelm_chunks(formula, chunks), lm(y ~ x, d5))
  }
  expect_likelm_error(likelm_chunks(y ~ x, list()), "no rows to fit")
  headless <- utils::read.csv(text = "6,5")
  expect_likelm_error(likelm_chunks(y ~ x, list(d5, headless)), "no column")
})

test_that("the arguments of likelm() mean the same for chunks", {
  data <- chunk_data()
  data$z[5L] <- NA
  least <- 2
  contrasts <- list(f = "contr.sum")
  fit <- likelm_chunks(
    y ~ z + f, cut_rows(data, 7L),
    subset = x > least, weights = 1 / w, offset = 2 * x, contrasts = contrasts
  )
  expect_same_fit(fit, lm(
    y ~ z + f, data,
    subset = x > least, weights = 1 / w, offset = 2 * x, contrasts = contrasts
  ))
  expect_same_fit(update(fit, . ~ . - z), lm(
    y ~ f, data,
    subset = x > least, weights = 1 / w, offset = 2 * x, contrasts = contrasts
  ))
  expect_likelm_error(
    likelm_chunks(y ~ z, cut_rows(data, 4L), na.action = na.fail),
    "Chunk 2: `z` is missing in row 5"
  )
  expect_equal(vcov(likelm_chunks(y ~ x, d5, sigma = 2))[2L, 2L], 4 / 10)
})

test_that("a bad chunk's error has the moments so far, to carry on from", {
  data <- chunk_data()
  chunks <- good <- setNames(cut_rows(data, 9L), month.abb[1:4])
  chunks$Mar$x[2L] <- Inf
  error <- tryCatch(likelm_chunks(y ~ x + g, chunks), error = identity)
  expect_s3_class(error, c("likelm_chunk_error", "likelm_error"))
  expect_match(conditionMessage(error), "Chunk 3 \\(Mar\\): `x` is infinite")
  rest <- likelm_moments(y ~ x + g, good[error$chunk:4])
  expect_same_fit(likelm(merge(error$moments, rest)), lm(y ~ x + g, data))
})

test_that("an error in the fit itself has all the moments", {
  chunks <- cut_rows(chunk_data(), 9L)
  error <- expect_likelm_error(
    likelm_chunks(y ~ g, chunks, contrasts = list(g = "contr.none"))
  )
  expect_same_fit(likelm(error$moments), lm(y ~ g, chunk_data()))
})

test_that("an interrupt has the moments so far", {
  skip_on_os("windows")
  read <- function(k) {
    if (k == 3L) {
      tools::pskill(Sys.getpid(), tools::SIGINT)
      Sys.sleep(5)
    }
    d5
  }
  stopped <- tryCatch(
    likelm_chunks(y ~ x, 1:4, read = read),
    interrupt = identity
  )
  expect_identical(stopped$chunk, 3L)
  expect_identical(nobs(likelm(stopped$moments)), 10L)
})

test_that("progress is shown only if it is wanted, and is then erased", {
  chunks <- cut_rows(d5, 2L)
  withr::local_options(likelm.progress = TRUE)
  shown <- capture_messages(likelm_chunks(y ~ x, chunks))
  expect_match(shown[1L], "chunk 1 of 3, 2 rows")
  expect_match(shown[length(shown)], "^\r +\r$")
  withr::local_options(likelm.progress = FALSE)
  expect_silent(likelm_chunks(y ~ x, chunks))
})

test_that("arguments are checked before any chunk is read", {
  unread <- function() stop("read")
  expect_likelm_error(likelm_chunks(y ~ x, unread, sigma = 0), "`sigma`")
  expect_likelm_error(likelm_chunks(y ~ x, unread, contrasts = 1), "named list")
  expect_likelm_error(likelm_chunks(y ~ x, unread, chunk_size = 0), "`chunk_")
  expect_likelm_error(likelm_chunks(~x, unread), "`formula`")
})
