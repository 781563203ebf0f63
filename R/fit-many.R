#' Many fits at once
#'
#' [likelm()] makes many fits with the same formula in two ways:
#'
#' * `likelm(y ~ x, data, by = ~ g)` fits each group of rows by itself. With
#'   `by = ~ g + h`, each combination that occurs is a group.
#' * `likelm(cbind(a, b) ~ x, data)` and `likelm_fit(x, Y)` fit each column of
#'   a matrix response. The columns of `x` are factorised once for all.
#'
#' `one_fit()` takes one of them out as an ordinary fit, for whatever the
#' collection does not do. Neither way can be combined with the other, with
#' absorbed factors, or with `sigma`, `noise` or `vcov`.
#'
#' @section By group:
#' Each group has its own coefficients, noise and rank, as accurate as if it had
#' been fitted alone. The rows may come in any order. A group that is too small,
#' or in which a column does not vary, gets `NA` for what it cannot estimate,
#' and there is one warning for all such groups. A group with no complete row is
#' left out.
#'
#' Factor levels, and bases such as `poly(x, 2)`, are made once from all the
#' rows, so that coefficients compare between groups. Those of a group that has
#' an `NA` may not: as in [lm()], if it lacks a factor's first level, the other
#' levels are measured from the last one. A term that depends on neighbouring
#' rows, such as a lag, would reach across groups and is refused. A `.` in the
#' formula leaves out the columns of `by`.
#'
#' `coef()` is a data frame with a row for each group. `predict()` sends each
#' new row to its group's fit, and gives `NA`, with a warning, for a group that
#' was not fitted. With `se.fit`, its `df` and `residual.scale` have a value for
#' each row. `logLik()` is the sum over the groups.
#'
#' @section A matrix response:
#' `coef()`, `fitted()`, `residuals()`, `predict()`, `sigma()` and `vcov()` have
#' the shapes that [lm()] gives. As there, a row with a missing value is dropped
#' for every response. A fit from a formula is also an `mlm`, so [anova()] and
#' `car::Manova()` take it. The memory for those, and for `vcov()`, grows as
#' the square of the number of responses. For the rest it grows in proportion.
#' [as_lm()] gives `lm()`'s own object.
#'
#' @section One long table:
#' `summary()` gives a data frame with a row for each coefficient of each fit.
#' It has the group or `response`, then `term`, `estimate`, `std.error`,
#' `statistic` and `p.value`, and then that fit's `sigma`, `r.squared`,
#' `logLik`, `df.residual` and `nobs`. broom's `tidy()` has the coefficients'
#' part, `glance()` a row for each fit, and `augment()` one for each fitted
#' value. `confint()` names its rows `fit:term`.
#'
#' @param fits Many fits, from [likelm()] or [likelm_fit()].
#' @param name The name of a group or response, as `coef()` shows it. Two keys
#'   are joined as `"a/b"`. A number or date is a group's own value, and a
#'   number is also a response's place.
#' @return `one_fit()` gives an object of class `likelm`.
#' @seealso [group_effects()] for groups that share their slopes, and
#'   `vignette("many-fits")`.
#' @examples
#' chicks <- likelm(weight ~ Time, ChickWeight, by = ~Chick)
#' chicks
#' head(summary(chicks))
#' predict(chicks, data.frame(Chick = c("1", "2"), Time = 25))
#' confint(one_fit(chicks, "1"))
#'
#' sepals <- likelm(cbind(Sepal.Length, Sepal.Width) ~ Species, iris)
#' coef(sepals)
#' anova(sepals)
#' @aliases likelm-many
#' @export
one_fit <- function(fits, name) {
  if (!inherits(fits, "likelm_many")) {
    abort(
      "`fits` must be many fits, from likelm() with `by` or a matrix ",
      "response, not a ", class(fits)[1L], "."
    )
  }
  fit <- as_model(fits)
  model <- one_model(fit, match_fit(fit, if (!missing(name)) name))
  call <- model$call
  model$call <- NULL
  new_likelm(fit_model(model), call)
}

match_fit <- function(fit, name) {
  if (!is.atomic(name) || length(name) != 1L) {
    abort("`name` must be the name of one fit.")
  }
  names <- fit_names(fit)
  keys <- if (is_by_group(fit)) fit_keys(fit) else list(seq_along(names))
  is_value <- function(x) !is.character(x) && !is.factor(x)
  k <- if (length(keys) == 1L && is_value(name) && is_value(keys[[1L]])) {
    match_labels(as_stored(name), keys[[1L]])
  } else {
    match(respelt(paste(name), names), names)
  }
  if (is.na(k)) {
    abort(
      "There is no fit named \"", format(name), "\". There are ",
      enumerate(names, "\""), ".", did_you_mean(name, names, "\"")
    )
  }
  k
}

# `others` are the arguments of likelm() that were given and are for one fit.
new_many <- function(model, call, others = NULL, fields = NULL) {
  by_group <- is_by_group(model)
  if (length(others)) {
    abort_combined(
      if (by_group) "`by`" else "a matrix response", enumerate(others)
    )
  }
  model <- if (by_group) fit_groups(model) else fit_responses(model)
  notes <- many_notes(model)
  if (length(notes)) {
    warn(paste(notes, collapse = " "), class = "likelm_incomplete_fits")
  }
  coef <- fit_table(model)$coef
  df <- as_count(overall(model, "count") - overall(model, "rank"))
  if (by_group) {
    names(df) <- fit_names(model)
    dimnames(coef) <- list(names(df), coef_names(model))
    model$coefficients <- coef
    model$df.residual <- df
    return(new_fit(model, call, c("likelm_groups", "likelm_many")))
  }
  dimnames(coef) <- list(response_names(model), coef_names(model))
  model$coefficients <- t(coef)
  model$df.residual <- df[[1L]]
  fit <- new_fit(model, call, NULL, rank = sum(!is_aliased(model)))
  is_lm <- !is.null(model$terms)
  with_fields(
    fit, c("residuals", "fitted.values", offered_fields(model, fields, is_lm)),
    is_lm, c("likelm_responses", "likelm_many", "mlm"[is_lm])
  )
}
