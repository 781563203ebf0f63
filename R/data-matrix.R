# Matrices that stand for a model's columns.

as_numeric_matrix <- function(x, name) {
  if (inherits(x, "integer64")) x <- as_numbers(x, name, single = FALSE)
  if (!(is.numeric(x) || is.logical(x)) || length(dim(x)) > 2L) {
    abort(
      "`", name, "` must be a numeric matrix, not ",
      if (is.matrix(x)) paste("a", typeof(x), "one") else class(x)[1L], ". ",
      "Make one with model.matrix(). likelm() takes a data frame, and ",
      "likelm_descent() a sparse dgCMatrix."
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

# The `wanted` columns of `x`, by name. If either has no names, `x` as it is.
match_columns <- function(x, wanted, name = "newdata", given = colnames(x)) {
  if (is.null(wanted) || is.null(given) || identical(given, wanted)) {
    return(x)
  }
  repeated <- c(wanted[duplicated(wanted)], given[duplicated(given)])
  repeated <- intersect(repeated, wanted)
  if (length(repeated)) {
    abort(
      "More than one column is named ", enumerate(repeated), ". Give `", name,
      "` the fit's column names in their order, or none."
    )
  }
  check_has_columns(given, wanted, name)
  x[, match(wanted, given), drop = FALSE]
}
