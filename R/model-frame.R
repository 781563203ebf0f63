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

shared_model_frame <- function(fit, data = NULL) {
  terms <- terms(fit)
  rows <- rows_for(fit, data, response = TRUE)
  if (!is.null(data)) rows$used <- NULL
  read <- !vapply(rows$values, is.null, NA)
  columns <- Map(
    frame_column, rows$values[read], fit$design$variables[read],
    rows$slots[read], list(rows$used)
  )
  if (is.null(data)) {
    columns[["(weights)"]] <- fit$weights
    last <- names(columns) == "(offset)"
    columns <- c(columns[!last], columns[last])
    rows["names"] <- list(fit$frame$names)
  }
  structure(
    as_data_frame(columns, frame_row_names(rows)),
    terms = terms, na.action = if (is.null(data)) fit$na.action
  )
}

without_offsets <- function(fit) {
  fit$design$offsets <- integer()
  fit
}

check_no_subset <- function(...) {
  if ("subset" %in% ...names()) {
    abort("`subset` is not supported here. Take those rows from the result.")
  }
}

frame_column <- function(x, variable, slots, used) {
  x <- take_rows(x, used)
  if (variable$kind == "polynomial") {
    return(eval(polynomial_call(quote(x), variable)))
  }
  if (!is.factor(x)) {
    return(x)
  }
  structure(
    slots[as.integer(x) + 1L] + 1L,
    levels = variable$levels, contrasts = variable$own_contrasts,
    class = c(if (variable$ordered) "ordered", "factor")
  )
}
