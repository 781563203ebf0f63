# Calls a C++ routine whose last argument is the settings, and words whatever
# it throws.
engine <- function(routine, ...) {
  withCallingHandlers(
    routine(..., settings = engine_settings()),
    "C++Error" = function(e) abort(engine_message(e))
  )
}

engine_settings <- function() {
  threads <- getOption("likelm.threads", 2L)
  check_count(threads, "options(likelm.threads)")
  kernel <- getOption("likelm.kernel")
  if (!is.null(kernel)) {
    kernels <- cpp_kernels()
    chosen <- check_choice(kernel, kernels, "options(likelm.kernel)")
    kernel <- match(chosen, kernels)
  }
  list(threads = threads, kernel = kernel %||% 1L, progress = shows_progress())
}

shows_progress <- function() {
  isTRUE(getOption("likelm.progress", interactive()))
}

engine_message <- function(e) {
  switch(class(e)[1L],
    "likelm::OutOfRange" = paste(
      "A column, or a power or product of columns, or a coefficient, is too",
      "large or too small for double precision. Rescale the variables."
    ),
    "std::bad_alloc" = "There is not enough memory. Use fewer columns.",
    paste0("This object is damaged: ", conditionMessage(e), ". Make it again.")
  )
}

# The version of the layout of saved fits and moments.
saved_format <- 1L

check_format <- function(object) {
  if (!identical(object$format, saved_format)) {
    abort(
      "This object was saved in a format that this version of likelm does ",
      "not know. Update likelm."
    )
  }
}

memory_limit <- function() {
  memory <- getOption("likelm.memory", 4e9)
  check_positive(memory, "options(likelm.memory)")
  memory
}
