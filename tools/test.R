# Tests the installed package, and closes with a count of test_that() blocks.
#
#   Rscript tools/test.R [FILTER]

Sys.setenv(NOT_CRAN = Sys.getenv("NOT_CRAN", "true"))

filter <- commandArgs(TRUE)[1L]
results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  filter = if (!is.na(filter) && nzchar(filter)) filter,
  reporter = testthat::SummaryReporter$new(show_praise = FALSE),
  package = "likelm", load_package = "installed", stop_on_failure = FALSE
))

# An error counts wherever it falls; the `error` column sees only the last
# result of a block.
broken <- function(outcomes) {
  kinds <- c("expectation_failure", "expectation_error")
  any(vapply(outcomes, inherits, NA, kinds))
}
failed <- results$error | vapply(results$result, broken, NA)
skipped <- results$skipped & !failed
passed <- !failed & !skipped

cat(sprintf(
  "%d passed, %d failed, %d skipped\n", sum(passed), sum(failed), sum(skipped)
))
quit(status = any(failed) || !any(passed))
