#' Profile likelihoods
#'
#' Hold one parameter at a trial value, and fit all the others as well as
#' possible. The log-likelihood that results, as a function of that value, is
#' the parameter's *profile*. The faster it falls from its peak, the better the
#' data determines the parameter.
#'
#' Nothing has to be refitted. In the symbols of [likelm-notation], with
#' coefficient j held at \eqn{b},
#' \deqn{RSS(b) = RSS + (b - \hat w_j)^2 / [(X^T A X)^{-1}]_{jj},}
#' and the best noise variance is \eqn{RSS(b) / n}. With \eqn{\sigma} held, the
#' best coefficients are still \eqn{\hat w}.
#'
#' `confint()` gives the exact intervals of [confint.likelm()].
#' `method = "chisq"` gives the usual large-sample ones instead: all the values
#' whose profile is within `qchisq(level, 1) / 2` of the peak, which is 1.92 for
#' 95%. With few rows those are too short.
#'
#' @param fitted A fit from [likelm()].
#' @param which,parm Names or numbers of coefficients, or `"sigma"`. By default,
#'   all that are estimated, and for `confint()` all that were profiled.
#' @param alpha Each profile spans its intervals of level `1 - alpha`.
#' @param points How many values each profile has on each side of the maximum.
#' @param object,x A result of `profile()`.
#' @param level The intervals' coverage.
#' @param method How to find the intervals.
#' @param digits How many significant digits to print.
#' @param ... Not used. An unknown argument is an error.
#' @return `profile()` gives a list of class `likelm_profile`, with a data frame
#'   for each parameter: its `value`, the profile `logLik`, and `z`. That is the
#'   square root of twice the fall from the peak, with a minus sign below the
#'   estimate. `confint()` gives a matrix of lower and upper limits.
#' @seealso [plot.likelm_profile()]
#' @examples
#' profiles <- profile(likelm(time ~ year, olympic100m))
#' profiles
#' head(profiles$sigma)
#' confint(profiles, "year", method = "chisq")
#' @export
profile.likelm <- function(fitted, which = NULL, alpha = 0.01, points = 50,
                           ...) {
  check_dots(...)
  check_level(alpha)
  check_memory(points, 3 * length(coef(fitted)))
  fit <- constant_noise_model(as_model(fitted), "profile()")
  if (is_exact(fit)) {
    abort("The fit is exact, so its likelihood has no maximum to profile.")
  }
  parameters <- profile_parameters(fit, which)
  limits <- exact_limits(fit, parameters, 1 - alpha)
  top <- gaussian_loglik(fit, residual_norm(fit))
  share <- seq_len(points) / points
  profiles <- lapply(seq_along(parameters$at), function(i) {
    estimate <- parameters$estimate[i]
    reach <- limits[i, ] - estimate
    if (parameters$is_sigma[i]) {
      # With many coefficients, the whole interval is above the ML estimate.
      below <- ratio_steps(fit, qchisq(1 - alpha, 1), noise = TRUE)[1L]
      reach[[1L]] <- min(reach[[1L]], estimate * below)
    }
    step <- c(reach[[1L]] * rev(share), 0, reach[[2L]] * share)
    ratio <- likelihood_ratio(
      fit, step / parameters$unit[i], parameters$is_sigma[i]
    )
    as_data_frame(list(
      value = estimate + step, logLik = top - ratio / 2,
      z = sign(step) * sqrt(ratio)
    ))
  })
  structure(
    setNames(profiles, parameters$name),
    fit = fitted, parameters = parameters, class = "likelm_profile"
  )
}

# For each chosen parameter: its place `at` among the coefficients and sigma,
# its `name`, its ML `estimate`, whether it `is_sigma`, and the `unit` in
# which its steps are measured: the ML standard error, or for sigma, itself.
profile_parameters <- function(fit, which) {
  estimate <- c(estimates(fit), fit_noise(fit, "ml")$sd)
  last <- length(estimate)
  names <- make.unique(c(coef_names(fit), "sigma"))
  kept <- !is_aliased(fit)
  free <- c(kept, is.null(known_sd(fit)))
  at <- if (is.character(which)) match(which, names) else which %||% which(free)
  if (!is.numeric(at) || !length(at) || !all(at %in% which(free))) {
    abort(
      "`which` must name or number parameters that the fit estimates",
      if (any(free)) paste0(": ", enumerate(names[free])), ".",
      did_you_mean(which, names[free])
    )
  }
  unit <- estimate
  unit[which(kept)] <- coef_covariance(fit, estimate[last])$errors
  list(
    at = at, name = names[at], estimate = estimate[at], is_sigma = at == last,
    unit = unit[at]
  )
}

# Twice the fall of the profile, so many of a parameter's units from its top.
likelihood_ratio <- function(fit, step, noise) {
  n <- row_count(fit)
  if (noise) {
    # n (u - 1 - log u), for u = (ML sigma / sigma)^2
    log_u <- -2 * log1p(step)
    return(n * (expm1(log_u) - log_u))
  }
  if (is.null(known_sd(fit))) n * log1p(step^2 / n) else step^2
}

exact_limits <- function(fit, parameters, level) {
  limits <- rbind(coef_limits(fit, level), sigma_limits(fit, level))
  limits <- limits[parameters$at, , drop = FALSE]
  rownames(limits) <- parameters$name
  limits
}

# The two steps at which likelihood_ratio() reaches `ratio`.
ratio_steps <- function(fit, ratio, noise) {
  n <- row_count(fit)
  if (!noise) {
    known <- !is.null(known_sd(fit))
    return(c(-1, 1) * sqrt(if (known) ratio else n * expm1(ratio / n)))
  }
  excess <- function(log_u) expm1(log_u) - log_u - ratio / n
  far <- 2 * (sqrt(2 * ratio / n) + ratio / n)
  log_u <- c(
    uniroot(excess, c(0, far), tol = 1e-14 * far)$root,
    uniroot(excess, c(-far, 0), tol = 1e-14 * far)$root
  )
  expm1(-log_u / 2)
}

#' @rdname profile.likelm
#' @export
confint.likelm_profile <- function(object, parm, level = 0.95,
                                   method = c("exact", "chisq"), ...) {
  check_dots(...)
  check_level(level)
  method <- check_choice(method, c("exact", "chisq"))
  fit <- classical_model(as_model(attr(object, "fit")))
  parameters <- profile_parameters(fit, attr(object, "parameters")$at)
  if (!missing(parm)) {
    parameters <- lapply(parameters, `[`, match_parm(parm, names(object)))
  }
  limits <- exact_limits(fit, parameters, level)
  if (method == "chisq") {
    steps <- vapply(parameters$is_sigma, ratio_steps, c(0, 0),
      fit = fit, ratio = qchisq(level, 1)
    )
    limits[] <- parameters$estimate + parameters$unit * t(steps)
  }
  limits
}

#' @rdname profile.likelm
#' @export
print.likelm_profile <- function(x, digits = NULL, ...) {
  check_dots(..., .accept = print_arguments)
  digits <- as_digits(digits)
  print_heading("Profile likelihoods", as_model(attr(x, "fit"))$call)
  estimate <- attr(x, "parameters")$estimate
  cat("ML estimates, with exact intervals:\n")
  print(cbind(Estimate = estimate, confint(x)), digits = digits)
  invisible(x)
}
