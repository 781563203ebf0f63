#' Ridge regression
#'
#' When a model has many columns, or similar ones, least squares can give large
#' coefficients that follow the noise. Ridge regression adds a *penalty* on
#' their size, which *shrinks* them towards zero. In the symbols of
#' [likelm-notation], it minimises
#' \deqn{\sum_i a_i (t_i - x_i^T w)^2 + \lambda \sum_j (s_j w_j)^2,}
#' where a greater \eqn{\lambda} shrinks more. The intercept is not penalised.
#' \eqn{s_j} is column j's SD, so that its units do not matter, or 1 with
#' `standardize = FALSE`. That SD is weighted, has the divisor \eqn{\sum a_i},
#' and is measured from zero if there is no intercept.
#'
#' The fits at a series of penalties are called the *path*, and cost little more
#' than one fit. The one chosen has the least leave-one-out error (see
#' [cross_validate()]), which is found exactly, with the scales \eqn{s_j} held
#' fixed.
#'
#' A shrunk fit is less flexible than its number of coefficients suggests. Its
#' *effective degrees of freedom*, df, is the sum of the rows' leverages, and
#' falls from p as \eqn{\lambda} grows. *Generalised cross-validation* (GCV) is
#' a stand-in for leave-one-out that needs no rows:
#' \eqn{(RSS / \sum a_i) / (1 - df / n)^2}.
#'
#' @section What its uncertainty means:
#' Ridge coefficients are biased towards zero on purpose, so their spread over
#' repeated samples would understate how wrong they can be. Standard errors and
#' intervals instead come from reading the penalty as a Gaussian prior:
#' \deqn{\mathrm{cov}(w) = s^2 (X^T A X + \lambda S^2)^{-1}, \qquad
#'   s^2 = RSS / (n - df).}
#' \eqn{S} is the diagonal matrix of the \eqn{s_j}. A 95% interval holds the
#' truth about 95% of the time if the true coefficients are drawn from that
#' prior. It can miss more often if they are larger than the penalty expects. It
#' also ignores that \eqn{\lambda} was chosen from the data. There are no
#' p-values.
#'
#' @section More columns than rows:
#' With n rows the data can speak about only n directions of the coefficients,
#' and the others stay as the penalty or prior has them. So past 256 columns
#' the fit is made in those n directions. Time grows as \eqn{n^2 p} and memory
#' as \eqn{n p}, and 100 rows may have 50,000 columns. Give so many as one
#' matrix, as in `y ~ x`, since R is slow to expand a `.` of thousands.
#'
#' Coefficients, their errors, predictions, draws and cross-validation cost no
#' more than that. `vcov()` is p by p, and is refused past about 7,000 columns.
#' So is a fit that needs such a matrix itself: one from moments, from
#' [add_rows()], or with a matrix as `prior_cov`. Past that width, products and
#' powers are rounded to doubles before the fit, as [lm()] rounds them.
#'
#' @inheritParams likelm
#' @param lambda One or more penalties, none negative. By default 100 values,
#'   evenly spaced in the logarithm from where the fit is least squares to where
#'   it is the intercept alone.
#' @param standardize Whether the penalty is on standardised coefficients. Those
#'   returned are always on the data's own scale.
#' @param criterion What chooses among the penalties: `"loo"` or `"gcv"`. A fit
#'   from moments has no rows, and so uses `"gcv"`.
#' @return An object of class `likelm_ridge`, with `coefficients`, the chosen
#'   `lambda`, its effective `df`, and `path`: a data frame of each `lambda`
#'   with its `df`, `loo` and `gcv`.
#' @seealso [likelm_ridge-methods], [plot.likelm_ridge()], [likelm_bayes()]
#' @examples
#' fit <- likelm_ridge(Employed ~ ., longley)
#' fit
#' coef(fit, lambda = c(0, 1, 100))
#'
#' # 40 rows and 2,000 columns
#' set.seed(1)
#' x <- matrix(rnorm(40 * 2000), 40) + rnorm(40)
#' y <- rowMeans(x) + rnorm(40, sd = 0.1)
#' cross_validate(likelm_ridge(y ~ x))
#' @export
likelm_ridge <- function(formula, data, lambda = NULL, standardize = TRUE,
                         subset, weights,
                         na.action, # nolint: object_name_linter.
                         offset, contrasts = NULL, criterion = NULL) {
  if (!is.null(lambda)) check_lambda(lambda)
  check_flag(standardize)
  call <- match.call()
  model <- read_model(environment(), parent.frame(), call, wide = TRUE)
  criterion <- ridge_criterion(criterion, model)
  model <- under_prior(model, function(model) slope_prior(model, standardize))
  prior <- model_prior(model)
  spectrum <- model_spectrum(model)
  path <- ridge_path(model, spectrum, lambda %||% default_lambda(spectrum))
  best <- if (nrow(path) == 1L) 1L else which.min(path[[criterion]])
  if (!length(best)) {
    abort("There are too few rows to choose `lambda` by. Give one value.")
  }
  prior$lambda <- path$lambda[best]
  kind <- c("ridge_model", "prior_model")
  model <- as_kind(model, kind, prior = prior)
  new_fit(
    model, call, c("likelm_ridge", "likelm_shrunk"),
    lambda = model$lambda, df = model$df, path = path, criterion = criterion,
    standardize = standardize
  )
}

ridge_criterion <- function(criterion, model) {
  if (is.null(criterion)) {
    return(if (has_rows(model)) "loo" else "gcv")
  }
  criterion <- check_choice(criterion, c("loo", "gcv"))
  if (criterion == "loo") check_keeps_rows(model)
  criterion
}
