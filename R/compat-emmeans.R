# Methods for emmeans: the data from which to make a grid, and the linear
# functions of the coefficients at that grid.
# nolint start: object_name_linter.

#' @exportS3Method emmeans::recover_data
recover_data.likelm <- function(object, frame = NULL, ...) {
  object <- as_model(object)
  emmeans::recover_data(
    fit_call(object), delete.response(terms_in_scope(object)), object$na.action,
    frame = frame %||% if (has_rows(object)) model.frame.likelm(object),
    pwts = object$weights, ...
  )
}

#' @exportS3Method emmeans::emm_basis
emm_basis.likelm <- function(object, trms, xlev, grid, vcov. = NULL, ...) {
  check_conditioned(object, "emmeans")
  covariance <- emmeans::.my.vcov(object, vcov. %||% vcov(object, FALSE), ...)
  object <- as_model(object)
  # The fit's own levels, since `xlev` can have backticks in its names.
  classes <- attr(object$terms, "dataClasses")
  factors <- names(classes)[classes %in% c("factor", "ordered", "character")]
  levels <- lapply(fit_variables(object)[factors], `[[`, "levels")
  frame <- model.frame(trms, grid, na.action = na.pass, xlev = levels)
  list(
    X = model.matrix(trms, frame, object$contrasts),
    bhat = unname(object$coefficients), nbasis = null_space(object),
    V = covariance,
    dffun = function(k, dfargs) dfargs$df,
    dfargs = list(df = fit_noise(object)$df), misc = list()
  )
}
# nolint end
