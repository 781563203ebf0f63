#' Predict from a fit
#'
#' Gives the fitted mean at new rows and, if asked, one of two intervals. A
#' *confidence* interval says where the true mean is. A *prediction* interval
#' says where a new observation will be, and is wider because that has noise of
#' its own.
#'
#' In the symbols of [likelm-notation], the mean at a row \eqn{x} is
#' \eqn{x^T \hat w}, with standard error \eqn{s \sqrt{x^T (X^T A X)^{-1} x}}. A
#' new row of weight \eqn{a} adds noise of variance \eqn{s^2 / a}. Intervals are
#' exact: they use the unbiased \eqn{s^2 = RSS / (n - p)} and Student's t, or a
#' known sigma and the normal distribution.
#'
#' There is one answer for each row of `newdata`, and it depends on that row
#' alone. Some terms learn from the rows that were fitted, as `I(x - mean(x))`
#' learns their mean. New rows get that same mean, and likewise the same spline
#' knots, factor levels and units. A term for which that is impossible, such as
#' `rank(x)`, is an error. A row is `NA` if it has a missing value, or, with a
#' warning, if its mean depends on an aliased coefficient.
#'
#' @param object A fit.
#' @param newdata A data frame with every variable that has a value for each
#'   row. By default, the training rows.
#' @param se.fit Whether to give standard errors too.
#' @param scale,df A noise SD and its degrees of freedom, to use in place of the
#'   fit's.
#' @param interval Which interval to give.
#' @param level The interval's coverage.
#' @param type `"terms"` gives each term's centred part of the mean.
#' @param terms Which terms, for `type = "terms"`.
#' @param na.action What to do with incomplete rows of `newdata`.
#' @param pred.var The noise variance of new rows, in place of `weights`.
#' @param weights The new rows' weights, as numbers or a one-sided formula. By
#'   default the fit's `weights` expression is evaluated in `newdata`.
#' @param rankdeficient What a row gets if its mean depends on an aliased
#'   coefficient: `NA` with a warning, `NA` with none, or (`"simple"`) the mean
#'   with those coefficients at 0.
#' @param conditional For a fit with `ar()` in its `noise`, whether to forecast
#'   each row from the last residuals of its series. Otherwise the rows are
#'   taken to be so far from the data that those say nothing of them.
#' @param variance Which estimate of the noise variance to use: `"unbiased"` is
#'   RSS / (n - p), and `"ml"` is RSS / n, as [predictive_variance()] uses.
#'   Intervals at `"ml"` are a little too narrow. See [likelm-variances].
#' @param ... Not used. `predict.lm()`'s `tol` and `verbose` are refused, since
#'   the data's rounding decides which rows can be estimated.
#' @return As for [predict.lm()]: a vector; with an interval, a matrix with
#'   columns `fit`, `lwr` and `upr`; with `se.fit`, a list of that, `se.fit`,
#'   `df` and `residual.scale`.
#' @seealso [predictive_variance()]
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' predict(fit, olympic100m_later, interval = "prediction")
#' @export
predict.likelm <- function(object, newdata = NULL,
                           se.fit = FALSE, # nolint: object_name_linter.
                           scale = NULL, df = Inf,
                           interval = c("none", "confidence", "prediction"),
                           level = 0.95, type = c("response", "terms"),
                           terms = NULL,
                           na.action = na.pass, # nolint: object_name_linter.
                           pred.var = NULL, # nolint: object_name_linter.
                           weights = NULL,
                           rankdeficient = c("NAwarn", "NA", "simple"),
                           conditional = FALSE,
                           variance = c("unbiased", "ml"), ...) {
  check_no_tolerance(...)
  variance <- check_variance(variance, c("unbiased", "ml"), scale)
  object <- for_intervals(as_model(object), variance)
  rankdeficient <- check_choice(rankdeficient, c("NAwarn", "NA", "simple"))
  if (rankdeficient == "simple") object <- without_aliased(object)
  warn <- rankdeficient == "NAwarn"
  check_flag(se.fit)
  check_flag(conditional)
  check_level(level)
  interval <- check_choice(interval, c("none", "confidence", "prediction"))
  by_term <- check_choice(type, c("response", "terms")) == "terms"
  noise <- noise_for_prediction(object, scale, df)
  uncertain <- se.fit || interval != "none"
  only_means <- !any(uncertain, by_term, conditional)
  if (only_means && has_fitted(object, newdata)) {
    return(padded_fitted(object))
  }

  rows <- apply_new_na_action(rows_for(object, newdata), na.action)
  found <- find_predictions(
    object, rows, newdata, weights, terms, by_term, conditional, uncertain, warn
  )
  if (is.null(scale)) noise <- found$own_noise %||% noise
  result <- list(fit = found$mean)
  if (uncertain) result$se.fit <- noise$sd * sqrt(found$unit_variance)
  precisions <- if (interval == "prediction" && is.null(pred.var)) {
    found$precisions %||% row_precisions(object, rows, newdata, weights)
  }
  if (uncertain) {
    noise$df <- prediction_df(
      object, noise, rows, newdata, precisions, by_term, conditional
    )
  }
  result <- with_interval(
    result, interval, level, noise, found, precisions, pred.var
  )
  if (!by_term) result <- shape_response(result, rows$names, se.fit)
  finish_prediction(object, result, rows, found$constant, noise)
}

# Forecasts, terms or means, as the flags of predict() ask.
find_predictions <- function(fit, rows, newdata, weights, terms, by_term,
                             conditional, uncertain, warn) {
  if (conditional) {
    if (by_term) abort("A forecast has no terms. Leave `conditional` out.")
    forecast_rows(fit, rows, newdata, weights)
  } else if (by_term) {
    if (is_by_group(fit)) needs_one_fit()
    if (is_absorbed(fit)) needs_dummies()
    predict_terms(fit, rows, terms, uncertain, warn)
  } else {
    predict_rows(fit, rows, uncertain, warn = warn)
  }
}

# The degrees of freedom of the predictions' errors.
prediction_df <- function(fit, noise, rows, newdata, precisions, by_term,
                          conditional) {
  if (!has_varying_noise(fit) || is_plugged_in(fit)) {
    noise$df
  } else if (conditional) {
    max(fit$df.residual - noise$parameters + 1, 1)
  } else if (by_term) {
    min(coef_df(fit))
  } else {
    row_df(fit, rows, newdata, precisions)
  }
}

# `result` with the `lwr` and `upr` of the interval, if there is one.
with_interval <- function(result, interval, level, noise, found, precisions,
                          variance) {
  if (interval == "none") {
    return(result)
  }
  sd <- switch(interval,
    confidence = result$se.fit,
    prediction = new_row_sd(noise$sd, found$unit_variance, precisions, variance)
  )
  reach <- interval_reach(noise, level) * sd
  result$lwr <- found$mean - reach
  result$upr <- found$mean + reach
  result
}

check_no_tolerance <- function(..., tol = NULL, verbose = FALSE) {
  check_dots(...)
  if (!is.null(tol) || !isFALSE(verbose)) {
    abort(
      "`tol` and `verbose` do not apply: the data's rounding decides which ",
      "rows can be estimated. See `rankdeficient`."
    )
  }
}

# Whether the fit already holds the means.
has_fitted <- function(fit, newdata) {
  is.null(newdata) && !is_by_group(fit) && at_solution(fit)
}

# The SD of a new observation about its fitted mean. The noise's `variance` may
# be given in place of its `weights`.
new_row_sd <- function(sd, unit_variance, weights, variance) {
  if (is.null(variance)) {
    return(row_sd(sd, weights, unit_variance))
  }
  check_numbers(variance, "pred.var")
  if (any(variance < 0) || !length(variance) %in% c(1L, NROW(unit_variance))) {
    abort("`pred.var` must be one variance, or one for each row.")
  }
  sqrt(sd^2 * unit_variance + variance)
}

shape_response <- function(result, names, with_errors) {
  fit <- result$fit
  if (is.null(result$lwr)) {
    names(fit) <- names
  } else {
    fit <- cbind(fit, result$lwr, result$upr)
    dimnames(fit) <- list(names, c("fit", "lwr", "upr"))
  }
  c(
    list(fit = fit),
    if (with_errors) list(se.fit = setNames(result$se.fit, names))
  )
}

# Applies what the `na.action` of the fit or of the new rows asks for.
finish_prediction <- function(fit, result, rows, constant, noise) {
  omitted <- if (isTRUE(rows$training)) fit$na.action
  for (name in names(result)) {
    result[[name]] <- take_rows(result[[name]], rows$shown)
    if (!is.null(omitted)) result[[name]] <- napredict(omitted, result[[name]])
    if (!is.null(constant) && name != "se.fit") {
      attr(result[[name]], "constant") <- constant
    }
  }
  if (length(result) == 1L) {
    return(result$fit)
  }
  c(result, list(df = noise$df, residual.scale = noise$sd))
}

noise_for_prediction <- function(fit, scale, df) {
  if (is.null(scale)) {
    return(fit_noise(fit))
  }
  if (!traits(fit)$classical && traits(fit)$is_ml) check_no_scale(scale)
  check_positive(scale)
  if (!identical(df, Inf)) check_positive(df)
  given_noise(scale, df)
}

apply_new_na_action <- function(rows, na_action) {
  if (is.null(rows$complete)) {
    return(rows)
  }
  marks <- data.frame(row = pad_rows(rows$complete, rows))
  kept <- with_context(match.fun(na_action)(marks), "`newdata` is incomplete")
  if (nrow(kept) < rows$count) rows$shown <- rows$complete
  rows
}
