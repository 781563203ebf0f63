# Runs lintr's default linters on some files, or on every R file and vignette.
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

# Half of lintr's time would go on each expression's flow graph. A branch
# adds at most 2 to its complexity, so one with few is within the limit of 15.
branches <- c(
  "if", "&&", "||", "for", "while", "repeat", "break", "next", "return",
  "switch", "function"
)
full_complexity <- lintr::cyclocomp_linter(15L)
complexity <- lintr::Linter(name = "cyclocomp_linter", function(expression) {
  tokens <- expression$parsed_content$text
  if (1L + 2L * sum(tokens %in% branches) > 15L) full_complexity(expression)
})
linters <- lintr::linters_with_defaults(cyclocomp_linter = complexity)

# lintr takes about a second a file, so the files are shared among processes.
findings <- unlist(parallel::mclapply(files, function(file) {
  lints <- as.data.frame(lintr::lint(file, linters))
  sprintf(
    "%s:%d:%d: [%s] %s",
    file, lints$line_number, lints$column_number, lints$linter, lints$message
  )
}))

writeLines(as.character(findings))
cat("lintr:", length(findings), "findings in", length(files), "files\n")
quit(status = length(findings) > 0L)
