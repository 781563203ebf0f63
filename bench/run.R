# Runs the cases in bench/cases-*.R; bench/harness.R gives their format.
#
#   make bench [NAME=regex] [SIZE=regex] [HEADLINE=yes] [KERNEL=avx2] [CSV=file]
#              [BLAS=dirs]
#
# The headline cases are those with a target above 1, or a known least work.
# BLAS is a colon-separated list of the folders whose libblas and liblapack R
# is to load. The Makefile also holds BLAS and OpenMP to two threads, which
# must be done before R starts. Exits with status 1 if a target is missed or a
# case fails.

library(likelm)
source("bench/harness.R")

setting <- function(key) {
  prefix <- paste0("^--", key, "=")
  c(sub(prefix, "", grep(prefix, commandArgs(TRUE), value = TRUE)), "")[1L]
}

report <- function(rows, worst_first, file) {
  table <- do.call(rbind, rows)
  if (is.null(table)) {
    return(NULL)
  }
  table <- table[order(worst_first(table)), ]
  numbers <- vapply(table, is.numeric, NA)
  table[numbers] <- signif(table[numbers], 3L)
  if (nzchar(setting("csv"))) utils::write.csv(table, file, row.names = FALSE)
  shown <- lapply(table, as.character)
  shown$met <- ifelse(table$met, "met", "MISSED")
  cat("\n")
  print(list2DF(shown), row.names = FALSE, right = FALSE, na.print = "")
  table$met
}

options(likelm.threads = 2L, width = 500L)
if (nzchar(setting("kernel"))) options(likelm.kernel = setting("kernel"))

for (file in Sys.glob("bench/cases-*.R")) {
  declared$topic <- gsub("^bench/cases-|[.]R$", "", file)
  source(file, local = new.env())
}
chosen <- Filter(function(case) {
  headline <- isTRUE(case$target > 1) || !is.null(case$work)
  grepl(setting("name"), case$name) && grepl(setting("size"), case$size) &&
    (headline || !nzchar(setting("headline")))
}, declared$cases)
if (!length(chosen)) stop("No case has that name and size.", call. = FALSE)

writeLines(c(
  R.version.string,
  paste("BLAS:  ", extSoftVersion()[["BLAS"]]),
  paste("LAPACK:", La_library()),
  paste("Kernel:", getOption("likelm.kernel", "the widest"))
))
rows <- lapply(chosen, function(case) {
  message("  ", case$name, ", ", case$size)
  gc()
  try(cbind(topic = case$topic, case$run(case)))
})
broken <- vapply(rows, inherits, NA, "try-error")
rows <- rows[!broken]

timed <- vapply(rows, function(row) "ratio" %in% names(row), NA)
met <- c(
  report(rows[timed], function(table) table$ratio, setting("csv")),
  report(
    rows[!timed], function(table) -table$value / table$at_most,
    sub("(\\.csv)?$", "-figures.csv", setting("csv"))
  )
)
missed <- sum(!met, na.rm = TRUE)
cat("\nTargets:", sum(met, na.rm = TRUE), "met,", missed, "missed\n")
for (case in chosen[broken]) cat("FAILED:", case$name, case$size, "\n")
quit(status = missed > 0L || any(broken))
