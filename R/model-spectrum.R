# Ridge and Bayes are one model: least squares under a Gaussian *prior*.
#
#   flat    which columns have no prior
#   mean    of the others' coefficients w
#   root    a matrix L, or its diagonal: w = mean + L u
#   lambda  the strength: u has variance sigma^2 / lambda. Given several, each
#           has a prior `probability`, and the posterior is a mixture
#   sigma   the noise SD, if it is known
#   floor   if given, it keeps that variance from being small (with_weak_scale)
#
# A model's *spectrum* (src/core/model/spectrum.h) has axes along which the
# prior and the data are both independent, so it serves every lambda.

# A `complete` spectrum also has the axes that the data says nothing about.
spectrum_of <- function(model, prior, complete = FALSE) {
  solution <- shrinkable_solution(model, prior$flat)
  shrunk <- !prior$flat[solution$order]
  own <- match(solution$order[shrunk], which(!prior$flat))
  sorted <- list(mean = prior$mean[own], root = take_rows(prior$root, own))
  found <- engine(cpp_spectrum(model$design, solution, sorted, complete))
  place <- order(solution$order)
  found$coef <- found$coef[place]
  found$coef_axes <- found$coef_axes[place, , drop = FALSE]
  found$aliased <- solution$aliased[place] & prior$flat
  found$free <- sum(prior$flat & !found$aliased)
  found$unseen <- sum(!prior$flat) - length(found$values)
  found$residual_norm <- solution$residual_norm
  found$start <- solution
  found
}

# The least-squares solution on the columns in an `order` that has the `flat`
# ones first, and loses only rounding to aliasing (src/core/solve/pivots.h).
shrinkable_solution <- function(model, flat) {
  order <- order(!flat)
  solution <- model$solution
  if (is.unsorted(order)) solution <- solve_columns(model, order)
  if (may_lose_columns(solution, model$moments$count)) {
    pivots <- engine(cpp_pivots(solution$factor, model$moments, sum(flat)))
    order <- order[pivots + 1L]
    solution <- solve_columns(model, order)
  }
  c(solution, list(order = order))
}

# Whether an aliased column's tolerance is far above its own rounding. Once the
# rank is that of the `count` rows, later columns have nothing left to lose.
may_lose_columns <- function(solution, count) {
  doubtful <- solution$aliased & cumsum(!solution$aliased) < count
  factor <- solution$factor
  any(factor$tolerance[doubtful] > 2^-37 * factor$sizes[doubtful])
}

# The deletions that a path along a spectrum starts from. No row's 1 - h is
# rounded to 0 for the sake of a weak column, since the path adds that back.
spectrum_deletions <- function(model, spectrum) {
  solution <- spectrum$start
  factor <- kept_factor(solution)
  factor$tolerance <- pmin(factor$tolerance, 1e-8 * diag(factor$upper$hi))
  solution$trimmed$factor <- factor
  model$solution <- solution
  row_deletions(model)
}

model_prior <- function(model) model$prior

model_spectrum <- function(model) model$spectrum

# Axes by lambdas: the share of each least-squares effect that the fit gives up,
# or keeps. Neither is taken from the other, so both keep their digits.
lost_shares <- function(spectrum, lambda) {
  1 / (1 + data_to_prior(spectrum, lambda))
}

kept_shares <- function(spectrum, lambda) {
  1 / (1 + 1 / data_to_prior(spectrum, lambda))
}

# The ratio of their precisions along each axis.
data_to_prior <- function(spectrum, lambda) {
  tcrossprod(spectrum$values, 1 / sqrt(lambda))^2
}

# For each column of `shares`, the norm of the residuals with those shares of
# the effects added back.
misfit_norms <- function(spectrum, shares) {
  unit <- euclidean(c(spectrum$residual_norm, spectrum$effects))
  if (unit == 0) unit <- 1
  added <- colSums((shares * (spectrum$effects / unit))^2)
  unit * sqrt((spectrum$residual_norm / unit)^2 + added)
}

# The fits along a spectrum, as path_errors() takes them.
spectrum_path <- function(spectrum, lambda) {
  axes <- spectrum$free + seq_along(spectrum$values)
  map <- spectrum$kept_map
  if (!length(map$hi)) map <- spectrum$axes_map
  list(
    axes = map_outputs(map, axes), effects = spectrum$effects,
    shares = lost_shares(spectrum, lambda)
  )
}

# A prior of mean zero on each slope times its column's scale. That is 1, or
# with `standardize` the weighted SD, about zero if there is no intercept.
slope_prior <- function(model, standardize = TRUE) {
  intercept <- model$design$assign == 0L
  scales <- rep(1, length(intercept))
  if (standardize) {
    scales <- column_sizes(model, any(intercept)) / sqrt(total_weight(model))
  }
  flat <- intercept | scales == 0
  list(flat = flat, mean = numeric(sum(!flat)), root = 1 / scales[!flat])
}

# Each column's weighted norm, about its mean if `centred`. What is constant but
# for rounding has no size, and so no penalty.
column_sizes <- function(model, centred) {
  norms <- model$moments$columns
  if (is.null(norms)) {
    first <- seq_along(model$solution$aliased) == 1L
    solution <- shrinkable_solution(model, first)
    norms <- engine(cpp_column_norms(solution$factor))
    norms <- lapply(norms, `[`, order(solution$order))
  }
  sizes <- if (centred) norms$beyond else norms$whole
  replace(sizes, sizes <= 2^-46 * norms$whole, 0)
}
