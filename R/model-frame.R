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
