# The estimates of many fits, and their tables.

#' @export
coef.likelm_groups <- function(object, ...) {
  check_dots(...)
  coef <- .subset2(object, "coefficients")
  columns <- lapply(seq_len(ncol(coef)), function(j) unname(coef[, j]))
  as_data_frame(setNames(columns, colnames(coef)), rownames(coef))
}

#' @export
sigma.likelm_many <- function(object, variance = c("unbiased", "ml"), ...) {
  check_dots(...)
  fit <- as_model(object)
  variance <- check_choice(variance, c("unbiased", "ml"))
  named_by_fit(fit, many_sigmas(fit, variance))
}

#' @export
deviance.likelm_many <- function(object, ...) {
  check_dots(...)
  fit <- as_model(object)
  named_by_fit(fit, overall(fit, "residual_norm")^2)
}

named_by_fit <- function(fit, values) {
  names(values) <- if (is_by_group(fit)) fit_names(fit) else response_names(fit)
  values
}

#' @export
nobs.likelm_many <- function(object, ...) {
  check_dots(..., .accept = "use.fallback")
  fit <- as_model(object)
  counts <- overall(fit, "count")
  as_count(if (is_by_group(fit)) sum(counts) else counts[[1L]])
}

#' @export
logLik.likelm_groups <- function(object, ...) {
  check_dots(...)
  fit <- as_model(object)
  fitted <- overall(fit, "count") > 0
  n <- nobs(object)
  structure(
    sum(fit_statistics(fit)$logLik[fitted]),
    nall = n, nobs = n, df = sum(overall(fit, "rank") + fitted),
    class = "logLik"
  )
}

#' @export
vcov.likelm_responses <- function(object, complete = TRUE, ...) {
  check_dots(...)
  check_flag(complete)
  fit <- as_model(object)
  kept <- !is_aliased(fit)
  at <- if (complete) replace(cumsum(kept), !kept, NA) else seq_len(sum(kept))
  size <- length(at) * as.double(nrow(fit_table(fit)$coef))
  if (8 * size^2 > memory_limit()) {
    abort(
      "vcov() of all the responses needs ", signif(8 * size^2 / 1e9, 2L),
      " GB. summary() has the standard errors, and one_fit() gives one fit."
    )
  }
  unit <- coef_covariance(first_response(fit))$covariance[at, at, drop = FALSE]
  dimnames(unit) <- rep(list(coef_names(fit)[complete | kept]), 2L)
  residuals <- weighted_residuals(fit, many_values(fit, residuals = TRUE))
  noise <- nan_to_na(crossprod(residuals) / fit$df.residual)
  kronecker(noise, unit, make.dimnames = TRUE)
}

#' @export
confint.likelm_many <- function(object, parm, level = 0.95, ...) {
  check_dots(...)
  fit <- as_model(object)
  limits <- many_limits(fit, level)
  terms <- coef_names(fit)
  fits <- rep(fit_names(fit), each = length(terms))
  rownames(limits) <- paste(fits, terms, sep = ":")
  colnames(limits) <- percent_labels(c(1 - level, 1 + level) / 2)
  if (!missing(parm) && is.character(parm) && all(parm %in% terms)) {
    parm <- which(rep_len(terms, nrow(limits)) %in% parm)
  }
  choose_limits(limits, parm)
}

# One fit after another.
many_limits <- function(fit, level) {
  check_level(level)
  table <- fit_table(fit)
  df <- overall(fit, "count") - overall(fit, "rank")
  reach <- c(t(table$errors * interval_reach(list(df = df), level)))
  cbind(c(t(table$coef)) - reach, c(t(table$coef)) + reach)
}

#' @export
summary.likelm_many <- function(object, ...) {
  check_dots(...)
  fit <- as_model(object)
  wanted <- c("sigma", "r.squared", "logLik", "df.residual", "nobs")
  each <- length(coef_names(fit))
  long_table(fit, each, c(
    coef_columns(fit), lapply(fit_columns(fit)[wanted], rep, each = each)
  ))
}

# broom's columns for each coefficient, and for each fit.
coef_columns <- function(fit) {
  table <- fit_table(fit)
  c(
    list(
      term = rep(coef_names(fit), nrow(table$coef)),
      estimate = c(t(table$coef)), std.error = c(t(table$errors))
    ),
    coef_tests(fit)
  )
}

fit_columns <- function(fit) {
  count <- overall(fit, "count")
  c(fit_statistics(fit), list(
    df.residual = as_count(count - overall(fit, "rank")), nobs = as_count(count)
  ))
}

# `columns` have `each` rows a fit. A key that shares a name gives way.
long_table <- function(fit, each, columns) {
  keys <- lapply(fit_keys(fit), rep, each = each)
  names <- make.unique(c(names(columns), names(keys)))
  names(keys) <- names[-seq_along(columns)]
  as_data_frame(lapply(c(keys, columns), unname))
}

#' @export
print.likelm_many <- function(x, digits = NULL, ...) {
  check_dots(..., .accept = print_arguments)
  digits <- as_digits(digits)
  fit <- as_model(x)
  coef <- fit_table(fit)$coef
  noun <- if (is_by_group(fit)) "group" else "response"
  print_heading(
    paste("Gaussian linear models for", count_of(nrow(coef), noun)), fit$call
  )
  shown <- seq_len(if (nrow(coef) > 10L) 6L else nrow(coef))
  table <- cbind(coef[shown, , drop = FALSE], fit_statistics(fit)$sigma[shown])
  dimnames(table) <- list(fit_names(fit)[shown], c(coef_names(fit), "sigma"))
  cat("ML coefficients, and sigma from RSS/(n-p):\n")
  print(table, digits = digits)
  more <- nrow(coef) - length(shown)
  writeLines(strwrap(c(
    if (more > 0L) paste("... and", with_commas(more), "more; see summary()."),
    rows_notes(fit), aliased_note(fit), many_notes(fit)
  )))
  invisible(x)
}

# With terms(), other packages would rebuild the model without its groups.
#' @rawNamespace S3method(anova, likelm_groups, needs_one_fit)
#' @rawNamespace S3method(add1, likelm_many, needs_one_fit)
#' @rawNamespace S3method(cooks.distance, likelm_groups, needs_one_fit)
#' @rawNamespace S3method(drop1, likelm_many, needs_one_fit)
#' @rawNamespace S3method(hatvalues, likelm_groups, needs_one_fit)
#' @rawNamespace S3method(logLik, likelm_responses, needs_one_fit)
#' @rawNamespace S3method(rstandard, likelm_groups, needs_one_fit)
#' @rawNamespace S3method(rstudent, likelm_groups, needs_one_fit)
#' @rawNamespace S3method(simulate, likelm_groups, needs_one_fit)
#' @rawNamespace S3method(car::Confint, likelm_groups, needs_one_fit)
#' @rawNamespace S3method(car::linearHypothesis, likelm_groups, needs_one_fit)
#' @rawNamespace S3method(dfbeta, likelm_groups, needs_one_fit)
#' @rawNamespace S3method(extractAIC, likelm_groups, needs_one_fit)
#' @rawNamespace S3method(influence, likelm_groups, needs_one_fit)
#' @rawNamespace S3method(labels, likelm_groups, needs_one_fit)
#' @rawNamespace S3method(profile, likelm_groups, needs_one_fit)
#' @rawNamespace S3method(sandwich::bread, likelm_groups, needs_one_fit)
#' @rawNamespace S3method(sandwich::estfun, likelm_groups, needs_one_fit)
#' @rawNamespace S3method(terms, likelm_groups, needs_one_fit)
#' @rawNamespace S3method(vcov, likelm_groups, needs_one_fit)
NULL
