# Models that differ from a fit by some terms, solved from moments.

# What the `extra` columns add to the `base` ones: their `df`, the `norm` of
# their effects, and the residuals' norm `before` them, if they complete the
# fit. They go last in one factor, so no RSS is subtracted from another.
extra_squares <- function(fit, base, extra) {
  found <- solve_columns(fit, c(base, extra))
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

# The fit's terms and those with these labels.
with_terms <- function(fit, labels, sign = "+") {
  formula <- formula(fit_terms(fit))
  with_context(
    {
      for (label in labels) {
        formula[[3L]] <- call(sign, formula[[3L]], str2lang(label))
      }
      terms(formula)
    },
    "Cannot use `scope`"
  )
}

# Runs the fit's call again, with more terms or fewer.
fit_with_terms <- function(fit, labels, sign = "+") {
  call <- fit_call(fit)
  if (!has_rows(fit) && is.null(call$source)) check_keeps_rows(fit)
  call$formula <- formula(with_terms(fit, labels, sign))
  scope <- environment(call$formula) <- refit_scope(fit)
  as_model(without_exact_warning(eval(call, scope)))
}

# The solution for `terms`, which are some of those of `fit`. A factor's coding
# in a term depends on the other terms, so their columns are added to the design
# afresh. They need no product of variables that it lacks.
solve_terms <- function(fit, terms) {
  design <- fit$design
  terms <- without_idle(terms)
  uses <- attr(terms, "factors")
  pattern <- matrix(0L, nrow(design$pattern), length(labels(terms)))
  rownames(pattern) <- rownames(design$pattern)
  pattern[match(rownames(uses), rownames(pattern)), ] <- uses
  own <- new_design(structure(terms, factors = pattern), design$variables, NULL)
  width <- sum(lengths(lapply(seq_len(ncol(pattern)), term_names, own)))
  if (width) fit$design$pattern <- cbind(design$pattern, own$pattern)
  columns <- length(design$names) + seq_len(width)
  solve_columns(fit, c(if (design$intercept) 1L, columns))
}

# `norm` is that of the residuals of the terms of `fit` on the rows of `larger`.
check_same_data <- function(fit, larger, norm) {
  omitted <- function(x) length(x$na.action)
  if (omitted(larger) > omitted(fit) && row_count(larger) < row_count(fit)) {
    return(warn(
      "The terms in `scope` have missing values, so the table uses ",
      row_count(larger), " of the fit's ", count_of(row_count(fit), "row"), "."
    ))
  }
  moved <- abs(norm - fit$solution$residual_norm) > 1e-8 * norm
  if (moved || row_count(larger) != row_count(fit)) {
    abort("The data has changed since the fit. Fit again, then add terms.")
  }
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
