# Other packages' tests, for the fits that cannot be tested.

#' @rawNamespace S3method(car::Anova, likelm_shrunk, needs_tests)
#' @rawNamespace S3method(car::linearHypothesis, likelm_shrunk, needs_tests)
#' @rawNamespace S3method(lmtest::coeftest, likelm_shrunk, needs_tests)
#' @rawNamespace S3method(lmtest::coefci, likelm_shrunk, needs_tests)
#' @rawNamespace S3method(lmtest::waldtest, likelm_shrunk, needs_tests)
#' @rawNamespace S3method(multcomp::modelparm, likelm_shrunk, needs_tests)
#' @rawNamespace S3method(emmeans::recover_data, likelm_shrunk, needs_tests)
#' @rawNamespace S3method(parameters::model_parameters,
#'   likelm_shrunk, needs_tests)
#' @rawNamespace S3method(marginaleffects::sanitize_model_specific,
#'   likelm_shrunk, needs_tests)
#' @rawNamespace S3method(car::Anova, likelm_descent, needs_errors)
#' @rawNamespace S3method(car::linearHypothesis, likelm_descent, needs_errors)
#' @rawNamespace S3method(lmtest::coeftest, likelm_descent, needs_errors)
#' @rawNamespace S3method(lmtest::coefci, likelm_descent, needs_errors)
#' @rawNamespace S3method(lmtest::waldtest, likelm_descent, needs_errors)
#' @rawNamespace S3method(multcomp::modelparm, likelm_descent, needs_errors)
#' @rawNamespace S3method(emmeans::recover_data, likelm_descent, needs_errors)
#' @rawNamespace S3method(parameters::model_parameters,
#'   likelm_descent, needs_errors)
#' @rawNamespace S3method(marginaleffects::sanitize_model_specific,
#'   likelm_descent, needs_errors)
#' @rawNamespace S3method(generics::augment, likelm_descent, needs_errors)
#' @rawNamespace S3method(generics::glance, likelm_descent, needs_errors)
#' @rawNamespace S3method(generics::tidy, likelm_descent, needs_errors)
#' @rawNamespace S3method(sandwich::estfun, likelm_descent, needs_errors)
#' @rawNamespace S3method(sandwich::vcovBS, likelm_descent, needs_errors)
#' @rawNamespace S3method(sandwich::vcovHC, likelm_descent, needs_errors)
#' @rawNamespace S3method(parameters::p_value, likelm_descent, needs_errors)
#' @rawNamespace S3method(parameters::p_value, likelm_shrunk, needs_tests)
#' @rawNamespace S3method(sandwich::estfun, likelm_shrunk, needs_least_squares)
#' @rawNamespace S3method(sandwich::vcovBS, likelm_shrunk, needs_least_squares)
#' @rawNamespace S3method(sandwich::vcovHC, likelm_shrunk, needs_least_squares)
NULL

needs_tests <- function(...) {
  abort(
    "This makes tests, which would be wrong for the shrunk estimates of a ",
    "ridge or Bayesian fit. Use confint(), predict() or broom::tidy()."
  )
}
