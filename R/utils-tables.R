# Rows of columns, without the checks and copies of data.frame().

# With no `names`, the rows are numbered.
as_data_frame <- function(columns, names = NULL) {
  names <- names %||% .set_row_names(NROW(columns[[1L]]))
  attr(columns, "row.names") <- names # nolint: object_name_linter.
  class(columns) <- "data.frame"
  columns
}

take_rows <- function(x, rows) {
  if (is.null(rows)) {
    x
  } else if (length(dim(x)) == 2L) {
    x[rows, , drop = FALSE]
  } else {
    x[rows]
  }
}

take_each <- function(columns, rows) {
  if (is.null(rows)) {
    return(columns)
  }
  for (j in seq_along(columns)) {
    columns[j] <- list(take_rows(columns[[j]], rows))
  }
  columns
}

data_row_names <- function(data) {
  if (is.data.frame(data) && .row_names_info(data) > 0L) attr(data, "row.names")
}

anova_table <- function(columns, names, ...) {
  table <- as_data_frame(lapply(columns, unname), names)
  structure(table, heading = c(...), class = c("anova", "data.frame"))
}

# A made-up name gives way to the user's own, as in cbind(1, x1).
matrix_names <- function(x) {
  names <- colnames(x) %||% character(ncol(x))
  blank <- is.na(names) | !nzchar(names)
  names[blank] <- paste0("x", which(blank))
  own_first <- c(which(!blank), which(blank))
  names[own_first] <- make.unique(names[own_first])
  names
}

is_blank <- function(x) {
  is.atomic(x) && is.null(dim(x)) && is.na(x[1L]) && all(is.na(x))
}
