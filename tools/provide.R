# Installs from CRAN those of the named packages that R lacks. Failure to
# install one named after --optional is reported, but is not an error. What the
# builds print goes to LIBRARY/provide.log, which is shown on an error.
#
#   Rscript tools/provide.R LIBRARY PACKAGE... [--optional PACKAGE...]
#
# A package that is not optional may be given as NAME>=VERSION. The variable
# INSTALL_OPTS may hold options for R CMD INSTALL.

absent <- function(packages) {
  names <- sub(">=.*", "", packages)
  least <- sub("^[^>]*(>=)?", "", packages)
  present <- function(name, least) {
    nzchar(system.file(package = name)) &&
      (!nzchar(least) || packageVersion(name) >= least)
  }
  names[!as.logical(Map(present, names, least))]
}

arguments <- commandArgs(TRUE)
destination <- arguments[1L]
packages <- setdiff(arguments[-1L], "--optional")
optional <- arguments[cumsum(arguments == "--optional") > 0L]

dir.create(destination, showWarnings = FALSE, recursive = TRUE)
.libPaths(c(destination, .libPaths()))
log <- file.path(destination, "provide.log")

if (length(absent(packages))) {
  message("Installing ", toString(absent(packages)), "; the log is ", log, ".")
  # fs, which testthat needs, would otherwise need the system to have libuv.
  Sys.setenv(USE_BUNDLED_LIBUV = "1")
  repos <- getOption("repos")
  repos[repos == "@CRAN@"] <- "https://cloud.r-project.org"
  install <- call(
    "install.packages", absent(packages), destination, repos,
    Ncpus = 2L, INSTALL_opts = Sys.getenv("INSTALL_OPTS")
  )
  # In a process of its own, since sink() does not catch what compilers print.
  system2(
    file.path(R.home("bin"), "Rscript"), "-",
    input = deparse(install), stdout = log, stderr = log
  )
}

failed <- absent(packages)
if (!all(failed %in% optional)) {
  writeLines(readLines(log))
  stop("Could not install ", toString(failed), ": see above.", call. = FALSE)
}
if (length(failed)) message("Going on without ", toString(failed), ".")
