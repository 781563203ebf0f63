# The method for multcomp, whose default uses the normal distribution. It takes
# 0 degrees of freedom to mean that.
# nolint start: object_name_linter.

#' @exportS3Method multcomp::modelparm
modelparm.likelm <- function(model, coef. = coef, vcov. = NULL, df = NULL,
                             ...) {
  fit <- as_model(model)
  if (!is.function(vcov.) && missing(coef.)) check_dots(...)
  beta <- if (is.function(coef.)) coef.(model, ...) else coef.
  estimable <- unname(!is.na(beta))
  if (is.function(vcov.)) vcov. <- vcov.(model, ...)
  covariance <- kept_covariance(fit, vcov. %||% vcov(model), "vcov.")
  if (is.null(df)) {
    check_one_df(fit, "glht()", "Give `df`, or use emmeans.")
    df <- if (is.null(known_sd(fit))) fit_noise(fit)$df else 0
  }
  structure(
    list(
      coef = beta[estimable], vcov = covariance, df = df, estimable = estimable
    ),
    class = "modelparm"
  )
}
# nolint end
