# The priors of likelm_bayes(), in the form that model-spectrum.R describes.

# From the arguments of likelm_bayes(). A default one still lacks its strengths.
bayes_prior <- function(model, settings) {
  names <- coef_names(model)
  prior <- if (is.null(settings$cov)) {
    standard_prior(model)
  } else {
    given_prior(settings$cov, names, settings$sigma)
  }
  prior$mean <- by_coefficient(settings$mean, names, "prior_mean")[!prior$flat]
  prior$sigma <- settings$sigma
  prior$settings <- settings
  prior
}

given_prior <- function(covariance, names, sigma) {
  if (!is.numeric(covariance) || anyNA(covariance)) {
    abort("`prior_cov` must be numeric, with no missing value.")
  }
  if (is.matrix(covariance)) {
    covariance <- by_coefficient_pair(covariance, names)
  }
  variances <- if (is.matrix(covariance)) {
    diag(covariance)
  } else {
    by_coefficient(covariance, names, "prior_cov")
  }
  if (any(variances <= 0)) {
    abort(
      "`prior_cov` must give ", enumerate(names[variances <= 0]), " a ",
      "positive variance. To fix a coefficient, write its term as an offset()."
    )
  }
  flat <- variances == Inf
  root <- if (is.matrix(covariance)) {
    covariance_root(covariance, flat)
  } else {
    sqrt(variances[!flat])
  }
  list(flat = flat, root = root / sigma, lambda = 1, probability = 1)
}

# Each slope times its column's SD is N(0, omega^2), with the one omega for all.
# It has the units of the response, at the mean weight.
standard_prior <- function(model) {
  prior <- slope_prior(model)
  prior$root <- prior$root / sqrt(total_weight(model) / model$moments$count)
  prior
}

# omega / sigma is half-Cauchy, and so lambda is its inverse square.
with_learned_scale <- function(prior) {
  scale <- 10^seq(-4, 16, by = 1 / 8)
  # The density of the logarithm.
  density <- scale / (1 + scale^2)
  c(prior, list(lambda = scale^-2, probability = density / sum(density)))
}

# omega is `floor` / |z| for a standard normal z, and sigma / omega is uniform
# up to 1/2. Given lambda, that is as one more row with the residual
# sqrt(lambda) floor, so sigma can still be integrated out exactly.
with_weak_scale <- function(prior, spectrum, count) {
  axes <- max(length(spectrum$values), 1L)
  size <- euclidean(c(spectrum$residual_norm, spectrum$effects)) / sqrt(count)
  floor <- 2.5 * sqrt(axes) * max(size, prior$sigma)
  # Steps as fine as the posterior of log(sigma / omega) can be narrow.
  step <- min(0.25, 1 / sqrt(axes))
  ratio <- exp(-seq(step / 2, 36, by = step)) / 2
  prior$lambda <- ratio^2
  if (is.null(prior$sigma)) {
    prior$floor <- floor
    prior$probability <- ratio / sum(ratio) * (ratio * floor)
  } else {
    z <- ratio * (floor / prior$sigma)
    density <- log(z) - z^2 / 2
    density <- exp(density - max(density))
    prior$probability <- density / sum(density)
  }
  prior
}

# One value for each of `names`.
by_coefficient <- function(x, names, label) {
  if (is.null(names(x)) && length(x) == 1L) x <- rep(x, length(names))
  as.double(x)[coefficient_places(names(x), length(x), names, label)]
}

by_coefficient_pair <- function(x, names) {
  rows <- rownames(x) %||% colnames(x)
  unname(x[
    coefficient_places(rows, nrow(x), names, "prior_cov"),
    coefficient_places(colnames(x) %||% rows, ncol(x), names, "prior_cov"),
    drop = FALSE
  ])
}

coefficient_places <- function(given, count, names, label) {
  places <- if (is.null(given)) seq_along(names) else match(names, given)
  if (count != length(names) || anyNA(places)) {
    abort(
      "`", label, "` must cover the ", count_of(length(names), "coefficient"),
      " ", enumerate(names), ", by name or in that order.",
      did_you_mean(given, names)
    )
  }
  places
}

covariance_root <- function(covariance, flat) {
  proper <- covariance[!flat, !flat, drop = FALSE]
  diag(covariance) <- 0
  if (any(covariance[flat, ] != 0, covariance[, flat] != 0)) {
    abort("In `prior_cov`, a variance of `Inf` must have covariances of 0.")
  }
  if (all(flat)) {
    return(numeric())
  }
  scales <- outer(sqrt(diag(proper)), sqrt(diag(proper)))
  if (!isTRUE(all(abs(proper - t(proper)) <= 1e-8 * scales))) {
    abort("`prior_cov` must be symmetric, and finite off its diagonal.")
  }
  with_context(t(chol(proper)), "`prior_cov` must be positive definite")
}
