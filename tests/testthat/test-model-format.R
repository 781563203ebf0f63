test_that("objects saved in every format so far give the same answers", {
  for (format in seq_len(saved_format)) {
    saved <- readRDS(test_path("saved", paste0("format-", format, ".rds")))
    expect_length(saved$objects, 8L)
    expect_equal(
      lapply(saved$objects, saved_answers), saved$answers,
      tolerance = 1e-10
    )
  }
})
