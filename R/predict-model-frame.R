#' A fit's model frame and model matrix
#'
#' These answer as they do for [lm()], except that text has become a factor and
#' that incomplete rows of `data` stay, as `NA`. The fit never built the model
#' matrix \eqn{X}; it is made on request, in double precision.
#'
#' @param formula,object A fit.
#' @param data Other rows to use in place of the fit's.
#' @param ... Other packages pass arguments of their own to these generics, so
#'   they are ignored, except that `subset` is refused.
#' @return A data frame with the fit's terms, or a matrix.
#' @examples
#' fit <- likelm(time ~ poly(year, 2), olympic100m)
#' head(model.frame(fit))
#' model.matrix(fit, data.frame(year = c(2012, 2016)))
#' @export
model.frame.likelm <- function(formula, data = NULL, ...) {
  check_no_subset(...)
  frame <- shared_model_frame(formula, data)
  # The fit's own columns must stay out of reach of changes in place.
  if (is.null(data)) cpp_copy(frame) else frame
}

#' @rdname model.frame.likelm
#' @export
model.matrix.likelm <- function(object, data = NULL, ...) {
  check_no_subset(...)
  design <- object$design
  if (is.null(object$terms)) {
    x <- cpp_copy(rows_for(object, data)$values$x)
    return(structure(x, dimnames = list(rownames(x), design$names)))
  }
  if (is.null(data)) {
    frame <- shared_model_frame(object)
    return(model.matrix(object$terms, frame, object$contrasts))
  }
  # The columns do not depend on the offsets, so `data` need not have them.
  rows <- rows_for(without_offsets(object), data)
  columns <- column_map(design, NULL, diag(1, length(design$names)))
  structure(
    row_values(object, rows, columns),
    dimnames = list(rows$names, design$names), assign = design$assign,
    contrasts = design$contrasts
  )
}

check_no_subset <- function(...) {
  if ("subset" %in% ...names()) {
    abort("`subset` is not supported here. Take those rows from the result.")
  }
}
