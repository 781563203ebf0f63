# Methods for lmtest, whose defaults know nothing of a known sigma and test by
# chi-square. bptest() needs none.
# nolint start: object_name_linter.

#' @exportS3Method lmtest::coeftest
coeftest.likelm <- function(x, vcov. = NULL, df = NULL, ...) {
  if (!is.function(vcov.)) check_dots(..., .accept = "save")
  df <- df %||% coeftest_df(x, vcov.)
  table <- lmtest::coeftest.default(x, vcov., df, ...)
  if (length(df) > 1L) class(table) <- c("likelm_coeftest", class(table))
  table
}

# lmtest's own method takes just one number of degrees of freedom.
#' @export
confint.likelm_coeftest <- function(object, parm = NULL, level = 0.95, ...) {
  check_dots(...)
  check_level(level)
  reach <- interval_reach(list(df = attr(object, "df")), level) * object[, 2L]
  limits <- object[, 1L] + outer(reach, c(-1, 1))
  labels <- percent_labels(c(1 - level, 1 + level) / 2)
  dimnames(limits) <- list(rownames(object), labels)
  if (is.null(parm)) limits else choose_limits(limits, parm)
}

#' @exportS3Method lmtest::coefci
coefci.likelm <- function(x, parm = NULL, level = 0.95, vcov. = NULL, df = NULL,
                          ...) {
  if (!is.function(vcov.)) check_dots(...)
  df <- df %||% coeftest_df(x, vcov.)
  if (length(df) > 1L) {
    return(confint(coeftest.likelm(x, vcov., df, ...), parm, level))
  }
  lmtest::coefci.default(x, parm, level, vcov., df, ...)
}

# The default method refits in the frame two above its own, so it must be called
# from here directly.
#' @exportS3Method lmtest::waldtest
waldtest.likelm <- function(object, ..., test = NULL) {
  check_not_aliased(object)
  test <- wald_test(object, test)
  method_taking("lmtest", "waldtest", "default", ...)
  df <- if (test == "F") waldtest_df(models_among(object, ...))
  table <- if (...length() > sum(nzchar(...names()))) {
    lmtest::waldtest.default(object, ..., test = test)
  } else {
    empty <- if (has_intercept(as_model(object))) . ~ 1 else . ~ 0
    lmtest::waldtest.default(object, empty, ..., test = test)
  }
  if (!is.null(df)) {
    table$Res.Df <- df
    table$`Pr(>F)` <- f_tail(table$`F`, abs(table$Df), df)
  }
  table
}

#' @exportS3Method lmtest::lrtest
lrtest.likelm <- function(object, ...) {
  method_taking("lmtest", "lrtest", "default", ...)
  for (fit in models_among(object, ...)) {
    if (!has_varying_noise(fit)) check_classical(fit, "A likelihood ratio test")
  }
  NextMethod()
}
# nolint end

models_among <- function(...) {
  lapply(Filter(function(x) inherits(x, "likelm"), list(...)), as_model)
}

# lmtest drops the coefficients that a given covariance lacks, but not their df.
coeftest_df <- function(x, covariance) {
  df <- coef_errors_df(as_model(x))
  if (length(df) > 1L && !is.null(covariance)) check_not_aliased(x)
  df
}

# NULL where the residuals' degrees of freedom serve.
waldtest_df <- function(fits) {
  for (fit in fits) {
    check_one_df(fit, "waldtest()", "Use anova(), or `test = \"Chisq\"`.")
  }
  clustered <- vapply(fits, is_clustered, NA)
  if (!any(clustered)) {
    return(NULL)
  }
  if (length(unique(lapply(fits, errors_note))) > 1L) {
    abort("The fits must have the same clusters in `vcov`.")
  }
  fit_noise(fits[[1L]])$df
}
