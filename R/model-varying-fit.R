# Fits noise that varies or is correlated (src/core/noise/problem.h). The result
# is the `varying` field of a model:
#
#   sd_fit       the linear terms of log(sigma), as a fit of their own to the
#                rows of positive weight. It reads them from new rows
#   recipe       for the variables of proportional() and ar()
#   x, unit      that of proportional() in those rows, and its root mean square
#   time, by     that of ar(), and each row's place among the `series_names`
#   series       see data-series.R; `order` is that of ar(), or 0
#   parameters   their `names` and `terms`; they are `shift` + `scale` theta
#   ml, reml     `theta`, the mean's `step` from least squares, the `root` of
#                its covariance, and the criterion's `value`
#   covariance, slopes, inflation   see src/core/noise/maximize.h
#
# Theta is along orthonormal columns, so no unit or origin matters to it.

# The variables of a noise formula, for read_model().
evaluate_noise <- function(noise, data) {
  request <- list(formula = noise$formula, data = data, na_action = na.fail)
  linear <- evaluate_request(request)
  calls <- setNames(noise$calls, variable_labels(noise$calls))
  scopes <- rep(list(environment(noise$formula)), length(calls))
  special <- evaluate_variables(calls, linear$data, scopes, eval)
  special$data <- linear$data
  list(
    request = request, linear = linear, special = special,
    columns = c(linear$values[-1L], special$values)
  )
}

# `model` is the least-squares fit, with the `others` that evaluate_noise()
# gave.
fit_varying <- function(model, noise) {
  if (model$solution$residual_norm == 0) {
    abort("The fit is exact, so it has no noise for `noise` to describe.")
  }
  origin <- data_rows(model$frame)
  used <- take_rows(used_rows(origin), model$frame$positive)
  rows <- list(used = if (!identical(used, seq_len(origin$height))) used)
  rows$height <- origin$height
  typical <- model$solution$residual_norm / sqrt(model$moments$count)
  residuals <- take_rows(unname(model$residuals), model$frame$positive)
  weights <- take_rows(frame_weights(model$frame), model$frame$positive)
  standard <- residuals * sqrt(weights %||% 1) / typical

  varying <- read_specials(model$others$special, noise, rows)
  varying$sd_fit <- fit_log_sizes(model$others, rows, standard, typical)
  varying$parameters <- describe_parameters(varying, noise$labels)
  model$varying <- varying
  found <- search_noise(model, residuals, standard, typical)
  model$varying <- c(varying, found)
  model <- as_kind(model, "varying_model")
  with_moved_residuals(model, found$ml$step)
}

read_specials <- function(found, noise, rows) {
  roles <- names(noise$calls)
  values <- Map(function(x, role, label) {
    if (role == "by") {
      return(as.vector(take_rows(as_stored(x), rows$used)))
    }
    x <- take_rows(as_numbers(x, label), rows$used)
    if (!all(is.finite(range(unclass(x))))) {
      abort("`", label, "` is infinite in some row. Drop that row.")
    }
    as.double(unclass(x))
  }, setNames(found$values, roles), roles, names(found$values))
  varying <- list(order = noise$order, roles = roles)
  if (length(values)) {
    varying$recipe <- new_recipe(found, rows, whole = TRUE)
    varying$recipe$symbols <- NULL
  }
  if (!is.null(values$proportional)) {
    varying$x <- values$proportional + 0
    varying$unit <- euclidean(varying$x) / sqrt(length(varying$x))
    if (is_constant(abs(varying$x))) {
      abort(
        "`", noise$labels[["proportional"]], "` needs values of several sizes."
      )
    }
  }
  if (noise$order > 0L) {
    names <- unique(values$by)
    varying$time <- values$time + 0
    varying$by <- if (length(names)) match(values$by, names)
    varying$series_names <- names
    varying$series <- new_series(
      varying$time, varying$by, noise$order, noise$labels[["ar"]],
      take_rows(as_stored(found$values[[match("time", roles)]]), 0L)
    )
  }
  varying
}

# The logarithms of the residuals' sizes on the linear terms, which is a first
# guess at log(sigma). That of a standard normal averages -0.635.
fit_log_sizes <- function(others, rows, standard, typical) {
  found <- others$linear
  sizes <- if (length(found$values) > 1L) {
    log(standard^2 + 1e-4) / 2 + 0.6
  } else {
    0
  }
  found$values[[1L]] <- numeric(rows$height)
  found$values[[1L]][rows$used %||% TRUE] <- sizes + log(typical)
  found$subset <- rows$used
  model <- whole_model(others$request, found)
  model$frame$names <- FALSE
  model <- fit_model(model)
  model$residuals <- model$fitted.values <- model$data <- NULL
  new_fit(as_kind(model, "ml_model"), quote(likelm()), "likelm")
}

describe_parameters <- function(varying, labels) {
  model <- as_model(varying$sd_fit)
  kept <- !model$solution$aliased
  if (!any(kept)) abort("The terms of `noise` are 0 in every row.")
  names <- model$design$names[kept]
  terms <- c("(Intercept)", term_labels(model))[model$assign[kept] + 1L]
  if (!is.null(varying$x)) {
    names <- c("log(a)", names[-1L], "log(b)")
    terms <- c(terms, labels[["proportional"]])
  }
  names <- c(names, sprintf("ar%d", seq_len(varying$order)))
  terms <- c(terms, rep(unname(labels["ar"]), varying$order))
  linear <- seq_len(sum(kept))
  scale <- diag(1, length(names))
  scale[linear, linear] <- coef_root(model)$hi[kept, ] * sd_scale(model)
  shift <- numeric(length(names))
  if (!is.null(varying$x)) {
    # The log of b is log(a) + kappa - log(unit).
    scale[sum(kept) + 1L, linear] <- scale[1L, linear]
    shift[sum(kept) + 1L] <- -log(varying$unit)
  }
  list(names = names, terms = terms, scale = scale, shift = shift)
}

with_moved_residuals <- function(model, step) {
  basis <- least_squares_root(model$least_squares)$root
  rows <- training_rows(model$frame)
  moved <- map_rows(model, rows, list(map_product(basis, step)), FALSE)[[1L]]
  model$residuals <- model$residuals - moved
  model$fitted.values <- model$fitted.values + moved
  model
}
