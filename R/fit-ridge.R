#' Ridge regression
#'
#' Minimises
#' \deqn{\sum_i a_i (t_i - x_i^T w)^2 + \lambda \sum_j (s_j w_j)^2,}
#' for weights \eqn{a_i} as given. The intercept is free. \eqn{s_j} is column
#' j's weighted SD (with divisor \eqn{\sum a_i}, and about zero if there is no
#' intercept), or 1. There may be more columns than rows.
#'
#' One decomposition gives the whole path. Of several values of \eqn{\lambda}
#' the fit takes the one with the least leave-one-out error, which is exact with
#' the scales \eqn{s_j} held fixed. Generalised cross-validation is
#' \eqn{(RSS / \sum a_i) / (1 - df / n)^2}, where df, the effective degrees of
#' freedom, is the trace of the hat matrix.
#'
#' @section What its uncertainty means:
#' Ridge coefficients are biased towards zero on purpose, so their spread over
#' repeated samples would understate how wrong they can be. Standard errors and
#' intervals instead come from reading the penalty as a Gaussian prior:
#' \deqn{\mathrm{cov}(w) = s^2 (X^T A X + \lambda S^2)^{-1}, \qquad
#'   s^2 = RSS / (n - df).}
#' They cover as stated on average over coefficients of the size that the
#' penalty expects, not for each true value, and they take \eqn{\lambda} as
#' known. There are no p-values.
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
#' @export
likelm_ridge <- function(formula, data, lambda = NULL, standardize = TRUE,
                         subset, weights,
                         na.action, # nolint: object_name_linter.
                         offset, contrasts = NULL, criterion = NULL) {
  if (!is.null(lambda)) check_lambda(lambda)
  check_flag(standardize)
  call <- match.call()
  model <- fit_model(read_model(environment(), parent.frame(), call))
  criterion <- ridge_criterion(criterion, model)
  prior <- slope_prior(model, standardize)
  spectrum <- spectrum_of(model, prior)
  path <- ridge_path(model, spectrum, lambda %||% default_lambda(spectrum))
  best <- if (nrow(path) == 1L) 1L else which.min(path[[criterion]])
  if (!length(best)) {
    abort("There are too few rows to choose `lambda` by. Give one value.")
  }
  prior$lambda <- path$lambda[best]
  kind <- c("ridge_model", "prior_model")
  model <- as_kind(model, kind, prior = prior, spectrum = spectrum)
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
