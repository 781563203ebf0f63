# What the layers above may ask of a model of any kind.

is_weighted <- function(fit) {
  !is.null(fit$weights) || !is.null(fit$recipe$calls[["(weights)"]])
}

total_weight <- function(fit) {
  fit$moments$sums$hi[1L] * fit$moments$weight_scale
}

kept_names <- function(fit) fit$design$names[!fit$solution$aliased]

response_name <- function(fit) names(fit$design$variables)[fit$design$response]

# In a fit to a matrix, each column is a term.
term_labels <- function(fit) {
  attr(fit$terms, "term.labels") %||% fit$design$names
}

is_exact <- function(fit) {
  fit$solution$residual_norm == 0 && fit$noise$parameters > 0L
}

coef_names <- function(fit) fit$design$names

is_aliased <- function(fit) fit$solution$aliased

aliased_names <- function(fit) fit$design$names[fit$solution$aliased]

has_intercept <- function(fit) fit$design$intercept

has_offset <- function(fit) length(fit$design$offsets) > 0L

# n: the rows of positive weight.
row_count <- function(fit) as_count(fit$moments$count)

# The root of the weighted RSS.
residual_norm <- function(fit) fit$solution$residual_norm

# The solution's coefficients, whatever has become of `fit$coefficients`.
estimates <- function(fit) fit$solution$coef

# Q' sqrt(A) t, for each column of a least-squares fit.
column_effects <- function(fit) fit$solution$effects

fit_terms <- function(fit) {
  if (is.null(fit$terms)) {
    abort("A fit from likelm_fit() has no formula. Use likelm() for this.")
  }
  fit$terms
}

fit_formula <- function(fit) {
  formula <- formula(fit_terms(fit))
  if (is_absorbed(fit)) {
    formula[[3L]] <- call("|", formula[[3L]], fit$groups$bar)
  }
  formula
}

# How to compute the variables for new rows (data-recipe.R).
fit_recipe <- function(fit) fit$recipe

# What each variable is (design-variables.R).
fit_variables <- function(fit) fit$design$variables

# The places of the variables that the mean depends on.
mean_variables <- function(fit) which(in_mean(fit$design))

# The least-squares solution that a model of any kind started from.
least_squares_of <- function(fit) {
  if (is_absorbed(fit)) needs_dummies()
  fit$least_squares %||% fit$solution
}

# Its coef_root().
classical_coef_root <- function(fit) {
  fit$absorbed$root %||% least_squares_coef_root(least_squares_of(fit))
}

# The same, at the kept columns.
triangular_root <- function(fit) {
  engine(cpp_precise_inverse(kept_factor(least_squares_of(fit))))$hi
}

model_label <- function(fit) {
  code <- if (is.null(fit$terms)) fit$call else fit_formula(fit)
  paste(deparse(code), collapse = "\n")
}
