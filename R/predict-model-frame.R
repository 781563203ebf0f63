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
