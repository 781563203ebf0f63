# A model's *kind* is its class: `ml_model`, and `robust_model` which is one
# too; `varying_model`; and `ridge_model` and `bayes_model`, both a
# `prior_model`. These generics are all that differs between kinds. None has a
# default, so a new kind must answer each for itself.

# Given the model's moments and their least-squares `solution`, sets its own
# `solution`, `rank`, `df.residual` and `noise`.
estimate <- function(model) UseMethod("estimate")

# A list of the kind's `name`, whether its coefficients are the likelihood's
# maximum (`is_ml`), whether it is least squares with the `classical`
# covariance, whether criteria such as AIC apply (`likelihood`), and
# whether it has an `evidence`.
traits <- function(model) UseMethod("traits")

# A root of the coefficients' covariance over sigma^2: a matrix, as `hi` and
# perhaps `lo`, of all the columns by some independent directions.
coef_root <- function(model) UseMethod("coef_root")

# The same `root` as a map, which takes a row x to x' coef_root(). If columns
# are aliased, `defect` maps a row to how far it breaks their relations.
row_root <- function(model) UseMethod("row_root")

# A matrix of those directions by `n` draws: how far each draw is from the fit
# along each, in units of the noise SD.
draw_deviates <- function(model, n) UseMethod("draw_deviates")

# How far the fit to the other rows misses each row of positive weight.
loo_residuals <- function(model) UseMethod("loo_residuals")

# The least-squares model behind it, with the classical covariance: what
# leverage, influence and cross-validation are taken from.
classical_model <- function(model) UseMethod("classical_model")

# Only where that is not the model's own covariance. The estimates of the
# least-squares `effects`, the `root` of their covariance, and a triangular
# root that makes them independent in their `sequential` order.
effect_covariance <- function(model) UseMethod("effect_covariance")

needs_least_squares <- function(...) {
  abort(
    "This needs a fit from likelm(). For a ridge or Bayesian fit, see ",
    "compare_models(), cross_validate() and sample_coef()."
  )
}

needs_one_fit <- function(...) {
  abort("This is for one fit, and these are many. Take one with one_fit().")
}

needs_dummies <- function(...) {
  abort(
    "This is not available with absorbed factors: ?group_effects lists what ",
    "is. Fit with `+ factor(g)` in place of `| g`."
  )
}
