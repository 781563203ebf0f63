# Methods that some classes of fit cannot have, and where to turn instead.

#' @rawNamespace S3method(anova, likelm_shrunk, needs_least_squares)
#' @rawNamespace S3method(cooks.distance, likelm_shrunk, needs_least_squares)
#' @rawNamespace S3method(hatvalues, likelm_shrunk, needs_least_squares)
#' @rawNamespace S3method(rstandard, likelm_shrunk, needs_least_squares)
#' @rawNamespace S3method(rstudent, likelm_shrunk, needs_least_squares)
#' @rawNamespace S3method(simulate, likelm_shrunk, needs_least_squares)
#' @rawNamespace S3method(logLik, likelm_bayes, needs_maximum)
#' @rawNamespace S3method(confint, likelm_descent, needs_errors)
#' @rawNamespace S3method(summary, likelm_descent, needs_errors)
#' @rawNamespace S3method(vcov, likelm_descent, needs_errors)
NULL

needs_maximum <- function(...) {
  abort(
    "A Bayesian fit maximises no likelihood, so it has no logLik(), AIC() or ",
    "BIC(). Use log_evidence()."
  )
}
