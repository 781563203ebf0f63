#' Fit a Gaussian linear model by maximum likelihood
#'
#' Fits \eqn{t_i = x_i^T w + \epsilon_i}, with independent noise
#' \eqn{\epsilon_i \sim N(0, \sigma^2 / a_i)} for weights \eqn{a_i}. The
#' likelihood is greatest at
#' \deqn{\hat w = (X^T A X)^{-1} X^T A t, \qquad \hat\sigma^2 = RSS / n.}
#' It takes the formulas and arguments of [lm()].
#'
#' @section Which variance:
#' R's generics ([sigma()], [vcov()], [summary()], [confint()], [predict()],
#' [anova()]) answer as for `lm()`, with RSS / (n - p) and exact t and F. The
#' likelihood functions, such as [loglik_at()], answer at the maximum, RSS / n.
#' Here p is the rank, and n counts the rows with a positive weight.
#'
#' @section Accuracy and rank:
#' Results are within about one digit of what the stored data determines. A
#' large, well-conditioned fit takes a faster route, which keeps 12 digits in
#' the RSS and standard errors, and coefficients within `1e-12` times the
#' larger of their size and their standard error.
#'
#' A column is *aliased*, and its coefficient `NA`, only when earlier columns
#' explain it to within the rounding of the data itself. Write powers as
#' `poly(x, k, raw = TRUE)`: they are then built from `x` in extended
#' precision, whereas R has rounded `I(x^8)` before the fit sees it.
#'
#' When the same test finds that the columns explain the response, the fit is
#' *exact* and the likelihood has no maximum. There is a warning, sigma is 0
#' (`NA` with no residual degrees of freedom), and tests are `NA`.
#'
#' @section A fit is a value:
#' It is plain R data, which [saveRDS()] keeps whole. It holds the constants
#' and functions that its formula uses, but not the environment that they came
#' from. Small data is copied into it. Large columns are shared with `data`,
#' under a checksum: if they are later changed in place, as data.table can,
#' whatever needs the rows again is refused.
#'
#' @param formula A model formula with one response, or the result of
#'   [likelm_moments()].
#' @param data A data frame, list or environment. Variables that are not in it
#'   come from the formula's environment. Dates, times and time differences
#'   count as numbers. Text is a factor, unless it looks like numbers or dates
#'   that were read as text, which is an error; `factor(x)` says that a factor
#'   is meant. Labelled numbers count as numbers, and the codes that an SPSS
#'   file declares missing as `NA`.
#' @param subset Which rows to use, evaluated in `data`: a condition, or the
#'   rows' numbers or names.
#' @param weights Precisions, evaluated in `data`: row i has noise variance
#'   `sigma^2 / weights[i]`. A row of weight 0 has no effect on the fit.
#' @param na.action What to do with incomplete rows, as in [lm()].
#' @param offset A known part of the mean, evaluated in `data`.
#' @param contrasts A named list of contrasts, as in [lm()].
#' @param sigma The noise SD, if it is known. Intervals and tests then use the
#'   normal distribution, and [summary()] adds a chi-square test of fit.
#' @return An object of class `likelm`. Like an `lm`, it has `coefficients`,
#'   `residuals`, `fitted.values`, `rank`, `df.residual`, `weights`, `assign`,
#'   `contrasts`, `na.action`, `call` and `terms`. Other fields are private.
#' @seealso [likelm-methods], [summary.likelm()], [predict.likelm()],
#'   [plot.likelm()], [loglik_at()]
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' fit
#' predict(fit, data.frame(year = 2012), interval = "prediction")
#'
#' # Raw powers of the year, all nine columns kept
#' logLik(likelm(time ~ poly(year, 8, raw = TRUE), olympic100m))
#' @export
likelm <- function(formula, data, subset, weights,
                   na.action, # nolint: object_name_linter.
                   offset, contrasts = NULL, sigma = NULL, method = "qr",
                   model = TRUE, x = FALSE, y = FALSE, qr = TRUE,
                   singular.ok = TRUE) { # nolint: object_name_linter.
  if (!is.null(sigma)) check_positive(sigma)
  if (!missing(method)) method <- check_choice(method, c("qr", "model.frame"))
  call <- match.call()
  flags <- c("model", "x", "y", "qr", "singular.ok")
  for (name in flags[match(names(call), flags, 0L)]) check_flag(get(name), name)
  fields <- flags[c(model, x, y, qr, FALSE)]
  model <- read_model(environment(), parent.frame(), call)
  if (method == "model.frame" || x || y) check_keeps_rows(model)
  if (method == "model.frame") {
    return(cpp_copy(shared_model_frame(unfitted(model))))
  }
  model <- fit_model(model)
  if (!singular.ok && any(is_aliased(model))) {
    abort(
      "`singular.ok` is FALSE, and earlier columns explain ",
      enumerate(aliased_names(model)), "."
    )
  }
  new_likelm(model, call, sigma, fields)
}

new_likelm <- function(model, call, sigma = NULL, fields = c("qr", "model")) {
  is_lm <- has_rows(model) && !is.null(model$terms) && is.null(sigma)
  if (is_lm) {
    fields <- c(fields, "effects", "xlevels", if (has_offset(model)) "offset")
  } else {
    fields <- intersect(fields, c("x", "y"))
  }
  model <- as_kind(model, "ml_model", sigma = sigma)
  if (is_exact(model)) warn(exact_fit_note(model), class = "likelm_exact_fit")
  fit <- new_fit(model, call, NULL, rank = model$rank)
  # These are made when they are read (compat-lm.R).
  fit[fields] <- list(NULL)
  class(fit) <- c("likelm", if (is_lm) "lm")
  fit
}
