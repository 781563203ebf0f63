# Runs lintr, as .lintr sets it up, on some files or on every R file and
# vignette.
#
#   Rscript tools/lint.R [FILE...]

# Names that tests and benchmark cases use without defining them.
library(likelm)
library(testthat)
helpers <- new.env(parent = asNamespace("likelm"))
invisible(source_test_helpers("tests/testthat", helpers))
sys.source("bench/harness.R", helpers)
sys.source("bench/problems.R", helpers)
attach(helpers, warn.conflicts = FALSE)

files <- list.files(
  c("R", "tests", "bench", "vignettes", "data-raw", "tools"),
  pattern = "\\.(R|Rmd)$", recursive = TRUE, full.names = TRUE
)
if (length(commandArgs(TRUE))) files <- commandArgs(TRUE)
files <- setdiff(files, "R/RcppExports.R")

# lintr takes about a second a file, so the files are shared among processes.
findings <- unlist(parallel::mclapply(files, function(file) {
  lints <- as.data.frame(lintr::lint(file))
  sprintf(
    "%s:%d:%d: [%s] %s",
    file, lints$line_number, lints$column_number, lints$linter, lints$message
  )
}))

writeLines(as.character(findings))
cat("lintr:", length(findings), "findings in", length(files), "files\n")
quit(status = length(findings) > 0L)
