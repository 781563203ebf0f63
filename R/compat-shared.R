#' Using a fit with other packages
#'
#' Most fits are an `lm` ([as_lm()] says which), so a tool written for `lm`
#' takes them as they are. That includes the tools of broom, car, caret,
#' effects, emmeans, forecast, ggeffects, ggplot2, lmtest, marginaleffects,
#' MASS, mice, modelr, modelsummary, multcomp, parameters, performance, sandwich
#' and texreg. `vignette("from-lm")` lists the places where an answer differs.
#'
#' @section Tools that need a hand:
#' These recognise a model only by its first class, or by the name of the
#' function that made it.
#'
#' | for | write |
#' | --- | --- |
#' | stargazer's tables | `stargazer(as_lm(fit))` |
#' | mice's pooled R squared | `pool.r.squared(pool(fits))` |
#' | `lm`'s default type of clustered errors | `vcovCL(fit, ~id, "HC1")` |
#'
#' @section Fits that are not an `lm`:
#' A fit with a known sigma, or from chunks, moments or a matrix, works with:
#'
#' | package | functions |
#' | --- | --- |
#' | broom | `tidy()`, `glance()`, `augment()` |
#' | car | `Anova()`, `linearHypothesis()`, `Confint()`, `deltaMethod()` |
#' | emmeans | `emmeans()` and what follows from it |
#' | lmtest | `coeftest()`, `coefci()`, `waldtest()` |
#' | marginaleffects | `predictions()`, `slopes()` and the rest |
#' | modelsummary | `modelsummary()` |
#' | multcomp | `glht()` |
#' | parameters | `model_parameters()` |
#' | performance | `model_performance()`, `r2()` |
#' | sandwich | `vcovHC()`, `vcovCL()`, `vcovJK()` and the rest |
#'
#' * With a known sigma, tests use the normal and chi-square distributions.
#' * A fit from chunks or moments keeps no rows. Give emmeans some as `data`,
#'   and marginaleffects and `augment()` as `newdata`. sandwich is refused.
#' * A fit from a matrix has no formula, so whatever needs terms is refused.
#' * Ridge and Bayesian fits work with broom and modelsummary, which give no
#'   p-values for them. Other packages' tests are refused. Those assume
#'   estimates that are right on average, and these are pulled towards zero on
#'   purpose.
#' * A fit from [likelm_descent()] has no standard errors, and is refused.
#'
#' @section Fits with `noise` or `vcov`:
#' These are not an `lm` either. The tools above use the covariance and degrees
#' of freedom of [summary.likelm()], with the exceptions below. A *series* is a
#' fit with `ar()` in its `noise`, and "cases" means resampling whole rows.
#'
#' | tool | with `noise` | with `vcov` |
#' | --- | --- | --- |
#' | `augment()` | no influence measures for a series | those of least squares |
#' | `Boot()` | cases only; not a series | cases only; not clusters |
#' | `confidenceEllipse()` | refused | works |
#' | `glht()` | needs `df` | works |
#' | `lrtest()` | works | refused |
#' | `vif()` | from the fit's covariance | refused |
#' | `waldtest()` | chi-square only: see [anova.likelm()] | works |
#' | emmeans's prediction intervals | need `sigma` | work |
#' | insight's `get_predicted()` | no intervals | works |
#' | sandwich, `hccm()` | refused | replace the fit's covariance |
#' | [as_lm()], `residualPlots()` | refused | refused |
#'
#' * A covariance that you give a tool replaces the fit's, but the degrees of
#'   freedom stay the fit's.
#' * marginaleffects uses the normal distribution unless given `df`, as it does
#'   for `lm`. With `noise`, its joint tests take the fewest degrees of freedom
#'   that any coefficient has.
#' * lmtest's diagnostics, such as `bptest()` and `dwtest()`, fit the formula
#'   again by least squares. They show whether a `noise` formula is needed, not
#'   whether it is enough.
#'
#' @section Limits:
#' * emmeans, marginaleffects and sandwich (but not `vcovHC()`) compute
#'   \eqn{x^T \mathrm{cov}(\hat w) x} in double precision. Where that would
#'   leave fewer than 3 digits, as for timestamps seconds apart, they stop and
#'   ask for centred variables.
#' * Rows of weight 0 do not count in sandwich's estimators. If you give
#'   `vcovCL()` a `cluster`, fit with `subset = weight > 0` too.
#' * For a model with an offset or an aliased column, marginaleffects finds
#'   standard errors by tiny steps, as it does for `lm`. A response far from
#'   zero spoils those, so centre it.
#' * Loading likelm adds its class to `options(marginaleffects_model_classes)`.
#'
#' @examplesIf requireNamespace("sandwich") && requireNamespace("lmtest")
#' fit <- likelm(time ~ year, olympic100m)
#' lmtest::coeftest(fit, sandwich::vcovHC)
#'
#' # With a known sigma, the tests are z tests
#' lmtest::coeftest(likelm(time ~ year, olympic100m, sigma = 0.2))
#' @name likelm-integrations
NULL

# Other packages multiply vcov() by rows of the model matrix. That magnifies its
# rounding by about the largest variance inflation, taken about zero. This is
# the worst column, if it leaves fewer than 3 digits.
ill_conditioned <- function(fit) {
  norms <- column_norms(fit, coef_covariance(fit)$errors)
  if (any(norms^2 > 1e13)) kept_names(fit)[which.max(norms)]
}

check_conditioned <- function(fit, package) {
  worst <- ill_conditioned(as_model(fit))
  if (length(worst)) {
    abort(
      package, " works from the coefficients' covariance, in which rounding ",
      "would leave fewer than 3 digits: `", worst, "` is nearly a combination ",
      "of the other columns. Centre the variables, or use orthogonal ",
      "polynomials, and fit again."
    )
  }
}

# The rows in use as they were fitted, with the data's other columns if the fit
# still has them.
own_rows <- function(fit) {
  rows <- training_symbols(fit)
  text <- vapply(fit_recipe(fit)$prototypes[names(rows)], is.character, NA)
  rows[text] <- lapply(rows[text], as.character)
  origin <- origin_of(fit)
  if (!is.data.frame(fit$data) || nrow(fit$data) != origin$height) {
    return(rows)
  }
  given <- as.data.frame(fit$data)
  if (!is.null(origin$used)) given <- given[origin$used, , drop = FALSE]
  given[names(rows)] <- rows
  given
}

# As an lm's `xlevels`, but without reading a row.
factor_levels <- function(fit) {
  classes <- attr(fit$terms, "dataClasses")
  factors <- names(classes)[classes %in% c("factor", "ordered", "character")]
  variables <- fit_variables(fit)
  lapply(variables[intersect(factors, names(variables))], `[[`, "levels")
}

method_of <- function(package, generic, class) {
  utils::getS3method(generic, class, envir = asNamespace(package))
}

# That method, once `...` is known to have only its arguments.
method_taking <- function(.package, .generic, .class, ...) {
  method <- method_of(.package, .generic, .class)
  check_dots(..., .accept = c("", names(formals(method))))
  method
}

# The distribution for a Wald test: by default, the exact one.
wald_test <- function(fit, test) {
  exact <- if (is.null(known_sd(as_model(fit)))) "F" else "Chisq"
  check_choice(test %||% exact, c("F", "Chisq"), "test")
}

# `what` is a tool that knows only least squares and its classical covariance.
check_classical <- function(fit, what) {
  if (!traits(fit)$classical) {
    abort(
      what, " would ignore this fit's ",
      if (has_varying_noise(fit)) "`noise`" else "`vcov`", ". Use the fit's ",
      "own methods, or fit again without it."
    )
  }
}

check_one_df <- function(fit, what, instead) {
  if (has_varying_noise(fit)) {
    abort(
      what, " takes one number of degrees of freedom, but with a `noise` ",
      "formula each test has its own. ", instead
    )
  }
}

check_not_aliased <- function(fit) {
  aliased <- aliased_names(as_model(fit))
  if (length(aliased)) {
    abort(
      "This test needs every coefficient, and the fit has none for ",
      enumerate(aliased), ". Remove what is aliased, or use anova()."
    )
  }
}

# A user's covariance, which may cover the aliased coefficients too.
kept_covariance <- function(fit, covariance,
                            name = deparse(substitute(covariance))) {
  kept <- !is_aliased(fit)
  given <- with_context(
    as.matrix(covariance), paste0("Cannot use `", name, "`")
  )
  if (all(dim(given) == length(kept))) given <- given[kept, kept, drop = FALSE]
  if (!is.numeric(given) || any(dim(given) != sum(kept))) {
    abort("`", name, "` must have a row and a column for each coefficient.")
  }
  at <- match(kept_names(fit), rownames(given))
  if (anyNA(at) || anyDuplicated(at)) given else given[at, at, drop = FALSE]
}
