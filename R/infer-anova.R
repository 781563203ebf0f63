#' Analysis of variance
#'
#' Tests whether terms improve a fit by more than chance would. A small p-value
#' says that they do.
#'
#' Given one fit, it adds the terms in the formula's order. Each term's sum of
#' squares is the fall in the residual sum of squares (RSS) when it joins those
#' before it, so the order matters. This needs no rows, and works for a fit from
#' chunks too. Given several fits, it tests each against the one before.
#'
#' Say that the larger of two fits has \eqn{d} more coefficients, and lowers the
#' RSS from \eqn{RSS_0} to \eqn{RSS_1}. Let \eqn{s^2} be the unbiased variance
#' of the largest fit of all ([likelm-notation] has the other symbols).
#'
#' | `test` | statistic | distribution |
#' | --- | --- | --- |
#' | `"F"` | \eqn{(RSS_0 - RSS_1) / (d s^2)} | F, exactly |
#' | `"Chisq"` | \eqn{(RSS_0 - RSS_1) / s^2} | \eqn{\chi^2_d} |
#' | `"LRT"` | \eqn{n \log(RSS_0 / RSS_1)} | \eqn{\chi^2_d} |
#' | `"Cp"` | \eqn{RSS + 2 p s^2} | none |
#'
#' `"LRT"` is twice the log of the likelihood ratio; for [lm()] it is only
#' another name for `"Chisq"`. A known sigma takes the place of \eqn{s}, and
#' then all three tests are exact and agree. The tests of an exact fit are `NA`.
#'
#' @section Robust errors and `noise`:
#' Sums of squares assume constant, independent noise. With `vcov` or `noise`,
#' each F is instead a *Wald test*, which compares the coefficients with the
#' fit's own covariance. So is the test between fits that differ only in their
#' main formula. Fits that differ in their `noise` get `"LRT"`, whose p-value is
#' accurate only for large samples.
#'
#' @param object A fit from [likelm()].
#' @param ... More fits, to the same rows, response and weights. The tests are
#'   valid only if each fit is *nested* in the next (is a special case of it),
#'   or the next in it.
#' @param scale A known noise variance, or 0.
#' @param test Which test, or `NULL` for none. One fit has only `"F"`.
#' @return A data frame of class `anova`.
#' @seealso [drop1.likelm()], and [compare_models()] for fits that are not
#'   nested.
#' @examples
#' line <- likelm(time ~ year, olympic100m)
#' curve <- likelm(time ~ year + I(year^2), olympic100m)
#' anova(curve)
#' anova(line, curve, test = "LRT")
#' @export
anova.likelm <- function(object, ..., scale = 0, test = "F") {
  others <- list(...)
  is_lm_only <- function(x) inherits(x, "lm") && !inherits(x, "likelm")
  if (inherits(object, "lm") && any(vapply(others, is_lm_only, NA))) {
    return(NextMethod())
  }
  chosen <- !missing(test)
  if (!is.null(test)) test <- check_choice(test, c("F", "Chisq", "LRT", "Cp"))
  fit <- as_model(object)
  if (length(others)) {
    return(anova_with_others(fit, others, scale, test, chosen))
  }
  if (!is.null(test) && test != "F") {
    abort("`test = \"", test, "\"` compares fits. Give two, or use drop1().")
  }
  if (!traits(fit)$classical) {
    return(wald_anova_within(fit, scale))
  }
  anova_within(fit, testing_noise(fit, scale))
}

# `chosen` says whether the caller gave `test`.
anova_with_others <- function(fit, others, scale, test, chosen) {
  names <- names(others) %||% character(length(others))
  names[!nzchar(names)] <- "..."
  fits <- c(list(fit), unname(Map(as_model_from, others, "likelm", names)))
  if (!all(vapply(fits, function(fit) traits(fit)$classical, NA))) {
    return(wald_anova_between(fits, scale, if (chosen) test))
  }
  check_nestable(fits)
  anova_between(fits, scale, test)
}

anova_within <- function(fit, noise) {
  kept <- !is_aliased(fit) & fit$assign > 0L
  effects <- split(column_effects(fit)[kept], fit$assign[kept])
  df <- c(lengths(effects, FALSE), fit$df.residual)
  squares <- c(vapply(effects, function(x) sum(x^2), 0), residual_norm(fit)^2)
  f <- c(vapply(effects, function(x) mean((x / noise$sd)^2), 0), NA)
  anova_table(
    list(
      Df = df, `Sum Sq` = squares, `Mean Sq` = squares / df,
      `F value` = f, `Pr(>F)` = f_tail(f, df, noise$df)
    ),
    c(term_labels(fit)[as.integer(names(effects))], "Residuals"),
    "Analysis of Variance Table\n", paste("Response:", response_name(fit))
  )
}

anova_between <- function(fits, scale, test) {
  left <- vapply(fits, `[[`, 0, "df.residual")
  norms <- vapply(fits, residual_norm, 0)
  noise <- testing_noise(fits[[which.min(left)]], scale)
  df <- c(NA, -diff(left))
  # A fit that is larger and yet worse is not nested, and has no test.
  gain <- function(misfit) {
    gain <- c(NA, -diff(misfit)) * sign(df)
    replace(gain, which(df == 0 | gain < 0 | is.na(noise$sd)), NA)
  }
  wald <- gain((norms / noise$sd)^2)
  ratio <- wald
  if (is.finite(noise$df)) ratio <- gain(2 * row_count(fits[[1L]]) * log(norms))
  f <- wald / abs(df)
  tests <- switch(test %||% "none",
    `F` = list(`F` = f, `Pr(>F)` = f_tail(f, abs(df), noise$df)),
    Chisq = list(`Pr(>Chi)` = chisq_tail(wald, abs(df))),
    LRT = list(LRT = ratio, `Pr(>Chi)` = chisq_tail(ratio, abs(df))),
    Cp = list(Cp = norms^2 + 2 * noise$sd^2 * vapply(fits, `[[`, 0, "rank"))
  )
  sums <- list(
    Res.Df = left, RSS = norms^2, Df = df, `Sum of Sq` = c(NA, -diff(norms^2))
  )
  models <- vapply(fits, model_label, "")
  anova_table(
    c(sums, tests), as.character(seq_along(fits)),
    "Analysis of Variance Table\n",
    paste0("Model ", format(seq_along(fits)), ": ", models, collapse = "\n")
  )
}

check_nestable <- function(fits) {
  first <- fits[[1L]]
  for (i in seq_along(fits)[-1L]) {
    fit <- fits[[i]]
    check_comparable(first, fit, paste("Model", c(1L, i)))
    scale <- total_weight(fit) / total_weight(first)
    differs <- c(
      weights = !same_weights(first, fit) || abs(scale - 1) > 1e-12,
      sigma = !isTRUE(all.equal(known_sd(fit), known_sd(first), 0))
    )
    if (any(differs)) {
      abort(
        "Model ", i, " has other ", enumerate(names(which(differs))), " than ",
        "the first, so their sums of squares do not compare. Fit them alike."
      )
    }
  }
}
