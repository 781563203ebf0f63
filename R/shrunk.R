# A *shrunk* model has a `prior` and its `spectrum`. Its `solution` is the
# posterior mean, and the one that it started from is `least_squares`. The
# solution's `mixture` gives the strengths that matter: each `lambda`, its
# `weight`, and its noise variance as a `ratio` to the overall `sd` squared.

shrink <- function(model, prior, spectrum = spectrum_of(model, prior)) {
  mixture <- list(lambda = prior$lambda, weight = 1, ratio = 1)
  if (length(prior$lambda) > 1L) {
    mixture <- posterior_mixture(spectrum, prior, model$moments)
  }
  kept <- kept_shares(spectrum, mixture$lambda) %*% mixture$weight
  lost <- lost_shares(spectrum, mixture$lambda) %*% mixture$weight
  along <- cbind(c(numeric(spectrum$free), kept * spectrum$effects))
  model$prior <- prior
  model$spectrum <- spectrum
  model$least_squares <- model$solution
  model$solution <- list(
    coef = spectrum$coef + drop(spectrum$coef_axes %*% along),
    aliased = spectrum$aliased,
    mean_map = shift_map(spectrum$mean_map, spectrum$axes_map, along),
    residual_norm = misfit_norms(spectrum, lost),
    effective_rank = spectrum$free + sum(kept), mixture = mixture
  )
  model
}

is_shrunk <- function(fit) !is.null(fit$spectrum)

# The least-squares model under a fit of any class.
unshrunk <- function(fit) {
  model <- unclass(fit)[intersect(model_fields, names(fit))]
  model$solution <- fit$least_squares %||% fit$solution
  model
}

model_fields <- c(
  "terms", "frame", "recipe", "design", "moments", "dropped", "weightless"
)

new_shrunk <- function(model, call, class, ...) {
  if (has_rows(model)) model <- with_own_fitted(model)
  coef <- model$solution$coef
  coef[model$solution$aliased] <- NA
  new_fit(model, call, coef, c(class, "likelm_shrunk"), ...)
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
  spectrum_of(unshrunk(fit), fit$prior, complete = TRUE)
}

# As directions(). Only flat columns can be aliased.
shrunk_directions <- function(fit) {
  axes <- complete_spectrum(fit)$axes_map
  found <- list(root = map_product(axes, axis_root(fit)))
  if (any(fit$solution$aliased)) {
    flat <- list(solution = solve_columns(fit, which(fit$prior$flat)))
    found$defect <- directions(flat)$defect
  }
  found
}

# As coef_covariance().
shrunk_covariance <- function(fit, sd) {
  axes <- complete_spectrum(fit)$coef_axes
  inverse <- axes[!fit$solution$aliased, , drop = FALSE] %*% axis_root(fit)
  list(
    inverse = inverse, covariance = tcrossprod(sd * inverse),
    errors = sd * vapply(asplit(inverse, 1L), euclidean, 0)
  )
}

# Each coefficient beside its standard error.
shrunk_table <- function(fit, labels) {
  table <- cbind(fit$coefficients, coef_errors(fit))
  colnames(table) <- labels
  table
}

#' @rawNamespace S3method(deviance, likelm_shrunk, deviance.likelm)
#' @rawNamespace S3method(fitted, likelm_shrunk, fitted.likelm)
#' @rawNamespace S3method(formula, likelm_shrunk, formula.likelm)
#' @rawNamespace S3method(model.frame, likelm_shrunk, model.frame.likelm)
#' @rawNamespace S3method(model.matrix, likelm_shrunk, model.matrix.likelm)
#' @rawNamespace S3method(nobs, likelm_shrunk, nobs.likelm)
#' @rawNamespace S3method(residuals, likelm_shrunk, residuals.likelm)
#' @rawNamespace S3method(sigma, likelm_shrunk, sigma.likelm)
#' @rawNamespace S3method(terms, likelm_shrunk, terms.likelm)
#' @rawNamespace S3method(weights, likelm_shrunk, weights.likelm)
NULL
