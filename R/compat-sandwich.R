# Methods for sandwich. Its estimators are bread %*% meat %*% bread / n, where
# the meat sums products of the rows' scores. Rows of weight 0 have no score, so
# that they change neither n nor any lag.
# nolint start: object_name_linter.

#' @exportS3Method sandwich::estfun
estfun.likelm <- function(x, ...) {
  x <- as_model(x)
  scores <- model_matrix(x) * (noise_residuals(x) * sqrt(x$weights %||% 1))
  attr(scores, "assign") <- attr(scores, "contrasts") <- NULL
  aliased <- is_aliased(x)
  by_row(x, if (any(aliased)) scores[, !aliased, drop = FALSE] else scores)
}

#' @exportS3Method sandwich::bread
bread.likelm <- function(x, ...) {
  x <- as_model(x)
  check_conditioned(x, "sandwich")
  names <- kept_names(x)
  covariance <- coef_covariance(x)$covariance
  structure(row_count(x) * covariance, dimnames = list(names, names))
}

# Callers such as emmeans pass arguments of their own in `...`.
#' @exportS3Method sandwich::vcovHC
vcovHC.likelm <- function(x, type = "HC3", omega = NULL, sandwich = TRUE, ...) {
  types <- c("HC3", "const", "HC", "HC0", "HC1", "HC2", "HC4", "HC4m", "HC5")
  type <- check_choice(type, types)
  if (type == "const" || !is.null(omega) || !isTRUE(sandwich)) {
    return(sandwich::vcovHC.default(x, type, omega, sandwich, ...))
  }
  robust_covariance(as_model(x), type)
}
# nolint end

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
