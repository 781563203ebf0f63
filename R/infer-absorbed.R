#' Absorbed factors and their effects
#'
#' `likelm(y ~ x | id + year, data)` gives each level of `id` and of `year` its
#' own intercept, as `y ~ x + factor(id) + factor(year)` does, but makes no
#' column for each level. Such factors are *absorbed*; economists call them
#' fixed effects. `group_effects()` gives those intercepts.
#'
#' The factor with most levels may have any number of them. The others may have
#' some thousands in all. Nothing iterates, so the rank is exact, even if the
#' levels fall into sets that share no row. `a^b` absorbs each combination of
#' `a` and `b`. `(1 | g)` is a random effect, which likelm does not fit. If
#' each side of the `|` is one logical value, it means "or", as in [lm()]; to
#' absorb such a column, write `| factor(g)`.
#'
#' @section Results:
#' They are those of the model with a column for each level: slopes, standard
#' errors, degrees of freedom, log-likelihood, residuals, leverage, and
#' predictions with their intervals. A level with one row stays in the fit. A
#' column that the effects explain, such as a person's sex when persons are
#' absorbed, is `NA` and is named. A new row whose mean cannot be estimated,
#' such as one of a new level, is predicted as `NA`, with a warning.
#' `summary()` adds the *within* R-squared: the share that the slopes explain of
#' what the effects leave.
#'
#' These take the fit: [coef()], [vcov()], [confint()], [summary()], [sigma()],
#' [logLik()], [deviance()], [nobs()], [fitted()], [residuals()], [predict()],
#' [predictive_variance()], [predictive_density()], [hatvalues()],
#' [rstandard()], [rstudent()], [cooks.distance()], [update()], [plot()],
#' [AIC()], broom's verbs and `lmtest::coeftest()`. What needs each level's
#' column, such as [anova()] or a test of the residuals, refuses it.
#'
#' `sigma` and `vcov` work as in [likelm()]; `noise` does not. Robust errors are
#' for the slopes, so predictions then have no intervals. They differ from the
#' dummies' in two ways. `"HC2"` and `"HC3"` pass over a level's only row, where
#' the dummies have no answer. And clusters in two ways can give an effect a
#' negative variance, whose repair moves the dummies' slopes' errors too.
#'
#' Clustered errors count every effect as a coefficient. By default fixest does
#' not count those of a factor whose levels each lie in one cluster. So its
#' errors are a little smaller, or much smaller if each level has very few rows.
#'
#' @param fit A fit from [likelm()] with absorbed factors.
#' @return A list with a named vector for each absorbed factor. A row's mean is
#'   the sum of its levels' effects, its columns times their slopes, and any
#'   offset. The first factor's effects hold the intercept, so each later
#'   factor's first level is 0. If the levels fall into separate sets, only the
#'   effects within one set can be compared.
#' @seealso [one_fit()] for groups with their own slopes, and
#'   `vignette("many-fits")`.
#' @examples
#' fit <- likelm(weight ~ Time | Chick, ChickWeight, vcov = ~Chick)
#' summary(fit)
#' head(group_effects(fit)$Chick)
#' @aliases likelm-absorbed
#' @export
group_effects <- function(fit) {
  if (!inherits(fit, "likelm_absorbed")) {
    abort(
      "`fit` must have absorbed factors, as `likelm(y ~ x | id, data)` has."
    )
  }
  absorbed_effects(as_model(fit))
}

# update.formula() would put the `|` inside a term.
#' @export
update.likelm_absorbed <- function(object,
                                   formula., # nolint: object_name_linter.
                                   ..., evaluate = TRUE) {
  call <- match.call()
  call[[1L]] <- quote(stats::update.default)
  call$formula. <- NULL
  call$object <- object
  call$evaluate <- FALSE
  call <- eval(call)
  if (!missing(formula.)) {
    call$formula <- update_absorbed(formula(object), as.formula(formula.))
  }
  if (evaluate) eval(call, parent.frame()) else call
}

# Each side of the `|` is updated by itself.
update_absorbed <- function(old, new) {
  bar <- old[[3L]]
  right <- new[[length(new)]]
  if (is_call_to(right, "|")) {
    as_terms <- function(factors) {
      factors <- do.call(substitute, list(factors, list(`^` = quote(`:`))))
      as.formula(call("~", factors))
    }
    bar[[3L]] <- update(as_terms(bar[[3L]]), as_terms(right[[3L]]))[[2L]]
    new[[length(new)]] <- right[[2L]]
  }
  old[[3L]] <- bar[[2L]]
  formula <- update(old, new)
  bar[[2L]] <- formula[[3L]]
  formula[[3L]] <- bar
  formula
}

#' @rawNamespace S3method(coef, likelm_absorbed, coef.likelm)
#' @rawNamespace S3method(confint, likelm_absorbed, confint.likelm)
#' @rawNamespace
#' S3method(cooks.distance,likelm_absorbed,cooks.distance.likelm)
#' @rawNamespace S3method(deviance, likelm_absorbed, deviance.likelm)
#' @rawNamespace S3method(fitted, likelm_absorbed, fitted.likelm)
#' @rawNamespace S3method(formula, likelm_absorbed, formula.likelm)
#' @rawNamespace S3method(getCall, likelm_absorbed, getCall.likelm)
#' @rawNamespace S3method(hatvalues, likelm_absorbed, hatvalues.likelm)
#' @rawNamespace S3method(logLik, likelm_absorbed, logLik.likelm)
#' @rawNamespace S3method(model.frame, likelm_absorbed, model.frame.likelm)
#' @rawNamespace S3method(nobs, likelm_absorbed, nobs.likelm)
#' @rawNamespace S3method(predict, likelm_absorbed, predict.likelm)
#' @rawNamespace S3method(print, likelm_absorbed, print.likelm)
#' @rawNamespace S3method(residuals, likelm_absorbed, residuals.likelm)
#' @rawNamespace S3method(rstandard, likelm_absorbed, rstandard.likelm)
#' @rawNamespace S3method(rstudent, likelm_absorbed, rstudent.likelm)
#' @rawNamespace S3method(sigma, likelm_absorbed, sigma.likelm)
#' @rawNamespace S3method(summary, likelm_absorbed, summary.likelm)
#' @rawNamespace S3method(vcov, likelm_absorbed, vcov.likelm)
#' @rawNamespace S3method(weights, likelm_absorbed, weights.likelm)
#' @rawNamespace S3method(add1, likelm_absorbed, needs_dummies)
#' @rawNamespace S3method(anova, likelm_absorbed, needs_dummies)
#' @rawNamespace S3method(dfbeta, likelm_absorbed, needs_dummies)
#' @rawNamespace S3method(dfbetas, likelm_absorbed, needs_dummies)
#' @rawNamespace S3method(drop1, likelm_absorbed, needs_dummies)
#' @rawNamespace S3method(influence, likelm_absorbed, needs_dummies)
#' @rawNamespace S3method(model.matrix, likelm_absorbed, needs_dummies)
#' @rawNamespace S3method(profile, likelm_absorbed, needs_dummies)
#' @rawNamespace S3method(extractAIC, likelm_absorbed, needs_dummies)
#' @rawNamespace S3method(labels, likelm_absorbed, needs_dummies)
#' @rawNamespace S3method(sandwich::bread, likelm_absorbed, needs_dummies)
#' @rawNamespace S3method(sandwich::estfun, likelm_absorbed, needs_dummies)
#' @rawNamespace S3method(terms, likelm_absorbed, needs_dummies)
#' @rawNamespace S3method(simulate, likelm_absorbed, needs_dummies)
NULL
