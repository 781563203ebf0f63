# Methods for emmeans: the data from which to make a grid, and the linear
# functions of the coefficients at that grid.
# nolint start: object_name_linter.

#' @exportS3Method emmeans::recover_data
recover_data.likelm <- function(object, frame = NULL, ...) {
  emmeans::recover_data(
    object$call, delete.response(terms_in_scope(object)), object$na.action,
    frame = frame %||% if (has_rows(object)) model.frame(object),
    pwts = object$weights, ...
  )
}

#' @exportS3Method emmeans::emm_basis
emm_basis.likelm <- function(object, trms, xlev, grid, ...) {
  check_conditioned(object, "emmeans")
  # The fit's own levels, since `xlev` can have backticks in its names.
  classes <- attr(object$terms, "dataClasses")
  factors <- names(classes)[classes %in% c("factor", "ordered", "character")]
  levels <- lapply(object$design$variables[factors], `[[`, "levels")
  frame <- model.frame(trms, grid, na.action = na.pass, xlev = levels)
  list(
    X = model.matrix(trms, frame, object$contrasts),
    bhat = unname(object$coefficients), nbasis = null_space(object),
    V = emmeans::.my.vcov(object, ...),
    dffun = function(k, dfargs) dfargs$df,
    dfargs = list(df = noise_model(object)$df), misc = list()
  )
}
# nolint end

# An orthonormal basis of the v with X v = 0, or the NA by which emmeans knows
# that there are none. Each is an aliased column less its fit on the kept ones.
null_space <- function(fit) {
  aliased <- fit$solution$aliased
  if (!any(aliased)) {
    return(matrix(NA))
  }
  relations <- diag(1, length(aliased))[, aliased, drop = FALSE]
  columns <- column_map(fit$design, NULL, relations)$hi
  products <- fit$moments$weight_scale * fit$moments$sums$hi %*% columns
  effects <- crossprod(directions(fit)$root$hi, products)
  relations[!aliased, ] <- -coef_covariance(fit)$inverse %*% effects
  qr.Q(qr(relations, LAPACK = TRUE))
}
