#' How much each row matters to a fit
#'
#' A row changes a fit most if it is far from the others in its predictors, and
#' far from the fit in its response. `hatvalues()` measures the first, which is
#' called *leverage*. `rstandard()` and `rstudent()` measure the second, in
#' standard deviations. `cooks.distance()` combines the two, and `dfbeta()` says
#' how far the row moves each coefficient.
#'
#' Row i has leverage \eqn{h_i = a_i x_i^T (X^T A X)^{-1} x_i}, and weighted
#' residual \eqn{e_i = \sqrt{a_i} \, r_i}. A subscript \eqn{(i)} marks an
#' estimate from the fit without that row. [likelm-notation] defines the other
#' symbols.
#'
#' | function | value |
#' | --- | --- |
#' | `hatvalues()` | \eqn{h_i} |
#' | `rstandard()` | \eqn{e_i / (s \sqrt{1 - h_i})} |
#' | `rstandard(type = "predictive")` | \eqn{e_i / (1 - h_i)} |
#' | `rstudent()` | \eqn{e_i / (s_{(i)} \sqrt{1 - h_i})} |
#' | `cooks.distance()` | \eqn{h_i e_i^2 / (p s^2 (1 - h_i)^2)} |
#' | `dfbeta()` | \eqn{\hat w - \hat w_{(i)}} |
#' | `dfbetas()` | that, over the standard errors at \eqn{s_{(i)}} |
#'
#' These stay accurate even for a gross outlier. A row that the others cannot
#' predict, such as the only one in its group, has leverage exactly 1, `NaN` for
#' its scaled residuals and distance, and 0 for `dfbeta()`. A known sigma stands
#' for both \eqn{s} and \eqn{s_{(i)}}.
#'
#' As for [lm()], rows of weight 0 are left out, and [na.exclude()] puts
#' incomplete rows back. [influence.measures()], [lm.influence()], [covratio()]
#' and, before R 4.6, [dffits()] are not generic. They use `lm`'s own
#' arithmetic, and work on any fit that is an `lm` ([as_lm()] says which).
#'
#' @param model A fit from [likelm()].
#' @param infl The result of `influence()`, to save computing it again.
#' @param sd The noise SD to scale by.
#' @param type Whether to scale to unit variance, or give leave-one-out errors.
#' @param do.coef Whether to include `coefficients`, which is `dfbeta()`.
#' @param ... For a fit that is an `lm`, the `res` of `rstudent()` and the `res`
#'   and `hat` of `cooks.distance()`, which go to `lm`'s method. Any other
#'   argument is an error.
#' @return A named vector; for `dfbeta()` and `dfbetas()`, a matrix of rows by
#'   coefficients. `influence()` gives the list that [lm.influence()] does.
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' head(cbind(hatvalues(fit), rstudent(fit), cooks.distance(fit), dfbeta(fit)))
#' @name likelm-influence
NULL

#' @rdname likelm-influence
#' @export
influence.likelm <- function(model,
                             do.coef = TRUE, # nolint: object_name_linter.
                             ...) {
  check_dots(...)
  model <- classical_model(as_model(model))
  check_flag(do.coef)
  found <- deletions(model, sigmas = TRUE)
  c(
    list(hat = by_row(model, found$hat, 0)),
    if (do.coef) {
      list(coefficients = by_row(model, coef_changes(model, found), 0))
    },
    list(
      sigma = by_row(model, found$sigma, fit_noise(model)$sd),
      wt.res = by_row(model, noise_residuals(model))
    )
  )
}

#' @rdname likelm-influence
#' @export
hatvalues.likelm <- function(model, infl = NULL, ...) {
  check_dots(...)
  model <- classical_model(as_model(model))
  by_row(model, deletions_from(model, infl)$hat, 0)
}

#' @rdname likelm-influence
#' @export
rstandard.likelm <- function(model, infl = NULL, sd = NULL,
                             type = c("sd.1", "predictive"), ...) {
  check_dots(...)
  model <- classical_model(as_model(model))
  type <- check_choice(type, c("sd.1", "predictive"))
  found <- deletions_from(model, infl, errors = TRUE)
  if (type == "predictive") {
    return(by_row(model, found$error))
  }
  by_row(model, standardised(found, scaling_sd(model, sd)))
}

#' @rdname likelm-influence
#' @export
rstudent.likelm <- function(model, infl = NULL, ...) {
  if (asks_lm(model, "res", ...)) {
    return(NextMethod())
  }
  model <- classical_model(as_model(model))
  found <- deletions_from(model, infl, sigmas = TRUE)
  by_row(model, standardised(found, found$sigma))
}

#' @rdname likelm-influence
#' @export
cooks.distance.likelm <- function(model, infl = NULL, sd = NULL, ...) {
  if (asks_lm(model, c("res", "hat"), ...)) {
    return(NextMethod())
  }
  model <- classical_model(as_model(model))
  found <- deletions_from(model, infl, errors = TRUE)
  by_row(model, cooks_distances(model, found, scaling_sd(model, sd)))
}

#' @rdname likelm-influence
#' @export
dfbeta.likelm <- function(model, infl = NULL, ...) {
  check_dots(...)
  model <- classical_model(as_model(model))
  found <- deletions_from(model, infl, errors = TRUE)
  by_row(model, coef_changes(model, found), 0)
}

#' @rdname likelm-influence
#' @export
dfbetas.likelm <- function(model, infl = NULL, ...) {
  check_dots(...)
  model <- classical_model(as_model(model))
  found <- deletions_from(model, infl, sigmas = TRUE)
  found$error <- found$error / found$sigma
  by_row(model, coef_changes(model, found, coef_covariance(model)$errors), 0)
}

#' @rawNamespace if (getRversion() >= "4.6.0") S3method(dffits, likelm)
NULL

dffits.likelm <- function(model, infl = NULL, # nolint: object_name_linter.
                          ...) {
  if (asks_lm(model, "res", ...)) {
    return(NextMethod())
  }
  model <- classical_model(as_model(model))
  found <- deletions_from(model, infl, sigmas = TRUE)
  by_row(model, found$error * sqrt(found$hat) / found$sigma)
}

scaling_sd <- function(fit, sd) {
  if (!is.null(sd)) check_positive(sd)
  sd %||% fit_noise(fit)$sd
}

# deletions(), from what influence() gave unless that has rounded 1 - h away.
deletions_from <- function(fit, infl, ...) {
  if (is.null(infl)) {
    return(deletions(fit, ...))
  }
  check_keeps_rows(fit)
  at <- by_row(fit, seq_along(fit$residuals))
  fields <- c("hat", "sigma", "wt.res")
  if (!is.list(infl) || any(lengths(infl[fields]) != length(at))) {
    abort("`infl` must be the result of influence() on the same fit.")
  }
  if (any(1 - infl$hat < least_remainder)) {
    return(deletions(fit, ...))
  }
  at <- match(seq_along(fit$residuals), at)
  infl <- lapply(infl[fields], function(x) unname(x)[at])
  one_minus_h <- 1 - infl$hat
  c(infl, list(one_minus_h = one_minus_h, error = infl$wt.res / one_minus_h))
}

# How far leaving out each row moves each coefficient, in `units`.
coef_changes <- function(fit, found, units = 1) {
  pull <- found$error
  pull[found$one_minus_h == 0] <- 0
  if (!is.null(fit$weights)) pull <- pull * sqrt(fit$weights)
  sensitivities(fit, units) * pull
}

# Takes a value, or a row of values, for each row in use. Names them, gives
# `fill` to rows that na.exclude() left out, and drops those of weight 0.
by_row <- function(fit, x, fill = NA) {
  names <- names(fit$residuals)
  if (is.matrix(x)) rownames(x) <- names else names(x) <- names
  if (inherits(fit$na.action, "exclude")) {
    x <- naresid(fit$na.action, x)
    if (is.matrix(x)) x[fit$na.action, ] <- fill else x[fit$na.action] <- fill
  }
  take_rows(x, padded_positive(fit))
}
