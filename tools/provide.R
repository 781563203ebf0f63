# Installs from CRAN those of the named packages that R lacks. Failure to
# install one named after --optional is reported, but is not an error.
#
#   Rscript tools/provide.R LIBRARY PACKAGE... [--optional PACKAGE...]

absent <- function(packages) {
  Filter(function(name) !nzchar(system.file(package = name)), packages)
}

arguments <- commandArgs(TRUE)
destination <- arguments[1L]
packages <- setdiff(arguments[-1L], "--optional")
optional <- arguments[cumsum(arguments == "--optional") > 0L]

dir.create(destination, showWarnings = FALSE, recursive = TRUE)
.libPaths(c(destination, .libPaths()))

if (length(absent(packages))) {
  # fs, which testthat needs, would otherwise need the system to have libuv.
  Sys.setenv(USE_BUNDLED_LIBUV = "1")
  repos <- getOption("repos")
  repos[repos == "@CRAN@"] <- "https://cloud.r-project.org"
  install.packages(absent(packages), destination, repos, Ncpus = 2L)
}

failed <- absent(packages)
if (!all(failed %in% optional)) {
  stop("Could not install ", toString(failed), ": see above.", call. = FALSE)
}
if (length(failed)) message("Going on without ", toString(failed), ".")
