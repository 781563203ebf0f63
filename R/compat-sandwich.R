# Methods for sandwich. Its estimators are bread %*% meat %*% bread / n, where
# the meat sums products of the rows' scores. Rows of weight 0 have no score, so
# that they change neither n nor any lag. car and multcomp pass `complete` to
# any covariance function.
# nolint start: object_name_linter.

#' @exportS3Method sandwich::estfun
estfun.likelm <- function(x, ...) {
  check_dots(..., .accept = "complete")
  x <- sandwich_model(x)
  scores <- model_matrix(x) * (noise_residuals(x) * sqrt(x$weights %||% 1))
  attr(scores, "assign") <- attr(scores, "contrasts") <- NULL
  aliased <- is_aliased(x)
  by_row(x, if (any(aliased)) scores[, !aliased, drop = FALSE] else scores)
}

#' @exportS3Method sandwich::bread
bread.likelm <- function(x, ...) {
  check_dots(..., .accept = "complete")
  x <- sandwich_model(x)
  check_conditioned(x, "sandwich")
  names <- kept_names(x)
  covariance <- coef_covariance(x)$covariance
  structure(row_count(x) * covariance, dimnames = list(names, names))
}

#' @exportS3Method sandwich::vcovHC
vcovHC.likelm <- function(x, type = "HC3", omega = NULL, sandwich = TRUE, ...) {
  check_dots(..., .accept = "complete")
  types <- c("HC3", "const", "HC", "HC0", "HC1", "HC2", "HC4", "HC4m", "HC5")
  type <- check_choice(type, types)
  if (type == "const" || !is.null(omega) || !isTRUE(sandwich)) {
    check_conditioned(sandwich_model(x), "sandwich")
    return(sandwich::vcovHC(positive_lm(x), type, omega, sandwich))
  }
  robust_covariance(sandwich_model(x), type)
}

# The default method would resample the data's first rows, whichever were used.
#' @exportS3Method sandwich::vcovBS
vcovBS.likelm <- function(x, ...) {
  method_taking("sandwich", "vcovBS", "lm", ...)(positive_lm(x), ...)
}
# nolint end

# A sandwich is made from least squares, so it replaces a fit's own `vcov`.
sandwich_model <- function(x) {
  fit <- as_model(x)
  if (has_varying_noise(fit)) {
    abort(
      "Robust errors are for least squares, and this fit models its `noise`. ",
      "Use its own errors, or fit with `vcov` in place of `noise`."
    )
  }
  classical_model(fit)
}

# An lm of the kept columns and the rows of positive weight. Those of weight 0
# pass for incomplete ones, so that sandwich takes them out of `cluster` too.
positive_lm <- function(x) {
  fit <- sandwich_model(x)
  check_keeps_rows(fit)
  linpack_fit(fit)
  rows <- lapply(take_rows, positive_rows(fit), X = list(
    x = model_matrix(fit)[, !is_aliased(fit), drop = FALSE],
    y = lm_response(fit), weights = fit$weights, offset = lm_offset(fit)
  ))
  model <- do.call(linpack, rows)
  model[names(rows)] <- rows
  places <- seq_len(length(fit$residuals) + length(fit$na.action))
  positive <- take_rows(setdiff(places, fit$na.action), positive_rows(fit))
  if (length(positive) < length(places)) {
    model$na.action <- structure(places[-positive], class = "omit")
  }
  model$terms <- if (is.null(fit$terms)) terms(y ~ 0) else terms_in_scope(fit)
  model$call <- fit_call(fit)
  if (!is.null(fit$data)) model$call$data <- fit$data
  structure(model, class = "lm", cluster = attr(x, "cluster"))
}

# The sum over rows of d d' / (1 - h)^power, where d is the row's pull on the
# coefficients. No bread multiplies a meat, so nothing cancels.
robust_covariance <- function(fit, type) {
  check_keeps_rows(fit)
  pull <- noise_residuals(fit) * sqrt(fit$weights %||% 1)
  if (type == "HC1") pull <- pull * sqrt(row_count(fit) / fit$df.residual)
  if (!type %in% c("HC", "HC0", "HC1")) {
    found <- deletions(fit)
    relative <- found$hat * row_count(fit) / fit$rank
    power <- switch(type,
      HC2 = 1,
      HC3 = 2,
      HC4 = pmin(relative, 4),
      HC4m = pmin(relative, 1) + pmin(relative, 1.5),
      HC5 = pmin(relative, max(4, 0.7 * max(relative))) / 2
    )
    pull <- pull / sqrt(found$one_minus_h^power)
    lone <- which(found$one_minus_h == 0)
    pull[lone] <- NaN
    if (length(lone)) {
      warn(
        type, " is undefined, since the leverage is 1 in row ",
        enumerate(names(fit$residuals)[lone] %||% lone, ""), ". Use HC0 or HC1."
      )
    }
  }
  crossprod(sensitivities(fit) * pull)
}
