# Ridge and Bayes: a `prior_model` has a `prior` and its `spectrum`
# (model-spectrum.R). Its `solution` is the posterior mean, and the one that it
# started from is `least_squares`. The solution's `mixture` gives the strengths
# that matter: each `lambda`, its `weight`, and its noise variance as a `ratio`
# to the overall `sd` squared.

with_posterior_mean <- function(model) {
  prior <- model$prior
  if (!is_wide(model)) model$least_squares <- least_squares_of(model)
  spectrum <- model$spectrum %||% own_spectrum(model)
  mixture <- list(lambda = prior$lambda, weight = 1, ratio = 1)
  if (length(prior$lambda) > 1L) {
    mixture <- posterior_mixture(spectrum, prior, model$moments)
  }
  kept <- kept_shares(spectrum, mixture$lambda) %*% mixture$weight
  lost <- lost_shares(spectrum, mixture$lambda) %*% mixture$weight
  along <- cbind(c(numeric(spectrum$free), kept * spectrum$effects))
  model$spectrum <- spectrum
  model$rank <- spectrum$free + sum(kept)
  model$solution <- list(
    coef = spectrum$coef + drop(spectrum$coef_axes %*% along),
    aliased = spectrum$aliased,
    mean_map = shift_map(spectrum$mean_map, spectrum$axes_map, along),
    residual_norm = misfit_norms(spectrum, lost), mixture = mixture
  )
  if (is_wide(model)) widened(model) else model
}

# The model that it started from.
without_prior <- function(model) {
  model$solution <- model$least_squares
  model
}

# A Gaussian prior that the user gave in full: its named `mean`, and the `root`
# whose tcrossprod() is its covariance, or the diagonal of that root.
proper_prior <- function(fit) {
  prior <- fit$prior
  if (!traits(fit)$evidence) {
    abort("Only a fit from likelm_bayes() has a prior.")
  }
  if (length(prior$lambda) > 1L) {
    abort(
      "The default prior takes its scale from the data, so it cannot be shown ",
      "apart from them. Give likelm_bayes() `prior_cov` and `sigma`."
    )
  }
  if (any(prior$flat)) {
    abort(
      "The prior is flat in ", enumerate(coef_names(fit)[prior$flat]), ", so ",
      "it has no shape to show or draw from. Make `prior_cov` finite."
    )
  }
  list(
    mean = setNames(prior$mean, coef_names(fit)),
    root = prior$root * prior$sigma
  )
}

# The arguments that a Bayesian fit's prior was made from, if they can serve for
# the coefficients `names`.
prior_settings <- function(fit, names) {
  settings <- fit$prior$settings
  if (is.null(settings)) {
    abort(
      "This fit was saved by a version of likelm that did not record its ",
      "prior's arguments. Fit it again."
    )
  }
  is_shared <- function(x) length(x) <= 1L && is.null(attributes(x))
  same <- identical(names, coef_names(fit))
  if (!same && !(is_shared(settings$mean) && is_shared(settings$cov))) {
    abort(
      "A new level brings ", enumerate(setdiff(names, coef_names(fit))),
      ", which `prior_mean` and `prior_cov` do not cover. Give each as one ",
      "number, or start from rows that have every level."
    )
  }
  settings
}

# The posterior along every axis. Given each lambda of the mixture the axes are
# independent, with these `variances`, over the overall sigma^2, and with means
# this `far` from the overall ones, over sigma. Both are axes by lambdas.
axis_posterior <- function(fit) {
  spectrum <- fit$spectrum
  mixture <- fit$solution$mixture
  count <- length(mixture$lambda)
  kept <- kept_shares(spectrum, mixture$lambda)
  on_all_axes <- function(free, seen, unseen) {
    rbind(
      matrix(free, spectrum$free, count), seen,
      outer(rep(1, spectrum$unseen), rep_len(unseen, count))
    )
  }
  variances <- on_all_axes(1, kept, 1 / mixture$lambda)
  far <- (kept - drop(kept %*% mixture$weight)) * spectrum$effects
  if (count > 1L) far <- far / mixture$sd
  list(
    variances = variances * rep(mixture$ratio, each = nrow(variances)),
    far = on_all_axes(0, far, 0), weight = mixture$weight
  )
}

# A triangular matrix whose tcrossprod() is the axes' covariance over sigma^2.
axis_root <- function(fit) {
  posterior <- axis_posterior(fit)
  within <- drop(posterior$variances %*% posterior$weight)
  if (length(posterior$weight) == 1L || !length(within)) {
    return(diag(sqrt(within), length(within)))
  }
  between <- crossprod(t(posterior$far) * sqrt(posterior$weight))
  t(chol(diag(within, length(within)) + between))
}

complete_spectrum <- function(fit) {
  if (fit$spectrum$unseen == 0L) {
    return(fit$spectrum)
  }
  spectrum_of(without_prior(fit), fit$prior, complete = TRUE)
}

# nolint start: object_name_linter.
#' @export
coef_root.prior_model <- function(model) {
  if (is_wide(model)) {
    return(list(hi = wide_root_times(model)))
  }
  root <- complete_spectrum(model)$coef_axes %*% axis_root(model)
  root[model$solution$aliased, ] <- 0
  list(hi = root)
}

# Only flat columns can be aliased.
#' @export
row_root.prior_model <- function(model) {
  if (is_wide(model)) {
    return(list(root = column_map(model$design, NULL, coef_root(model))))
  }
  axes <- complete_spectrum(model)$axes_map
  found <- list(root = map_product(axes, axis_root(model)))
  if (any(model$solution$aliased)) {
    flat <- solve_columns(model, which(model$prior$flat))
    found$defect <- least_squares_root(flat)$defect
  }
  found
}

#' @export
classical_model.prior_model <- function(model) needs_least_squares()

#' @export
loo_residuals.prior_model <- function(model) {
  model <- reduced_model(model)
  base <- spectrum_deletions(model, model$spectrum)
  at <- function(lambda) {
    path_errors(model, spectrum_path(model$spectrum, lambda), base, TRUE)
  }
  if (length(model$prior$lambda) > 1L) {
    return(mixture_loo_residuals(model, at))
  }
  found <- at(model$prior$lambda)
  nan_to_na(found$residuals / found$one_minus_h)
}
# nolint end
