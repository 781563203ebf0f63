# Matrices that stand for a model's columns.

as_numeric_matrix <- function(x, name) {
  if (inherits(x, "integer64")) x <- as_numbers(x, name, single = FALSE)
  if (!(is.numeric(x) || is.logical(x)) || length(dim(x)) > 2L) {
    abort(
      "`", name, "` must be a numeric matrix, not ",
      if (is.matrix(x)) paste("a", typeof(x), "one") else class(x)[1L], ". ",
      "For a data frame use likelm(); for a sparse matrix, likelm_descent()."
    )
  }
  if (!is.matrix(x)) x <- as.matrix(x)
  if (ncol(x) == 0L) abort("`", name, "` has no columns.")
  x
}

# A vector is one row, unless the fit has one column.
as_new_matrix <- function(newdata, wanted, extras) {
  if (is.data.frame(newdata)) {
    names <- c(wanted, extras)
    check_has_columns(names(newdata), names)
    return(do.call(cbind, Map(as_numbers, as.list(newdata)[names], names)))
  }
  if (is.null(dim(newdata)) && is.numeric(newdata)) {
    newdata <- if (length(wanted) == 1L) cbind(unname(newdata)) else t(newdata)
  }
  as_numeric_matrix(newdata, "newdata")
}
