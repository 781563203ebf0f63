# Builds the package and runs R CMD check --as-cran on it, in FOLDER. Any
# error, warning or note is a failure, but for the notes in `expected`.
#
#   Rscript tools/check.R FOLDER [FLAG...]

# Every line of a note must match one of these for the note to be let through.
expected <- c(
  "^$",
  "^Maintainer: ",
  "^New submission$",
  "^Packages? suggested but not available for checking:",
  "^Packages? which this enhances but not available for checking:",
  "^ *('[[:alnum:].]+',? ?)+$"
)

r_cmd <- function(...) system2(file.path(R.home("bin"), "R"), c("CMD", ...))

# The results in a check's log that call for a change to the package.
faults <- function(log) {
  details <- tools::check_packages_in_dir_details(logs = log)
  only_expected <- vapply(strsplit(details$Output, "\n"), function(lines) {
    all(grepl(paste(expected, collapse = "|"), lines))
  }, NA)
  serious <- details$Status %in% c("ERROR", "FAILURE", "WARNING")
  details[serious | (details$Status == "NOTE" & !only_expected), ]
}

# R 4.2 asks CRAN whether an absent suggested package is orphaned, and has no
# switch for that. It gets an empty list.
no_orphans <- function() {
  folder <- file.path(tempdir(), "web", "packages")
  dir.create(folder, recursive = TRUE)
  none <- cbind(Package = character(), Maintainer = character())
  saveRDS(none, file.path(folder, "packages.rds"))
  paste0("file://", tempdir())
}

Sys.setenv(
  # These checks ask servers, so their results depend on the network.
  R_CRAN_WEB = no_orphans(),
  `_R_CHECK_CRAN_INCOMING_REMOTE_` = "false",
  `_R_CHECK_SYSTEM_CLOCK_` = "false",
  # Integrations are optional, and their tests skip.
  `_R_CHECK_FORCE_SUGGESTS_` = "false",
  # Measure the installed size without the debugging symbols that -g adds.
  `_R_SHLIB_STRIP_` = "true", R_STRIP_SHARED_LIB = "strip -S"
)

arguments <- commandArgs(TRUE)
package <- getwd()
dir.create(arguments[1L], showWarnings = FALSE, recursive = TRUE)
setwd(arguments[1L])
unlink(c("likelm_*.tar.gz", "likelm.Rcheck"), recursive = TRUE)

if (r_cmd("build", shQuote(package)) != 0L) quit(status = 1L)
status <- r_cmd(
  "check", "--as-cran", "--no-manual", arguments[-1L], Sys.glob("*.tar.gz")
)

found <- faults("likelm.Rcheck/00check.log")
if (nrow(found)) print(found)
quit(status = status != 0L || nrow(found) > 0L)
