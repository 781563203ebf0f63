ridge_path <- function(model, spectrum, lambda) {
  lambda <- as.double(lambda)
  check_determined(spectrum, lambda)
  count <- model$moments$count
  left <- residual_df(spectrum, lambda, model$moments)
  norms <- misfit_norms(spectrum, lost_shares(spectrum, lambda))
  gcv <- (norms / sqrt(total_weight(model)) * count / left)^2
  loo <- rep(NA_real_, length(lambda))
  if (has_rows(model)) {
    rows <- spectrum$span$model %||% model
    base <- spectrum_deletions(rows, spectrum)
    loo <- path_errors(rows, spectrum_path(spectrum, lambda), base)$errors
  }
  df <- spectrum$free + colSums(kept_shares(spectrum, lambda))
  as_data_frame(list(lambda = lambda, df = df, loo = loo, gcv = nan_to_na(gcv)))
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

# Without a penalty, only the data can settle the coefficients.
check_determined <- function(spectrum, lambda) {
  if (max(spectrum$unseen, spectrum$span$unseen) > 0L && any(lambda == 0)) {
    abort(
      "With `lambda = 0` the columns are aliased, and no fit is the best. ",
      "Use a positive `lambda`, or likelm()."
    )
  }
}

# n less the trace of the hat matrix.
residual_df <- function(spectrum, lambda, moments) {
  rank <- spectrum$free + length(spectrum$values)
  moments$count - rank + colSums(lost_shares(spectrum, lambda))
}

# The same fit at another penalty, with its residuals only if `by_row`.
at_lambda <- function(fit, lambda, by_row = FALSE) {
  fit <- as_model(fit)
  if (is.null(lambda)) {
    return(fit)
  }
  check_lambda(lambda)
  if (length(lambda) > 1L) abort("`lambda` must be one number here.")
  check_determined(fit$spectrum, lambda)
  fit$prior$lambda <- as.double(lambda)
  fit <- estimate(fit)
  fit$coefficients <- named_coef(fit)
  fit$fitted.values <- fit$residuals <- NULL
  if (by_row && has_rows(fit)) with_own_fitted(fit) else fit
}

# The coefficients, with a column for each `lambda`.
coef_path <- function(fit, lambda) {
  check_lambda(lambda)
  spectrum <- fit$spectrum
  check_determined(spectrum, lambda)
  seen <- spectrum$free + seq_along(spectrum$values)
  along <- kept_shares(spectrum, lambda) * spectrum$effects
  coef <- spectrum$coef + spectrum$coef_axes[, seen, drop = FALSE] %*% along
  coef <- widened_coef(fit, coef)
  coef[is_aliased(fit), ] <- NA
  dimnames(coef) <- list(fit$design$names, signif(lambda, 4L))
  coef
}

# Those that are penalised, each times its scale.
scaled_coef_path <- function(fit, lambda) {
  coef_path(fit, lambda)[!fit$prior$flat, , drop = FALSE] / fit$prior$root
}

# nolint start: object_name_linter.
#' @export
estimate.ridge_model <- function(model) {
  model <- with_posterior_mean(model)
  model$lambda <- model$prior$lambda
  model$df <- model$rank
  model$df.residual <- residual_df(model$spectrum, model$lambda, model$moments)
  model$noise <- new_noise(model)
  model
}

#' @export
traits.ridge_model <- function(model) {
  list(
    name = "ridge", is_ml = FALSE, classical = FALSE, likelihood = TRUE,
    evidence = FALSE
  )
}

#' @export
draw_deviates.ridge_model <- function(model, n) {
  spectrum <- model$spectrum
  axes <- spectrum$free + length(spectrum$values) + spectrum$unseen
  normal_deviates(axes + beyond_count(model), n)
}
# nolint end

check_lambda <- function(lambda) {
  check_numbers(lambda)
  if (any(lambda < 0)) abort("`lambda` must not be negative.")
}
