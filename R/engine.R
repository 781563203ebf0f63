# Evaluates a call to C++, and words whatever it throws.
engine <- function(call) {
  withCallingHandlers(call, "C++Error" = abort_engine)
}

engine_rows <- function(rows) {
  fields <- c("values", "slots", "weights", "height", "used")
  lapply(setNames(nm = fields), function(name) rows[[name]])
}

shows_progress <- function() {
  isTRUE(getOption("likelm.progress", interactive()))
}

abort_engine <- function(e) {
  abort(switch(class(e)[1L],
    "likelm::OutOfRange" = paste(
      "A column, a power or product of columns, a weight or a coefficient is",
      "too large or too small for double precision. Rescale the variables."
    ),
    "likelm::r::BadOption" = option_message(conditionMessage(e)),
    "std::bad_alloc" = "There is not enough memory. Use fewer columns.",
    paste0("This object is damaged: ", conditionMessage(e), ". Make it again.")
  ))
}

option_message <- function(name) {
  allowed <- switch(name,
    likelm.threads = "one whole number, at least 1",
    likelm.kernel = paste("one of", enumerate(cpp_kernels(), "\""))
  )
  paste0("`options(", name, ")` must be ", allowed, ".")
}
