# A `varying_model` has noise that varies from row to row, or is correlated. Its
# `solution` is the ML one, and the one that it started from is `least_squares`.
# Its sigma is the geometric mean of the rows' SDs at weight 1, and a row's
# variance is sigma^2 over its *precision*.
# nolint start: object_name_linter.

#' @export
estimate.varying_model <- function(model) {
  fit <- unclass(model)
  start <- fit$least_squares <- fit$solution
  varying <- fit$varying
  count <- fit$moments$count
  step <- cbind(varying$ml$step)
  coef <- shift_map(start$precise$coef, least_squares_coef_root(start), step)
  sds <- vapply(varying[c("reml", "ml")], typical_sd, 0, varying)
  fit$solution <- list(
    coef = drop(coef$hi), aliased = start$aliased, precise = list(coef = coef),
    mean_map = shift_map(start$mean_map, least_squares_root(start)$root, step),
    residual_norm = sds[[2L]] * sqrt(count), centred = start$centred
  )
  fit$rank <- sum(!start$aliased)
  fit$df.residual <- as_count(count - fit$rank)
  fit$noise <- new_noise(fit)
  # The `log_weight` is the one that makes gaussian_loglik() give the maximum.
  fit$noise[c("sd", "ml_sd", "parameters", "log_weight")] <- list(
    sds[[1L]], sds[[2L]], length(varying$ml$theta),
    fit$noise$log_weight + 2 * varying$ml$value +
      count * (1 + 2 * log(sds[[2L]]))
  )
  `class<-`(fit, class(model))
}

#' @export
traits.varying_model <- function(model) {
  list(
    name = "noise", is_ml = TRUE, classical = FALSE, likelihood = TRUE,
    evidence = FALSE
  )
}

#' @export
coef_root.varying_model <- function(model) adjusted_coef_root(model)

#' @export
row_root.varying_model <- function(model) adjusted_row_root(model)

#' @export
draw_deviates.varying_model <- function(model, n) normal_deviates(model$rank, n)

#' @export
loo_residuals.varying_model <- function(model) {
  loo_residuals(classical_model(model))
}

# With its precisions taken as known weights.
#' @export
classical_model.varying_model <- function(model) {
  if (is_series(model)) {
    abort(
      "The rows of a series are not independent, so leaving some out does not ",
      "show their influence, nor how well it forecasts. See the whitened ",
      "residuals, or forecast later rows with `predict(conditional = TRUE)`."
    )
  }
  fit <- unclass(model)
  frame <- training_frame(model)
  fit$weights <- noise_weights(model)
  frame$weights <- replace(numeric(frame$height), used_rows(frame), fit$weights)
  frame$labels <- NULL
  fit[c("frame", "varying", "least_squares")] <- list(frame, NULL, NULL)
  as_kind(fit_model(fit), "ml_model")
}

# nolint start: object_length_linter.
#' @export
effect_covariance.varying_model <- function(model) {
  varying <- model$varying
  start <- model$least_squares
  root <- sequential <- noise_estimates(model)$root
  if (is.null(model$at_ml) && model$rank > 0L) {
    root <- root %*% t(chol(diag(1, model$rank) + varying$inflation))
  }
  list(
    effects = start$effects[!start$aliased] + varying$ml$step, root = root,
    sequential = sequential
  )
}
# nolint end
# nolint end

has_varying_noise <- function(fit) !is.null(fit$varying)

is_series <- function(fit) isTRUE(fit$varying$order > 0L)

# By ML or by REML, as at_variance() has chosen.
noise_estimates <- function(fit) {
  fit$varying[[if (is.null(fit$at_ml)) "reml" else "ml"]]
}

# The parts of theta: `gamma`, `kappa` and `phi`.
theta_parts <- function(theta, varying) {
  scales <- length(theta) - varying$order
  linear <- scales - !is.null(varying$x)
  list(
    gamma = theta[seq_len(linear)], kappa = if (scales > linear) theta[scales],
    phi = theta[-seq_len(scales)]
  )
}

typical_sd <- function(estimates, varying) {
  theta <- theta_parts(estimates$theta, varying)
  sd_model <- as_model(varying$sd_fit)
  means <- constant_theta(sd_model) * sd_scale(sd_model)^2 / row_count(sd_model)
  ratio <- if (!is.null(theta$kappa)) {
    (exp(theta$kappa) / varying$unit * varying$x)^2
  }
  exp(sum(means * theta$gamma) + mean(log1p(ratio %||% 0)) / 2)
}

# For each row of `newdata`, or each training row of positive weight: `sd`, its
# SD at weight 1, and if asked the `slopes` of log(sd) in theta.
row_noise <- function(fit, newdata = NULL, slopes = FALSE) {
  varying <- fit$varying
  theta <- theta_parts(noise_estimates(fit)$theta, varying)
  sd_model <- as_model(varying$sd_fit)
  rows <- rows_for(sd_model, newdata)
  columns <- sd_columns(sd_model)
  log_sd <- row_values(sd_model, rows, map_product(columns, theta$gamma))[, 1L]
  if (any(is_aliased(sd_model))) {
    log_sd[is.na(predict_rows(sd_model, rows, warn = FALSE)$mean)] <- NA
  }
  ratio <- NULL
  if (!is.null(theta$kappa)) {
    x <- special_values(varying, "proportional", newdata, rows$count) %||%
      varying$x
    ratio <- (exp(theta$kappa) / varying$unit * as.double(unclass(x)))^2
    log_sd <- log_sd + log1p(ratio) / 2
  }
  list(sd = exp(log_sd), slopes = if (slopes) {
    cbind(
      row_values(sd_model, rows, columns),
      if (length(ratio)) ratio / (1 + ratio),
      matrix(0, rows$count, varying$order)
    )
  })
}

# The variable of proportional() or ar() that has this `role`, in new rows.
special_values <- function(varying, role, newdata, count) {
  at <- match(role, varying$roles)
  if (!is.null(newdata) && !is.na(at)) {
    newdata <- as_data(newdata, "newdata")
    as_stored(follow_recipe(varying$recipe, at, newdata, count)[[1L]])
  }
}

# Row i's noise has variance sigma^2 over this: its weight, times its factor.
row_precisions <- function(fit, rows, newdata = NULL, weights = NULL) {
  weights <- row_weights(fit, rows, newdata, weights)
  if (has_varying_noise(fit)) weights * noise_factors(fit, newdata) else weights
}

# How many times more precise than the typical row the noise makes each row.
noise_factors <- function(fit, newdata = NULL) {
  if (!has_varying_noise(fit)) {
    return(1)
  }
  factors <- (fit$noise$sd / row_noise(fit, newdata)$sd)^2
  if (is.null(newdata) && !is.null(fit$frame$positive)) {
    factors <- replace(
      numeric(length(fit$weights)), fit$frame$positive, factors
    )
  }
  factors
}

# Those of the rows in use, at the maximum; NULL if they are all 1.
noise_weights <- function(fit) {
  if (!has_varying_noise(fit)) {
    return(fit$weights)
  }
  row_precisions(at_variance(fit, "ml"), NULL)
}

# Its `noise` formula, in words; NULL if it has none.
varying_label <- function(fit) {
  if (has_varying_noise(fit)) {
    terms <- setdiff(fit$varying$parameters$terms, "(Intercept)")
    paste("noise ~", paste(sort(terms), collapse = " + "))
  }
}
