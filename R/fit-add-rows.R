#' Add rows to a fit
#'
#' Gives the fit to all the rows so far: those that `fit` has seen, and those of
#' `newdata`. A fit depends on its rows only through a few sums over them, such
#' as \eqn{X^T X} and \eqn{X^T t}, which are called its *moments*. So the new
#' rows' moments are added to the fit's, and the time that this takes does not
#' grow with the number of earlier rows. Only the first addition to a fit from
#' [likelm()] or [likelm_bayes()] reads that fit's own rows once more, to take
#' their moments to about 32 digits.
#'
#' For a Bayesian fit this is learning step by step: the posterior after the
#' earlier rows serves as the prior for the new ones. [log_evidence()] is that
#' of all the rows. A default prior, which takes its scale from the data, takes
#' it from all the rows.
#'
#' @section The basis stays:
#' A model's *basis* is the set of functions of the predictors that make its
#' columns. Some terms choose theirs by looking at the rows: `poly(x, 3)`,
#' `splines::ns(x, 3)`, `scale(x)` and `x - mean(x)` all do. They keep what they
#' chose from the first fit's rows, as they do in [predict()]. So each
#' coefficient keeps its meaning, but may differ from that of one fit to all the
#' rows at once, which would choose again. A row beyond the first breaks of
#' `cut(x, 3)` has no level, and counts as missing, with a warning.
#'
#' A new level of a factor gets its columns, with the levels in the order that
#' [likelm_chunks()] gives them. So a level that sorts first becomes the one
#' that the others are compared with. A Bayesian fit can take a new level if
#' `prior_mean` and `prior_cov` were each one number, or not given. The first
#' fit needs rows of at least two levels.
#'
#' @section What is refused:
#' * Ridge fits, and fits with `noise` or `vcov`, which need every row again.
#' * A fit with `subset`, which may or may not be meant for later rows. Take the
#'   subset of the data before fitting.
#' * A term in which a row's value depends on the other rows, such as `rank(x)`.
#' * Fits from [likelm_fit()] and [likelm_descent()], which have no formula.
#'
#' @param fit A fit from [likelm()], [likelm_bayes()], [likelm_chunks()] or
#'   `add_rows()`.
#' @param newdata A data frame with the response, the predictors, and the
#'   columns that the fit's `weights` and `offset` read. A row with a missing
#'   value is counted and dropped, or is an error if the fit has
#'   `na.action = na.fail`.
#' @param keep The most rows that the result holds on to, for its plots,
#'   residuals and cross-validation. Once there are more it holds only moments,
#'   as a fit from [likelm_chunks()] does. The estimates are the same either
#'   way. With `Inf` every row is held, and the time grows with their number.
#' @return A fit of class `likelm` or `likelm_bayes`, as `fit` is. It is not an
#'   `lm`, and [update()] needs to be given `data`.
#' @seealso [sample_coef()] for draws from the prior; [likelm_moments()]
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' add_rows(fit, olympic100m_later)
#'
#' # Learn a line one point at a time
#' points <- cars[c(20, 3, 48, 35), ]
#' fit <- likelm_bayes(
#'   dist ~ speed, points[1, ],
#'   prior_cov = c(400, 25), sigma = 15
#' )
#' for (i in 2:4) {
#'   fit <- add_rows(fit, points[i, ])
#'   plot(fit, "samples", xlim = c(0, 25), ylim = c(-20, 120))
#' }
#' log_evidence(fit)
#' @export
add_rows <- function(fit, newdata, keep = 1000) {
  fit <- as_single_model(fit)
  check_takes_rows(fit)
  newdata <- as_data(if (!missing(newdata)) newdata, "newdata")
  if (is.null(newdata)) abort("`newdata` is needed: give the rows to add.")
  if (!identical(keep, Inf)) check_count(keep, least = 0L)
  call <- fit_call(fit)
  model <- with_added_rows(fit, newdata, fit_na_action(fit, call), keep)
  call[[if (is.null(call$source)) "data" else "source"]] <- rows_so_far
  if (traits(fit)$evidence) {
    return(new_bayes(model, call, prior_settings(fit, coef_names(model))))
  }
  model <- as_kind(model, "ml_model", sigma = known_sd(fit))
  if (is_exact(model)) warn(exact_fit_note(model), class = "likelm_exact_fit")
  if (has_rows(model)) model <- with_own_fitted(model)
  new_fit(model, call, "likelm", rank = model$rank)
}

check_takes_rows <- function(fit) {
  needs_rows <- if (has_varying_noise(fit)) {
    "a fit with `noise`"
  } else if (inherits(fit, "robust_model")) {
    "a fit with `vcov`"
  } else if (inherits(fit, "ridge_model")) {
    "a fit from likelm_ridge()"
  }
  if (!is.null(needs_rows)) {
    abort(
      "Rows cannot be added to ", needs_rows, ", which needs the earlier rows ",
      "again. Fit all the rows at once."
    )
  }
  fit_terms(fit)
  if (!is.null(fit$call$subset)) {
    abort(
      "The fit has a `subset`, which may or may not be meant for later rows. ",
      "Take the subset of the data first, and fit that."
    )
  }
}

fit_na_action <- function(fit, call) {
  given <- with_context(
    eval(call$na.action, refit_scope(fit)), "Cannot evaluate `na.action`"
  )
  action <- as_na_action(given %||% getOption("na.action"))
  check_row_action(action)
  action
}
