#' A fit's model frame and model matrix
#'
#' The *model frame* holds the formula's variables. The *model matrix* \eqn{X}
#' holds the columns that are made from them, one for each coefficient.
#'
#' These answer as they do for [lm()], with two exceptions. A variable that the
#' formula takes out, such as `id` in `y ~ . - id`, is not in the frame. And
#' incomplete rows of `data` stay, as `NA`. A fit does not store the model
#' matrix, but makes it when asked.
#'
#' @param formula,object A fit.
#' @param data Other rows to use in place of the fit's.
#' @param ... For a fit that is an `lm`, `subset` and `na.action`, which go to
#'   `lm`'s method. `xlev` and `drop.unused.levels` are accepted and change
#'   nothing, since the fit has its levels. Any other argument is an error.
#' @return A data frame with the fit's terms, or a matrix.
#' @examples
#' fit <- likelm(time ~ poly(year, 2), olympic100m)
#' head(model.frame(fit))
#' model.matrix(fit, data.frame(year = c(2012, 2016)))
#' @export
model.frame.likelm <- function(formula, data = NULL, ...) {
  if (asks_lm(formula, c("subset", "na.action"), ..., .accept = frame_hints)) {
    return(NextMethod())
  }
  frame <- shared_model_frame(as_model(formula), data)
  # The fit's own columns must stay out of reach of changes in place.
  if (is.null(data)) cpp_copy(frame) else frame
}

#' @rdname model.frame.likelm
#' @export
model.matrix.likelm <- function(object, data = NULL, ...) {
  if (asks_lm(object, c("subset", "na.action"), ..., .accept = frame_hints)) {
    return(NextMethod())
  }
  model_matrix(as_model(object), data)
}

# Callers of these generics pass on what the fit knows already.
frame_hints <- c("xlev", "drop.unused.levels")
