# Methods for lmtest, whose defaults know nothing of a known sigma and test by
# chi-square. lrtest() and bptest() need none.
# nolint start: object_name_linter.

#' @exportS3Method lmtest::coeftest
coeftest.likelm <- function(x, vcov. = NULL, df = NULL, ...) {
  if (!is.function(vcov.)) check_dots(..., .accept = "save")
  lmtest::coeftest.default(x, vcov., df %||% fit_noise(as_model(x))$df, ...)
}

#' @exportS3Method lmtest::coefci
coefci.likelm <- function(x, parm = NULL, level = 0.95, vcov. = NULL, df = NULL,
                          ...) {
  if (!is.function(vcov.)) check_dots(...)
  df <- df %||% fit_noise(as_model(x))$df
  lmtest::coefci.default(x, parm, level, vcov., df, ...)
}

# The default method refits in the frame two above its own, so it must be called
# from here directly.
#' @exportS3Method lmtest::waldtest
waldtest.likelm <- function(object, ..., test = NULL) {
  check_not_aliased(object)
  test <- wald_test(object, test)
  method_taking("lmtest", "waldtest", "default", ...)
  if (...length() > sum(nzchar(...names()))) {
    return(lmtest::waldtest.default(object, ..., test = test))
  }
  empty <- if (has_intercept(as_model(object))) . ~ 1 else . ~ 0
  lmtest::waldtest.default(object, empty, ..., test = test)
}
# nolint end
