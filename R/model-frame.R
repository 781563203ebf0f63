#' A fit's rows, formula and model matrix
#'
#' These answer as they do for [lm()]. The fit never built the model matrix;
#' `model.matrix()` makes it on request, in double precision.
#'
#' [update()] works through `formula()`. A fit does not keep the function in
#' which it was made, so `data` must be visible where `update()` is called.
#'
#' @param object,x,formula A fit.
#' @param type `"response"` and `"working"` residuals are \eqn{t - X \hat w}.
#'   `"pearson"` and `"deviance"` ones are those times the root of the weights.
#'   `"partial"` ones add each term's part of the mean back in.
#' @param data Other rows to use in place of the fit's.
#' @param ... Not used.
#' @return What the method for `lm` returns.
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' head(cbind(model.frame(fit), fitted = fitted(fit), residual = resid(fit)))
#' update(fit, . ~ . + I(year^2))
#' @name likelm-rows
NULL

#' @rdname likelm-rows
#' @export
fitted.likelm <- function(object, ...) {
  check_keeps_rows(object)
  napredict(object$na.action, object$fitted.values)
}

#' @rdname likelm-rows
#' @export
residuals.likelm <- function(object, type = "working", ...) {
  check_keeps_rows(object)
  types <- c("working", "response", "deviance", "pearson", "partial")
  type <- check_choice(type, types)
  residuals <- object$residuals
  if (type %in% c("deviance", "pearson")) residuals <- weighted_residuals(object)
  residuals <- naresid(object$na.action, residuals)
  if (type == "partial") residuals + predict(object, type = "terms") else residuals
}

weighted_residuals <- function(fit) {
  if (is.null(fit$weights)) {
    return(fit$residuals)
  }
  residuals <- fit$residuals * sqrt(fit$weights)
  if (!is.null(fit$frame$positive)) residuals[-fit$frame$positive] <- 0
  residuals
}

#' @rdname likelm-rows
#' @export
weights.likelm <- function(object, ...) {
  if (is_weighted(object)) {
    check_keeps_rows(object)
    napredict(object$na.action, object$weights)
  }
}

#' @rdname likelm-rows
#' @export
terms.likelm <- function(x, ...) {
  if (is.null(x$terms)) {
    abort("A fit from likelm_fit() has no formula or terms. Use likelm() for this.")
  }
  x$terms
}

#' @rdname likelm-rows
#' @export
formula.likelm <- function(x, ...) {
  formula <- formula(terms(x))
  environment(formula) <- refit_scope(x)
  formula
}

#' @rdname likelm-rows
#' @export
model.frame.likelm <- function(formula, data = NULL, ...) {
  fit <- formula
  terms <- terms(fit)
  rows <- rows_for(fit, data, response = TRUE)
  if (!is.null(data)) rows$used <- NULL
  read <- !vapply(rows$values, is.null, NA)
  columns <- Map(
    frame_column, rows$values[read], fit$design$variables[read], rows$slots[read],
    list(rows$used)
  )
  if (is.null(data)) {
    columns[["(weights)"]] <- fit$weights
    # Small frames are the fit's own copy, which must stay out of reach too.
    columns <- cpp_copy(columns)
    rows["names"] <- list(fit$frame$names)
  }
  structure(
    as_data_frame(columns, frame_row_names(rows)),
    terms = terms, na.action = if (is.null(data)) fit$na.action
  )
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
    levels = variable$levels, class = c(if (variable$ordered) "ordered", "factor"),
    contrasts = variable$own_contrasts
  )
}

#' @rdname likelm-rows
#' @export
model.matrix.likelm <- function(object, data = NULL, ...) {
  if (is.null(object$terms)) {
    x <- rows_for(object, data)$values$x
    return(structure(x, dimnames = list(rownames(x), object$design$names)))
  }
  if (is.null(data)) {
    frame <- model.frame(object)
    return(model.matrix(object$terms, frame, contrasts.arg = object$contrasts))
  }
  design <- object$design
  rows <- rows_for(object, data)
  columns <- cpp_column_map(design, NULL, diag(1, length(design$names)))
  structure(
    row_values(object, rows, columns),
    dimnames = list(rows$names, design$names), assign = design$assign,
    contrasts = design$contrasts
  )
}
