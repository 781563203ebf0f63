# nolint start: object_name_linter.
#' @export
estimate.bayes_model <- function(model) {
  model <- with_posterior_mean(model)
  mixture <- model$solution$mixture
  model$df.residual <- as_count(model$moments$count - model$spectrum$free)
  model$noise <- new_noise(model, mixture$sd, mixture$df)
  model
}

#' @export
traits.bayes_model <- function(model) {
  list(
    name = "bayes", is_ml = FALSE, classical = FALSE, likelihood = FALSE,
    evidence = TRUE
  )
}

# Each draw takes a lambda, a noise variance given that, and then each axis.
#' @export
draw_deviates.bayes_model <- function(model, n) {
  posterior <- axis_posterior(model)
  weight <- posterior$weight
  picks <- sample.int(length(weight), n, replace = TRUE, prob = weight)
  sds <- sqrt(posterior$variances[, picks, drop = FALSE])
  df <- model$noise$df
  noise <- if (is.finite(df)) sqrt((df - 2) / rchisq(n, df)) else rep(1, n)
  sds <- sds * rep(noise, each = nrow(sds))
  draws <- posterior$far[, picks, drop = FALSE] + sds * rnorm(length(sds))
  if (nrow(draws)) draws <- forwardsolve(axis_root(model), draws)
  if (!is_wide(model)) {
    return(draws)
  }
  shares <- beyond_variance(model, FALSE) /
    max(beyond_variance(model), .Machine$double.xmin)
  count <- beyond_count(model)
  sds <- rep(sqrt(shares[picks]) * noise, each = count)
  rbind(draws, sds * normal_deviates(count, n))
}
# nolint end

check_shows_noise <- function(spectrum, count) {
  least <- spectrum$free + 3L
  if (count < least) {
    abort(
      "The noise variance has no useful posterior with fewer than ", least,
      " rows. Give `sigma`."
    )
  }
  size <- euclidean(c(spectrum$residual_norm, spectrum$effects))
  if (size == 0) {
    abort("The response does not vary, so it shows no noise. Give `sigma`.")
  }
}

model_evidence <- function(fit) {
  found <- strength_scores(fit$spectrum, fit$prior, fit$moments)
  df <- found$df
  constant <- if (is.null(fit$prior$sigma)) {
    lgamma(df / 2) - df / 2 * log(pi)
  } else {
    -df / 2 * log(2 * pi) - df * log(fit$prior$sigma)
  }
  top <- max(found$score)
  top + log(sum(exp(found$score - top))) + constant +
    fit$noise$log_weight / 2 - fit$spectrum$log_flat_volume
}

# The parameters whose priors are improper.
flat_parameters <- function(fit) {
  flat <- fit$prior$flat & !fit$solution$aliased
  flat_noise <- is.null(fit$prior$sigma) && is.null(fit$prior$floor)
  c(fit$design$names[flat], if (flat_noise) "log(sigma^2)")
}

# The log determinant of the flat columns' root, with weights that add to 1.
flat_volume <- function(fit) {
  fit$spectrum$log_flat_volume - fit$spectrum$free * log(total_weight(fit)) / 2
}
