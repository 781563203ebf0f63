# What an object holds only in the process that made it. It reaches an
# environment through a weak reference, which keeps that alive for as long as
# the object is, and which serialises to nothing.

new_process <- function(values) {
  handle <- new.env(FALSE, emptyenv())
  handle$reference <- cpp_weak_reference(handle, values)
  handle
}

# The environment. After loading it starts out empty.
process_values <- function(handle) {
  values <- cpp_weak_value(handle$reference)
  if (is.null(values)) {
    values <- new.env(FALSE, emptyenv())
    handle$reference <- cpp_weak_reference(handle, values)
  }
  values
}

# The version of the layout of saved fits and moments.
saved_format <- 2L
