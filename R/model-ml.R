# Maximum likelihood, which is least squares.
# nolint start: object_name_linter.

#' @export
estimate.ml_model <- function(model) {
  model$rank <- sum(!model$solution$aliased)
  model$df.residual <- as_count(model$moments$count - model$rank)
  model$noise <- new_noise(model)
  model
}

#' @export
traits.ml_model <- function(model) {
  list(name = "", is_ml = TRUE, likelihood = TRUE, evidence = FALSE)
}

# It is triangular.
#' @export
coef_root.ml_model <- function(model) {
  inverse <- engine(cpp_precise_inverse(model$solution$factor))
  map_outputs(inverse, !model$solution$aliased)
}

#' @export
row_root.ml_model <- function(model) least_squares_root(model$solution)

#' @export
draw_deviates.ml_model <- function(model, n) normal_deviates(model$rank, n)

#' @export
loo_residuals.ml_model <- function(model) {
  found <- row_deletions(model)
  replace(found$residuals / found$one_minus_h, found$one_minus_h == 0, NA)
}
# nolint end
