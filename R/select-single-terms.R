#' Add or drop one term at a time
#'
#' `drop1()` shows how much worse a fit would be without each of its terms, and
#' `add1()` how much better with each candidate. The tables are those for
#' [lm()], so [step()] and [MASS::stepAIC()] can use them to search for a model.
#' `drop1()` does not need the rows, and `add1()` reads them once for every few
#' dozen candidates.
#'
#' Each model gets a score, or *criterion*, for which less is better. In the
#' symbols of [likelm-notation] it is \eqn{n \log(RSS / n) + k p}, which differs
#' from [AIC()] by a constant. With a known variance, from `scale` or the fit's
#' `sigma`, it is Mallows' \eqn{C_p = RSS / \sigma^2 - n + k p}. An exact fit
#' has no likelihood maximum, so its criterion in a table is `NA`, with a
#' warning.
#'
#' A fit with robust errors or a `noise` formula is fitted again for each term.
#' Its F is a Wald test, and with `noise` its criterion is [AIC()] itself.
#'
#' @param object,fit A fit from [likelm()].
#' @param scope The terms to try, as labels or a formula. By default `drop1()`
#'   tries those that no other term contains.
#' @param scale A known noise variance, or 0.
#' @param all.cols Whether aliased columns may stand in for dropped ones.
#' @param test `"F"`, or `"Chisq"` (also `"LRT"`) for the likelihood ratio.
#' @param k The penalty for each coefficient: 2 for AIC, `log(n)` for BIC.
#' @param trace Not used; [step()] passes it.
#' @param ... Not used. An unknown argument is an error.
#' @return A data frame of class `anova`. `extractAIC()` gives the rank and the
#'   criterion.
#' @examples
#' fit <- likelm(mpg ~ wt + hp + qsec, mtcars)
#' drop1(fit, test = "F")
#' add1(fit, ~ . + wt:hp + factor(cyl), test = "F")
#' formula(step(fit, ~ .^2, trace = 0))
#' @export
drop1.likelm <- function(object, scope, scale = 0,
                         all.cols = TRUE, # nolint: object_name_linter.
                         test = c("none", "Chisq", "F"), k = 2, trace = NULL,
                         ...) {
  check_dots(...)
  object <- as_model(object)
  check_flag(all.cols)
  scope <- terms_to_drop(object, if (!missing(scope)) scope)
  if (!traits(object)$classical) {
    return(refitted_terms(object, "-", scope, scale, test, k))
  }
  usable <- all.cols | !is_aliased(object)
  found <- vapply(match(scope, term_labels(object)), function(term) {
    own <- object$assign == term
    extra_squares(object, which(usable & !own), which(usable & own))
  }, c(df = 0, norm = 0, before = 0))
  sizes <- list(
    rank = object$rank - c(0, found["df", ]),
    norm = c(residual_norm(object), found["before", ]),
    change = c(NA, found["norm", ]), count = row_count(object)
  )
  single_term_table(object, "deletions", scope, sizes, scale, test, k)
}

#' @rdname drop1.likelm
#' @export
add1.likelm <- function(object, scope, scale = 0,
                        test = c("none", "Chisq", "F"), k = 2, trace = NULL,
                        ...) {
  if (asks_lm(object, "x", ...)) {
    return(NextMethod())
  }
  object <- as_model(object)
  scope <- terms_to_add(object, if (!missing(scope)) scope)
  if (!traits(object)$classical) {
    return(refitted_terms(object, "+", scope, scale, test, k))
  }
  sizes <- added_sizes(object, scope)
  single_term_table(object, "additions", scope, sizes, scale, test, k)
}

#' @rdname drop1.likelm
#' @export
extractAIC.likelm <- function(fit, scale = 0, k = 2, ...) {
  check_dots(..., .accept = c("test", "trace"))
  fit <- as_model(fit)
  if (has_varying_noise(fit)) {
    check_no_scale(scale)
    loglik <- logLik.likelm(fit)
    return(c(attr(loglik, "df"), AIC(loglik, k = k)))
  }
  sizes <- list(
    rank = fit$rank, norm = residual_norm(fit), count = row_count(fit)
  )
  c(fit$rank, criterion(sizes, testing_noise(fit, scale), k))
}

criterion <- function(sizes, noise, k) {
  if (!is.numeric(k) || !isTRUE(k >= 0 & k < Inf)) {
    abort("`k` must be one number, 0 or more: 2 for AIC, log(n) for BIC.")
  }
  n <- sizes$count
  k * sizes$rank + if (is.finite(noise$df)) {
    2 * n * log(sizes$norm / sqrt(n))
  } else {
    (sizes$norm / noise$sd)^2 - n
  }
}

# `sizes` has the `count` of rows and, for the fit and then each change to it,
# the `rank`, the residuals' `norm` and the root of the `change` in the RSS.
single_term_table <- function(fit, kind, scope, sizes, scale, test, k) {
  noise <- testing_noise(fit, scale)
  known <- !is.finite(noise$df)
  df <- c(NA, abs(sizes$rank[-1L] - sizes$rank[1L]))
  sizes$change[which(df == 0)] <- 0
  labels <- c("<none>", scope)
  score <- criterion(sizes, noise, k)
  exact <- score == -Inf
  if (any(exact)) {
    warn(
      "The fit is exact for ", enumerate(labels[exact]), ", so its likelihood ",
      "has no maximum to compare.",
      class = "likelm_exact_fit"
    )
  }
  columns <- list(df, sizes$change^2, sizes$norm^2, replace(score, exact, NA))
  names(columns) <- c("Df", "Sum of Sq", "RSS", if (known) "Cp" else "AIC")
  anova_table(
    c(columns, single_term_tests(sizes, df, noise, test)), labels,
    paste("Single term", kind), "\nModel:", model_label(fit),
    if (known) paste("\nscale: ", format(noise$sd^2), "\n")
  )
}

# "LRT" is another name for "Chisq".
chosen_test <- function(test) {
  if (identical(test, "LRT")) test <- "Chisq"
  check_choice(test, c("none", "Chisq", "F"))
}

# Each change is tested against the noise of the larger of its two models.
single_term_tests <- function(sizes, df, noise, test) {
  test <- chosen_test(test)
  if (is.finite(noise$df)) {
    norm <- pmin(sizes$norm, sizes$norm[1L])
    odds <- (sizes$change / replace(norm, norm == 0, NA))^2
    left <- sizes$count - pmax(sizes$rank, sizes$rank[1L])
    wald <- odds * left
    ratio <- sizes$count * log1p(odds)
  } else {
    left <- Inf
    wald <- ratio <- (sizes$change / noise$sd)^2
  }
  f <- wald / replace(df, df == 0, NA)
  switch(test,
    `F` = list(`F value` = f, `Pr(>F)` = f_tail(f, df, left)),
    Chisq = list(`Pr(>Chi)` = chisq_tail(ratio, df))
  )
}

# The table for a fit whose covariance is not the classical one. `sign` says
# whether the terms in `scope` are added or dropped.
refitted_terms <- function(fit, sign, scope, scale, test, k) {
  check_no_scale(scale)
  test <- chosen_test(test)
  check_same_refit(fit)
  others <- lapply(scope, fit_with_terms, fit = fit, sign = sign)
  for (i in seq_along(scope)) {
    check_comparable(fit, others[[i]], c("<none>", scope[i]))
  }
  criteria <- vapply(c(list(fit), others), extractAIC.likelm, c(0, 0), k = k)
  columns <- list(
    Df = c(NA, abs(criteria[1L, -1L] - criteria[1L])), AIC = criteria[2L, ]
  )
  if (test != "none" && length(others)) {
    tests <- do.call(rbind, lapply(others, function(other) {
      wald_anova_between(list(fit, other), 0, if (test == "F") "F" else "LRT")
    }))
    shown <- setdiff(
      names(tests), c("Res.Df", "Parameters", "logLik", "AIC", "Df")
    )
    columns <- c(columns, tests[c(1L, 2L * seq_along(others)), shown])
  }
  anova_table(
    columns, c("<none>", scope),
    paste("Single term", if (sign == "+") "additions" else "deletions"),
    "\nModel:", paste0(model_label(fit), noise_label(fit))
  )
}
