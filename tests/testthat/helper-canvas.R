# A null device that keeps a display list, until the calling test ends.
local_canvas <- function(..., frame = parent.frame()) {
  testthat::skip_if_not_installed("withr")
  withr::local_pdf(NULL, ..., .local_envir = frame)
  grDevices::dev.control("enable")
}

# The arguments of each call on the page to one of the graphics routines, such
# as "C_text".
marks_of <- function(routine) {
  calls <- lapply(grDevices::recordPlot()[[1L]], function(x) as.list(x[[2L]]))
  is_wanted <- function(call) {
    is.list(call[[1L]]) && identical(call[[1L]]$name, routine)
  }
  lapply(Filter(is_wanted, calls), `[`, -1L)
}

# The words of the key and the notes.
page_text <- function() {
  paste(unlist(lapply(marks_of("C_text"), `[[`, 2L)), collapse = " ")
}

plot_types <- c(
  "fit", "samples", "density", "slices", "sigma", "surface", "noise"
)

olympic_line <- function(...) likelm(time ~ year, olympic100m, ...)
