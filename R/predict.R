#' Predict from a fit
#'
#' The mean at a row \eqn{x} is \eqn{x^T \hat w}, with standard error
#' \eqn{s \sqrt{x^T (X^T A X)^{-1} x}}. A prediction interval also covers a new
#' row's noise, of variance \eqn{s^2 / a} at weight \eqn{a}. Intervals are exact:
#' they use \eqn{s^2 = RSS / (n - p)} and Student's t, or a known sigma and the
#' normal distribution.
#'
#' There is one answer for each row of `newdata`, and it depends on that row
#' alone. Whatever a term took from the training rows as a whole (knots, a mean,
#' factor levels, units) is as it was at the fit. A term for which that is
#' impossible, such as `rank(x)`, is an error. A row is `NA` if it has a missing
#' value, or, with a warning, if its mean depends on an aliased coefficient.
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
#' @param ... Not used.
#' @return As for [predict.lm()]: a vector; with an interval, a matrix with
#'   columns `fit`, `lwr` and `upr`; with `se.fit`, a list of that, `se.fit`,
#'   `df` and `residual.scale`.
#' @seealso [predictive_variance()]
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' predict(fit, olympic100m_later, interval = "prediction")
#' @export
# nolint start: object_name_linter.
predict.likelm <- function(object, newdata = NULL, se.fit = FALSE, scale = NULL,
                           df = Inf,
                           interval = c("none", "confidence", "prediction"),
                           level = 0.95, type = c("response", "terms"),
                           terms = NULL, na.action = na.pass, pred.var = NULL,
                           weights = NULL, ...) {
  # nolint end
  check_dots_empty(...)
  check_flag(se.fit)
  check_level(level)
  interval <- check_choice(interval, c("none", "confidence", "prediction"))
  type <- check_choice(type, c("response", "terms"))
  noise <- noise_for_prediction(object, scale, df)
  spread <- se.fit || interval != "none"
  pad <- function(x) if (is.null(newdata)) napredict(object$na.action, x) else x
  if (type == "response" && !spread && is.null(newdata) && at_solution(object)) {
    return(fitted(object))
  }

  rows <- apply_new_na_action(rows_for(object, newdata), na.action)
  found <- if (type == "terms") {
    predict_terms(object, rows, terms, spread)
  } else {
    predict_rows(object, rows, spread)
  }
  new_noise <- 0
  if (interval == "prediction") {
    if (!is.null(pred.var)) check_numbers(pred.var)
    new_noise <- pred.var / noise$sd^2
    if (is.null(pred.var)) new_noise <- 1 / row_weights(object, rows, newdata, weights)
  }
  result <- list(fit = found$mean)
  if (spread) result$se.fit <- noise$sd * sqrt(found$spread)
  if (interval != "none") {
    reach <- critical_value(level, noise$df) * noise$sd * sqrt(found$spread + new_noise)
    result$lwr <- found$mean - reach
    result$upr <- found$mean + reach
  }
  if (type == "response") result <- shape_response(result, rows$names, se.fit)
  result <- lapply(result, function(x) {
    pad(if (is.null(rows$shown)) x else take_rows(x, rows$shown))
  })
  if (type == "terms") attr(result$fit, "constant") <- found$constant
  if (length(result) == 1L) {
    return(result$fit)
  }
  c(result, list(df = noise$df, residual.scale = noise$sd))
}

shape_response <- function(result, names, se) {
  fit <- result$fit
  if (is.null(result$lwr)) {
    names(fit) <- names
  } else {
    fit <- cbind(fit, lwr = result$lwr, upr = result$upr)
    rownames(fit) <- names
  }
  if (se) list(fit = fit, se.fit = setNames(result$se.fit, names)) else list(fit = fit)
}

at_solution <- function(fit) all(coef_steps(fit) == 0)

noise_for_prediction <- function(fit, scale, df) {
  if (is.null(scale)) {
    return(noise_model(fit))
  }
  check_positive(scale)
  if (!identical(df, Inf)) check_positive(df)
  list(sd = scale, df = df)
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

critical_value <- function(level, df) {
  if (df > 0) qt((1 - level) / 2, df, lower.tail = FALSE) else NA_real_
}

#' The variance of a prediction, part by part
#'
#' A new observation at \eqn{x} with weight \eqn{a} differs from the fitted mean
#' for two independent reasons: the coefficients are uncertain, and it has noise
#' of its own.
#' \deqn{\mathrm{total} = x^T \mathrm{cov}(\hat w) x + \sigma^2 / a}
#' The first part is computed as \eqn{\sigma^2 \|R^{-T} x\|^2} from a centred
#' triangular factor, so it keeps its digits where `x %*% vcov(fit) %*% x` would
#' lose them all.
#'
#' @param fit A fit from [likelm()], [likelm_ridge()] or [likelm_bayes()].
#' @param variance Which estimate of \eqn{\sigma^2}: `"ml"` is RSS / n, and
#'   `"unbiased"` is RSS / (n - p).
#' @inheritParams predict.likelm
#' @return A data frame with a row for each row of `newdata`, and columns `mean`,
#'   `parameter` (the variance of that mean), `noise` and `total`.
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' predictive_variance(fit, data.frame(year = c(1950, 2012, 2100)))
#' @export
predictive_variance <- function(fit, newdata = NULL,
                                variance = c("ml", "unbiased"),
                                weights = NULL) {
  check_fit(fit, model_classes)
  variance <- check_choice(variance, c("ml", "unbiased"))
  rows <- rows_for(fit, newdata)
  found <- predict_rows(fit, rows, spread = TRUE)
  sigma2 <- noise_model(fit, variance)$sd^2
  parameter <- sigma2 * found$spread
  noise <- rep_len(sigma2 / row_weights(fit, rows, newdata, weights), rows$count)
  parts <- list(
    mean = found$mean, parameter = parameter, noise = noise,
    total = parameter + noise
  )
  if (is.null(newdata)) {
    parts <- lapply(parts, function(x) napredict(fit$na.action, x))
    names <- names(fitted(fit))
    numbered <- is.null(names) || is.null(fit$frame$used) && is.null(fit$frame$names)
    names <- if (!numbered) make.unique(names)
  } else {
    names <- data_row_names(newdata)
  }
  as_data_frame(parts, names %||% .set_row_names(length(parts$mean)))
}

model_classes <- c("likelm", "likelm_ridge", "likelm_bayes")
