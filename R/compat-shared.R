#' Other packages that work with a fit
#'
#' A fit is not an `lm`, so these packages are given methods for it. Each method
#' is registered when its package is loaded, and answers as it would for [lm()].
#' For anything else there is [as_lm()].
#'
#' | package | what works |
#' | --- | --- |
#' | broom | `tidy()`, `glance()`, `augment()` |
#' | car | `Anova()`, `linearHypothesis()`, `hccm()`, `vif()` |
#' | emmeans | `emmeans()`, `emtrends()` and what follows from them |
#' | ggplot2 | `geom_smooth(method = likelm)` |
#' | lmtest | `coeftest()`, `coefci()`, `lrtest()`, `waldtest()`, `bptest()` |
#' | marginaleffects | `predictions()`, `comparisons()`, `slopes()` |
#' | MASS | `stepAIC()`, `dropterm()`, `addterm()` |
#' | modelsummary | `modelsummary()` |
#' | multcomp | `glht()` |
#' | sandwich | `vcovHC()`, `vcovCL()`, `vcovHAC()`, `NeweyWest()` |
#'
#' @section Differences:
#' * `sandwich::vcovCL()` picks its default `type` by the name of the class:
#'   `"HC1"` for `lm` and `"HC0"` for any other. Give `type = "HC1"` to match.
#' * Rows of weight 0 do not count in sandwich's estimators. So `cluster` must
#'   leave them out too, as it does if the fit has `subset = weight > 0`.
#' * With a known sigma, tests use the normal and chi-square distributions.
#' * emmeans, marginaleffects and sandwich (but not `vcovHC()`) compute
#'   \eqn{x^T \mathrm{cov}(\hat w) x} in double precision. Where that would
#'   leave fewer than 3 digits, as for timestamps seconds apart, they stop and
#'   ask for centred variables.
#' * modelsummary's table has no row for the overall F.
#' * broom's three verbs take ridge and Bayes fits too, and `tidy()` a table of
#'   compared models. Shrunk coefficients have intervals but no p-values.
#'   `tidy()` takes another covariance as `vcov`.
#' * marginaleffects finds standard errors by tiny steps in the coefficients,
#'   as it does for most classes (in version 1.0, not for `lm`). Rounding can
#'   then put a slope's error out by a percent. For quantities that are linear
#'   in the coefficients, `numderiv = list("fdforward", eps = 1)` is exact.
#' * Loading likelm adds its class to `options(marginaleffects_model_classes)`.
#'
#' @examplesIf requireNamespace("sandwich") && requireNamespace("lmtest")
#' fit <- likelm(time ~ year, olympic100m)
#' lmtest::coeftest(fit, sandwich::vcovHC)
#' @name likelm-integrations
NULL

# Other packages multiply vcov() by rows of the model matrix. That magnifies its
# rounding by about the largest variance inflation, taken about zero. This is
# the worst column, if it leaves fewer than 3 digits.
ill_conditioned <- function(fit) {
  likelihood <- replace(likelihood_of(fit), "residual_norm", 0)
  steps <- diag(coef_covariance(fit)$errors, fit$rank)
  norms <- engine(cpp_residual_norms(likelihood, steps))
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
  given <- with_context(as.matrix(covariance), paste0("Cannot use `", name, "`"))
  if (all(dim(given) == length(kept))) given <- given[kept, kept, drop = FALSE]
  if (!is.numeric(given) || any(dim(given) != sum(kept))) {
    abort("`", name, "` must have a row and a column for each coefficient.")
  }
  at <- match(kept_names(fit), rownames(given))
  if (anyNA(at) || anyDuplicated(at)) given else given[at, at, drop = FALSE]
}
