# A fit's rows as R's model.frame() and model.matrix() give them.

shared_model_frame <- function(fit, data = NULL) {
  terms <- terms_in_scope(fit)
  rows <- rows_for(fit, data, response = TRUE)
  if (!is.null(data)) rows$used <- NULL
  read <- !vapply(rows$values, is.null, NA)
  columns <- Map(
    frame_column, rows$values[read], fit$design$variables[read],
    rows$slots[read], list(rows$used)
  )
  text <- intersect(
    names(which(attr(terms, "dataClasses") == "character")), names(columns)
  )
  columns[text] <- lapply(columns[text], as.character)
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

frame_column <- function(x, variable, slots, used) {
  x <- take_used(x, used, variable, slots)
  if (variable$kind != "polynomial") {
    x
  } else {
    eval(polynomial_call(quote(x), variable))
  }
}

model_matrix <- function(fit, data = NULL) {
  design <- fit$design
  if (is.null(fit$terms)) {
    x <- cpp_copy(rows_for(fit, data)$values$x)
    return(structure(x, dimnames = list(rownames(x), design$names)))
  }
  if (is.null(data)) {
    return(model.matrix(fit$terms, shared_model_frame(fit), fit$contrasts))
  }
  # The columns do not depend on the offsets, so `data` need not have them.
  bare <- fit
  bare$design$offsets <- integer()
  rows <- rows_for(bare, data)
  x <- engine(cpp_model_matrix(design, engine_rows(rows)))$x
  structure(
    if (is.null(rows$complete)) x else pad_rows(x, rows),
    dimnames = list(rows$names, design$names), assign = design$assign,
    contrasts = design$contrasts
  )
}

# A model that has only been read, with what shared_model_frame() needs.
unfitted <- function(model) {
  model$terms <- without_idle(model$terms)
  model$weights <- frame_weights(model$frame)
  model$na.action <- model$frame$omitted
  model
}
