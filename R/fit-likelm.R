#' Fit a Gaussian linear model by maximum likelihood
#'
#' Finds the coefficients and the amount of noise that make the data most
#' probable. It takes the formulas and arguments of [lm()].
#'
#' The model is \eqn{t_i = x_i^T w + \epsilon_i}. Here \eqn{t_i} is row i's
#' response, \eqn{x_i} holds its predictors, and \eqn{w} the coefficients. The
#' noise \eqn{\epsilon_i} is independent and Gaussian, with variance
#' \eqn{\sigma^2 / a_i}. The weight \eqn{a_i} is 1 unless you give `weights`.
#'
#' Stack the n rows \eqn{x_i} as the *model matrix* \eqn{X}, and put the weights
#' on the diagonal of a matrix \eqn{A}. The *likelihood*, which is the density
#' of the data, is then greatest at
#' \deqn{\hat w = (X^T A X)^{-1} X^T A t, \qquad \hat\sigma^2 = RSS / n.}
#' RSS is the *residual sum of squares*, \eqn{\sum a_i (t_i - x_i^T \hat w)^2}.
#' [likelm-notation] lists these symbols, and the terms of the other pages.
#'
#' @section Which variance:
#' There are two estimates of the noise variance. R's own functions, such as
#' [sigma()], [vcov()], [summary()] and [predict()], use RSS / (n - p), as they
#' do for `lm()`. The likelihood functions, such as [loglik_at()], use RSS / n.
#' Here p, the *rank*, counts the coefficients that are not `NA`, and n counts
#' the rows with a positive weight. [likelm-variances] explains the difference.
#'
#' @section Accuracy and rank:
#' A computer stores numbers to about 16 digits, and results are within about
#' one digit of what those determine. A large fit takes a faster route if no
#' column is close to a combination of the others. That keeps 12 digits in the
#' RSS and standard errors. Each coefficient is then right to `1e-12` times its
#' size, or times its standard error if that is larger.
#'
#' A column is *aliased*, and its coefficient `NA`, only when earlier columns
#' explain it to within the rounding of the data itself. Write powers as
#' `poly(x, k, raw = TRUE)`: they are then built from `x` with about 32 digits,
#' whereas R has rounded `I(x^8)` before the fit sees it.
#'
#' When the same test finds that the columns explain the response, the fit is
#' *exact* and the likelihood has no maximum. There is a warning, sigma is 0
#' (`NA` with no residual degrees of freedom), and tests are `NA`.
#'
#' @section Text:
#' Text is a factor, unless it looks like numbers or dates that were read as
#' text, which is an error. That is when most of its labels are numbers or
#' dates, and either:
#'
#' * they are not a few repeated labels (at most 24, with at least three rows
#'   for every two labels); or
#' * a label shows why a reader left numbers as text: a comma, a per cent or
#'   currency sign, or a gap such as `"n/a"`.
#'
#' So repeated doses `"0.5"`, `"1"` and `"2"` are groups, but `"1,5"` is an
#' error. Convert the column, or write `factor(x)` to say that groups are meant.
#'
#' @section Where names are looked up:
#' A name is first a column of `data`. Otherwise it is looked up where the
#' formula was written, as by `lm()`. For `subset`, `weights` and `offset` there
#' are three more rules:
#'
#' * An argument that came through a function's `...` means what it meant where
#'   it was written.
#' * A name that is not found at the formula is looked up where `likelm()` was
#'   called.
#' * A name with one value at the formula, and another among the calling
#'   function's own variables, is an error. Rename one, or make it a column.
#'
#' Rows are paired by position. So time series that are not at the same times,
#' such as `y` and `stats::lag(x, -1)`, are an error: line them up with
#' [ts.intersect()].
#'
#' @section A fit is a value:
#' It holds copies of the constants and functions that its formula uses, so it
#' predicts the same after they change, and after [saveRDS()] and [readRDS()].
#' If a term changes in a way that copying cannot prevent, as through an
#' environment, prediction is refused.
#'
#' A saved fit holds only the rows and columns that the model used. Until it is
#' saved, a fit can also reach the place where its formula was written, so
#' [add1()] and [step()] find other columns as they do for an `lm`. A loaded fit
#' that was made inside a function cannot, and asks for `data`.
#'
#' Small data is copied into a fit. Large columns are shared with `data`, under
#' a checksum: if they are later changed in place, as data.table can, whatever
#' needs the rows again is refused. That includes the fitted values, if they
#' have not been read by then and `data` was not a data.table at the fit.
#'
#' @param formula A model formula, or the result of [likelm_moments()]. A data
#'   frame alone stands for its first column on all the others. A matrix
#'   response, as in `cbind(a, b) ~ x`, makes a fit for each column; see
#'   [one_fit()]. `y ~ x | id + year` absorbs factors of very many levels; see
#'   [group_effects()].
#' @param data A data frame, list or environment, or an object that
#'   [as.data.frame()] converts. Dates, times and time differences count as
#'   numbers. So do labelled numbers, and the codes that an SPSS file declares
#'   missing count as `NA`.
#' @param subset Which rows to use, evaluated in `data`: a condition, or the
#'   rows' numbers or names.
#' @param weights Precisions, evaluated in `data`: row i has noise variance
#'   `sigma^2 / weights[i]`. A row of weight 0 has no effect on the fit.
#' @param na.action What to do with incomplete rows, as in [lm()].
#' @param offset A known part of the mean, evaluated in `data`.
#' @param contrasts A named list of contrasts, as in [lm()].
#' @param sigma The noise SD, if it is known. Intervals and tests then use the
#'   normal distribution, and [summary()] adds a chi-square test of fit.
#' @param method `"qr"` fits the model; the name is `lm()`'s, and chooses no
#'   algorithm. `"model.frame"` gives the model frame instead.
#' @param model,qr Whether a fit that is an `lm` has the fields `model` and
#'   `qr`. They cost nothing until they are read.
#' @param x,y Whether the fit has the model matrix as `x`, and the response as
#'   `y`.
#' @param singular.ok If `FALSE`, an aliased column is an error.
#' @param noise A one-sided formula for noise that varies or is correlated, such
#'   as `~ log(x)`, `~ g` or `~ ar(time)`. See [likelm-noise].
#' @param vcov Robust standard errors: `"HC0"` to `"HC3"`, or clusters as `~ g`
#'   or `~ g + h`. See [likelm-noise]. Give at most one of `sigma`, `noise` and
#'   `vcov`.
#' @param by A one-sided formula, such as `~ g` or `~ g + h`, for a separate fit
#'   to each group of rows; see [one_fit()].
#' @return For one fit with no absorbed factors, an object of class `likelm`.
#'   It is also an `lm` if `lm()` could have
#'   made it: from a formula and its rows, with no `sigma`, `noise` or `vcov`.
#'   Tools written for `lm` then take it as it is ([likelm-integrations]).
#'
#'   Like an `lm`, it has `coefficients`, `residuals`, `fitted.values`, `rank`,
#'   `df.residual`, `weights`, `assign`, `contrasts`, `na.action`, `call` and
#'   `terms`, and if it is one, the fields that [as_lm()] lists. Other fields
#'   are private.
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
                   singular.ok = TRUE, # nolint: object_name_linter.
                   noise = NULL, vcov = NULL, by = NULL) {
  call <- match.call()
  others <- if (!all(is.null(sigma), is.null(noise), is.null(vcov))) {
    read_noise_arguments(sigma, noise, vcov)
  }
  fields <- c("model", "qr")
  if (any(match(names(call), lm_arguments, 0L))) {
    method <- check_choice(method, c("qr", "model.frame"))
    for (name in lm_arguments[-1L]) check_flag(get(name), name)
    fields <- lm_arguments[c(FALSE, model, x, y, qr, FALSE)]
  }
  model <- read_model(
    environment(), parent.frame(), call, others$read,
    many = TRUE, by = by, straight = method == "qr"
  )
  if (any(method == "model.frame", x, y)) check_keeps_rows(model)
  if (method == "model.frame") {
    return(cpp_copy(shared_model_frame(unfitted(model))))
  }
  fit <- if (is.null(model$groups) && !has_responses(model)) {
    new_likelm(fit_model(model), call, sigma, fields, others$spec, others$vcov)
  } else {
    new_grouped(model, call, sigma, fields, others$spec, others$vcov)
  }
  if (!singular.ok) check_not_singular(fit)
  fit
}

# As new_likelm(), for a model with groups or responses, not yet fitted.
new_grouped <- function(model, call, sigma, fields, noise, vcov) {
  given <- list(sigma = sigma, noise = noise, vcov = vcov)
  given <- names(Filter(length, given))
  if (is.null(model$groups)) {
    return(new_many(model, call, given, fields))
  }
  given <- c(given, intersect(fields, c("x", "y")))
  way <- if (is_absorbed(model)) "absorbed factors" else "`by`"
  if (has_responses(model)) abort_combined(way, "a matrix response")
  if (is_by_group(model)) {
    return(new_many(model, call, given))
  }
  refused <- setdiff(given, c("sigma", "vcov"))
  if (length(refused)) abort_combined(way, enumerate(refused))
  model <- with_constant_noise(fit_absorbed(model), sigma, vcov)
  new_fit(model, call, "likelm_absorbed", rank = model$rank)
}

lm_arguments <- c("method", "model", "x", "y", "qr", "singular.ok")

# The `spec` of `noise`, or the `vcov`, and a function to `read` its variables.
read_noise_arguments <- function(sigma, noise, vcov) {
  if (!is.null(sigma)) check_positive(sigma)
  noise <- read_noise(noise)
  vcov <- read_vcov(vcov)
  if (is.null(sigma) + is.null(noise) + is.null(vcov) < 2L) abort_two_noises()
  read <- if (!is.null(noise)) {
    function(data) evaluate_noise(noise, data)
  } else if (!is.null(vcov)) {
    function(data) list(columns = cluster_columns(vcov, data))
  }
  list(spec = noise, vcov = vcov, read = read)
}

check_not_singular <- function(fit) {
  coef <- fit$coefficients
  if (is.matrix(coef)) {
    coef <- if (inherits(fit, "likelm_groups")) colSums(coef) else rowSums(coef)
  }
  if (anyNA(coef)) {
    abort(
      "`singular.ok` is FALSE, and earlier columns explain ",
      enumerate(names(coef)[is.na(coef)]), "."
    )
  }
}

# `model` is fitted by least squares. `fields` are those of an lm to offer.
new_likelm <- function(model, call, sigma = NULL, fields = c("qr", "model"),
                       noise = NULL, vcov = NULL) {
  is_lm <- has_rows(model) && !is.null(model$terms) &&
    is.null(c(sigma, noise, vcov))
  fields <- offered_fields(model, fields, is_lm)
  model <- if (is.null(noise)) {
    with_constant_noise(model, sigma, vcov)
  } else {
    fit_varying(model, noise)
  }
  fit <- new_fit(model, call, NULL, rank = model$rank)
  with_fields(fit, fields, is_lm, "likelm")
}

with_constant_noise <- function(model, sigma, vcov) {
  model <- as_kind(model, "ml_model", sigma = sigma)
  if (is_exact(model)) warn(exact_fit_note(model), class = "likelm_exact_fit")
  if (is.null(vcov)) {
    return(model)
  }
  as_robust(model, vcov, model$others$columns, fresh = TRUE)
}

offered_fields <- function(model, fields, is_lm) {
  if (!is_lm) {
    return(intersect(fields, c("x", "y")))
  }
  c(fields, "effects", "xlevels", if (has_offset(model)) "offset")
}

# The `fields` are made when they are read (compat-lm.R).
with_fields <- function(fit, fields, is_lm, class) {
  fit[fields] <- list(NULL)
  if (is_lm) {
    places <- if (is.null(fit[["weights"]])) lm_places else weighted_lm_places
    fit <- fit[match(places, names(fit), 0L)]
  }
  class(fit) <- c(class, if (is_lm) "lm")
  fit
}

# Every field that a plain fit may have, in lm()'s order, since scripts read
# them by position. lm() has another order when there are weights.
last_places <- c(
  "assign", "qr", "df.residual", "na.action", "offset", "contrasts", "xlevels",
  "call", "terms", "model", "x", "y", "definition", "process", "format"
)
lm_places <- c(
  "coefficients", "residuals", "effects", "rank", "fitted.values", last_places
)
weighted_lm_places <- c(
  "coefficients", "residuals", "fitted.values", "effects", "weights", "rank",
  last_places
)
