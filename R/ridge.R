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
  model <- fit_model(read_model(environment(), parent.frame()))
  criterion <- ridge_criterion(criterion, model)
  prior <- slope_prior(model, standardize)
  spectrum <- spectrum_of(model, prior)
  path <- ridge_path(model, spectrum, lambda %||% default_lambda(spectrum))
  best <- if (nrow(path) == 1L) 1L else which.min(path[[criterion]])
  if (!length(best)) {
    abort("There are too few rows to choose `lambda` by. Give one value.")
  }
  prior$lambda <- path$lambda[best]
  new_ridge(
    shrink(model, prior, spectrum), match.call(),
    path = path, criterion = criterion, standardize = standardize
  )
}

new_ridge <- function(model, call, ...) {
  lambda <- model$prior$lambda
  new_shrunk(
    model, call, "likelm_ridge",
    lambda = lambda, df = model$solution$effective_rank,
    df.residual = residual_df(model$spectrum, lambda, model$moments), ...
  )
}

check_lambda <- function(lambda) {
  check_numbers(lambda)
  if (any(lambda < 0)) abort("`lambda` must not be negative.")
}

# Without a penalty, only the data can settle the coefficients.
check_determined <- function(spectrum, lambda) {
  if (spectrum$unseen > 0L && any(lambda == 0)) {
    abort(
      "With `lambda = 0` the columns are aliased, and no fit is the best. ",
      "Use a positive `lambda`, or likelm()."
    )
  }
}

ridge_criterion <- function(criterion, model) {
  if (is.null(criterion)) {
    return(if (has_rows(model)) "loo" else "gcv")
  }
  criterion <- check_choice(criterion, c("loo", "gcv"))
  if (criterion == "loo") check_keeps_rows(model)
  criterion
}

# From where a millionth of the weakest axis is lost, to where a thousandth of
# the strongest is kept.
default_lambda <- function(spectrum) {
  if (!length(spectrum$values)) {
    return(1)
  }
  ends <- 2 * log10(range(spectrum$values)) + c(-6, 3)
  10^seq(max(ends[1L], -307), min(ends[2L], 308), length.out = 100L)
}

ridge_path <- function(model, spectrum, lambda) {
  lambda <- as.double(lambda)
  check_determined(spectrum, lambda)
  count <- model$moments$count
  left <- residual_df(spectrum, lambda, model$moments)
  norms <- misfit_norms(spectrum, lost_shares(spectrum, lambda))
  gcv <- (norms / sqrt(total_weight(model)) * count / left)^2
  loo <- rep(NA_real_, length(lambda))
  if (has_rows(model)) {
    loo <- path_errors(model, spectrum_path(spectrum, lambda))$errors
  }
  df <- spectrum$free + colSums(kept_shares(spectrum, lambda))
  as_data_frame(list(lambda = lambda, df = df, loo = loo, gcv = nan_to_na(gcv)))
}

# n less the trace of the hat matrix.
residual_df <- function(spectrum, lambda, moments) {
  rank <- spectrum$free + length(spectrum$values)
  moments$count - rank + colSums(lost_shares(spectrum, lambda))
}

# The same fit at another penalty, with its residuals only if `by_row`.
at_lambda <- function(fit, lambda, by_row = FALSE) {
  if (is.null(lambda)) {
    return(fit)
  }
  check_lambda(lambda)
  if (length(lambda) > 1L) abort("`lambda` must be one number here.")
  check_format(fit)
  check_determined(fit$spectrum, lambda)
  prior <- fit$prior
  prior$lambda <- as.double(lambda)
  model <- unshrunk(fit)
  model$frame <- NULL
  moved <- new_ridge(shrink(model, prior, fit$spectrum), fit$call)
  changed <- c(
    "coefficients", "lambda", "df", "df.residual", "prior", "solution"
  )
  fit[changed] <- moved[changed]
  fit$fitted.values <- fit$residuals <- NULL
  if (by_row && has_rows(fit)) with_own_fitted(fit) else fit
}
