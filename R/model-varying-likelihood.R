# The likelihood of a model with varying noise, over the user's parameters.

noise_names <- function(fit) fit$varying$parameters$names

# Their estimates, as at_variance() has chosen.
noise_parameters <- function(fit) {
  parameters <- fit$varying$parameters
  theta <- noise_estimates(fit)$theta
  setNames(
    parameters$shift + drop(parameters$scale %*% theta), parameters$names
  )
}

# Of those estimates, or for constant noise of sigma.
noise_covariance <- function(fit) {
  if (!has_varying_noise(fit)) {
    if (!is.null(fit$robust)) abort("Robust errors say nothing of sigma's own.")
    noise <- fit$noise
    count <- if (is.null(fit$at_ml) || !noise$parameters) {
      noise$df
    } else {
      row_count(fit)
    }
    return(rbind(sigma = noise$sd^2 / (2 * count)))
  }
  covariance <- if (is.null(fit$at_ml)) {
    fit$varying$covariance
  } else {
    chol2inv(chol(varying_sums(fit, 0, informed = TRUE)$information))
  }
  scale <- fit$varying$parameters$scale
  names <- noise_names(fit)
  structure(scale %*% covariance %*% t(scale), dimnames = list(names, names))
}

# The model at its ML estimates, or with the user's `noise` in place of those.
at_noise <- function(fit, noise) {
  fit <- at_variance(fit, "ml")
  if (is.null(noise)) {
    return(fit)
  }
  if (!has_varying_noise(fit)) {
    abort("The fit has constant noise, so give `sigma` and not `noise`.")
  }
  check_numbers(noise)
  names <- noise_names(fit)
  noise <- noise[
    coefficient_places(names(noise), length(noise), names, "noise")
  ]
  varying <- fit$varying
  change <- solve(
    varying$parameters$scale, noise - noise_parameters(fit),
    tol = 0
  )
  theta <- varying$ml$theta + unname(change)
  phi <- theta_parts(theta, varying)$phi
  stationary <- !length(phi) ||
    all(is.finite(filter_series(varying$time, varying$series, phi)$diagonal))
  if (!stationary) {
    abort(
      "`noise` has coefficients of ar() that are not those of a stationary ",
      "series."
    )
  }
  fit$varying$ml$theta <- theta
  fit
}

# The engine's derivatives, a `step` in the effects away from the fit.
varying_sums <- function(fit, step, informed = FALSE) {
  training_frame(as_model(fit$varying$sd_fit))
  residuals <- take_rows(unname(fit$residuals), fit$frame$positive)
  engine(cpp_noise_derivatives(
    noise_problem(fit, residuals), rep_len(step, fit$rank),
    noise_estimates(fit)$theta, informed
  ))
}

# The `gradient`, `hessian` or `information` over the kept coefficients and the
# noise's parameters.
varying_derivative <- function(fit, which, coef) {
  root <- triangular_root(fit)
  own <- seq_len(fit$rank)
  rest <- fit$rank + seq_along(noise_names(fit))
  # The engine's parameters are `change` times the user's, plus a constant.
  change <- diag(0, max(rest))
  if (fit$rank) change[own, own] <- backsolve(root, diag(1, fit$rank))
  change[rest, rest] <- solve(fit$varying$parameters$scale, tol = 0)
  step <- drop(change[own, own, drop = FALSE] %*% single_step(fit, coef))
  found <- varying_sums(fit, step, which == "information")
  if (which == "gradient") {
    return(drop(found$gradient %*% change))
  }
  curvature <- found$curvature
  if (which == "information") {
    curvature[own, rest] <- curvature[rest, own] <- 0
    curvature[rest, rest] <- found$information
  }
  crossprod(change, curvature %*% change) * if (which == "hessian") -1 else 1
}

# What a reader of the estimates must know of the noise's terms.
varying_notes <- function(fit, number) {
  estimates <- noise_parameters(at_variance(fit, "ml"))
  c(
    if (!is.null(fit$varying$x)) {
      parts <- exp(estimates[c("log(a)", "log(b)")])
      paste0(
        "The variance is a^2 + b^2 x^2, with a = ", number(parts[[1L]]),
        " and b = ", number(parts[[2L]]), "."
      )
    },
    if (is_series(fit)) {
      paste0(
        "One step of ar() is a time of ", number(fit$varying$series$step), "."
      )
    }
  )
}
