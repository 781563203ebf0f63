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
