#' Fit a Gaussian linear model to a matrix
#'
#' Fits the model of [likelm()] to a matrix that you have made yourself, in
#' place of a formula. Each column of `x` gets one coefficient. No intercept is
#' added, so include a column of ones if you want one. No row is dropped, so a
#' missing value is an error. In the symbols of [likelm-notation], `x` is the
#' model matrix \eqn{X}, and `y` is the response \eqn{t}.
#'
#' New rows for [predict()] are a matrix or data frame whose columns are matched
#' by name, or by position if they have no names at all. A fit with an offset
#' needs one more column, `offset`; whatever needs a response finds it in `y`.
#'
#' @param x A numeric matrix. Columns without a name are called `x1`, `x2`, and
#'   so on, by their position.
#' @param y The response, with one value for each row of `x`, or a matrix with a
#'   column for each of several responses; see [one_fit()].
#' @param weights,offset `NULL`, or one value for each row of `x`. See
#'   [likelm()].
#' @inheritParams likelm
#' @return An object of class `likelm`, or many fits for a matrix `y`.
#' @examples
#' x <- cbind(one = 1, year = olympic100m$year)
#' fit <- likelm_fit(x, olympic100m$time)
#' predict(fit, cbind(year = 2012, one = 1))
#' @export
likelm_fit <- function(x, y, weights = NULL, offset = NULL, sigma = NULL) {
  if (!is.null(sigma)) check_positive(sigma)
  if (missing(x) || missing(y)) abort("Both `x` and `y` are needed.")
  model <- matrix_model(x, y, weights, offset, many = TRUE)
  if (has_responses(model)) {
    return(new_many(model, match.call(), if (!is.null(sigma)) "sigma"))
  }
  new_likelm(fit_matrix(model), match.call(), sigma)
}
