# Maximum likelihood, which is least squares.
# nolint start: object_name_linter.

#' @export
estimate.ml_model <- function(model) {
  # R looks for a method at each `$` of a list that has a class.
  fit <- unclass(model)
  fit$rank <- sum(!fit$solution$aliased, fit$absorbed$rank)
  fit$df.residual <- as_count(fit$moments$count - fit$rank)
  fit$noise <- new_noise(fit)
  `class<-`(fit, class(model))
}

#' @export
traits.ml_model <- function(model) {
  list(
    name = "", is_ml = TRUE, classical = TRUE, likelihood = TRUE,
    evidence = FALSE
  )
}

#' @export
coef_root.ml_model <- function(model) classical_coef_root(model)

#' @export
classical_model.ml_model <- function(model) model

#' @export
row_root.ml_model <- function(model) least_squares_root(least_squares_of(model))

#' @export
draw_deviates.ml_model <- function(model, n) normal_deviates(model$rank, n)

#' @export
loo_residuals.ml_model <- function(model) {
  found <- row_deletions(model)
  replace(found$residuals / found$one_minus_h, found$one_minus_h == 0, NA)
}
# nolint end
