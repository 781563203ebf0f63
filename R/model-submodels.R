# Models that differ from a fit by some terms, solved from moments.

# What the `extra` columns add to the `base` ones: their `df`, the `norm` of
# their effects, and the residuals' norm `before` them, if they complete the
# fit. They go last in one factor, so no RSS is subtracted from another.
extra_squares <- function(fit, base, extra) {
  columns <- c(base, extra)
  found <- least_squares_of(fit)
  if (!identical(columns, seq_along(found$aliased))) {
    found <- solve_columns(fit, columns)
  }
  own <- length(base) + seq_along(extra)
  df <- sum(!found$aliased[own])
  effects <- found$effects[own]
  c(
    df = df, norm = euclidean(effects),
    before = euclidean(c(effects, fit$solution$residual_norm))
  )
}

terms_to_drop <- function(fit, scope) {
  labels <- term_labels(fit)
  if (is.null(scope)) {
    return(if (is.null(fit$terms)) labels else drop.scope(fit$terms))
  }
  if (!is.character(scope)) scope <- labels(scope_terms(fit, scope))
  unknown <- setdiff(scope, labels)
  if (length(unknown)) {
    abort(
      "`scope` has ", enumerate(unknown), ", but the fit's terms are ",
      enumerate(labels), ".", did_you_mean(scope, labels)
    )
  }
  unique(scope)
}

terms_to_add <- function(fit, scope) {
  if (!is.null(scope) && !is.character(scope)) {
    larger <- scope_terms(fit, scope)
    scope <- with_context(add.scope(fit$terms, larger), "Cannot use `scope`")
  }
  if (!length(scope)) {
    abort("`scope` has no term to add. Give one, as in `~ . + z`.")
  }
  unique(scope)
}

scope_terms <- function(fit, scope) {
  own <- fit_terms(fit)
  with_context(terms(update.formula(own, scope)), "Cannot use `scope`")
}

# The fit's formula with these terms too, or without them.
formula_with <- function(fit, labels, sign = "+") {
  formula <- formula(fit_terms(fit))
  right <- formula[[3L]]
  with_context(
    for (label in labels) right <- call(sign, right, str2lang(label)),
    "Cannot use `scope`"
  )
  formula[[3L]] <- right
  formula
}

# Runs the fit's call again, with more terms or fewer.
fit_with_terms <- function(fit, labels, sign = "+") {
  as_model(without_exact_warning(call_with_terms(fit, labels, sign)))
}

# The value of that call, or of the same call to a `substitute` function.
call_with_terms <- function(fit, labels, sign, substitute = NULL) {
  call <- fit_call(fit)
  if (!has_rows(fit) && is.null(call$source)) check_keeps_rows(fit)
  call$formula <- formula_with(fit, labels, sign)
  call[[1L]] <- substitute %||% call[[1L]]
  scope <- environment(call$formula) <- refit_scope(fit)
  eval(call, scope)
}

# The fit's call must still give the fit.
check_same_refit <- function(fit) {
  results <- function(x) {
    c(x$coefficients, coef_errors(x), x$noise$ml_sd, x$noise$log_weight)
  }
  own <- results(fit)
  again <- results(fit_with_terms(fit, character()))
  if (length(own) != length(again) ||
        any(abs(own - again) > 1e-6 * abs(own), na.rm = TRUE)) {
    abort(
      "The data, `noise` or `vcov` has changed since the fit. Fit again, then ",
      "add or drop terms."
    )
  }
}
