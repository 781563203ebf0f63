# Methods for emmeans: the data from which to make a grid, and the linear
# functions of the coefficients at that grid.
# nolint start: object_name_linter.

# emmeans evaluates the call's `data` again, so the call gets the fit's own.
#' @exportS3Method emmeans::recover_data
recover_data.likelm <- function(object, data = NULL, frame = NULL, ...) {
  fit <- as_model(object)
  terms <- delete.response(terms_in_scope(fit))
  # It looks for the rest of a make.tran() link only beside `linkfun`.
  if ("linkfun" %in% all.names(fit$terms[[2L]])) {
    environment(terms) <- refit_scope(fit)
  }
  call <- fit$call
  if (has_rows(fit)) {
    frame <- frame %||% model.frame(object)
    call <- call("likelm", formula = call$formula, data = own_rows(fit))
    call$weights <- fit$weights
  } else if (is.null(data)) {
    abort(
      "emmeans makes its grid from rows, and a fit from moments or chunks ",
      "keeps none. Give it some as `data`."
    )
  }
  rows <- emmeans::recover_data(
    call, terms, NULL,
    data = data, frame = frame, pwts = fit$weights, ...
  )
  if (is.data.frame(rows)) attr(rows, "call") <- fit$call
  rows
}

#' @exportS3Method emmeans::emm_basis
emm_basis.likelm <- function(object, trms, xlev, grid, vcov. = NULL, ...) {
  check_conditioned(object, "emmeans")
  fit <- as_model(object)
  if (is.function(vcov.)) {
    arguments <- list(...)
    arguments[emmeans_arguments()] <- NULL
    vcov. <- do.call(vcov., c(list(object), arguments))
  }
  # The fit's own levels, since `xlev` can have backticks in its names.
  levels <- factor_levels(fit)
  frame <- model.frame(trms, grid, na.action = na.pass, xlev = levels)
  list(
    X = model.matrix(trms, frame, fit$contrasts),
    bhat = unname(fit$coefficients), nbasis = null_space(fit),
    V = kept_covariance(fit, vcov. %||% vcov(object), "vcov."),
    dffun = function(k, dfargs) {
      if (is.null(dfargs$of)) dfargs$df else dfargs$of(k)
    },
    dfargs = emmeans_df(object), misc = emmeans_misc(fit),
    model.matrix = structure(
      column_root(fit),
      dimnames = list(NULL, coef_names(fit)), assign = fit$assign
    )
  )
}
# nolint end

# One `df` for all, or else a function that gives those `of` a combination of
# the kept coefficients.
emmeans_df <- function(object) {
  if (!has_varying_noise(as_model(object))) {
    return(list(df = fit_noise(as_model(object))$df))
  }
  list(of = function(k) min(coef_df(as_model(object), rbind(k))))
}

# Unless given another, emmeans takes the `typical` sigma for that of every row,
# in prediction intervals and in adjusting for bias.
emmeans_misc <- function(fit) {
  if (!has_varying_noise(fit)) {
    return(list())
  }
  typical <- fit_noise(fit)$sd
  list(postGridHook = function(grid, ...) {
    if (identical(grid@misc$sigma, typical)) grid@misc$sigma <- NULL
    grid
  })
}

# emmeans hands on all its arguments, and these are not for a covariance.
emmeans_arguments <- function() {
  methods <- Map(method_of, "emmeans", c("summary", "contrast"), "emmGrid")
  c(
    "misc", "options", "submodel", "tran", "params", "addl.vars", "contr",
    "weights", "reverse", unlist(lapply(methods, function(f) names(formals(f))))
  )
}
