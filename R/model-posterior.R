# For each lambda, the `misfit` sqrt(RSS + lambda |u|^2) at its posterior mean,
# and its log posterior probability up to a constant.
strength_scores <- function(spectrum, prior, moments) {
  lost <- lost_shares(spectrum, prior$lambda)
  misfit <- misfit_norms(spectrum, sqrt(lost))
  fit <- misfit_score(misfit, moments$count - spectrum$free, prior$sigma)
  volume <- colSums(log(lost)) / 2
  score <- log(prior$probability) + volume + fit
  list(misfit = misfit, volume = volume, score = score)
}

misfit_score <- function(misfit, df, sigma) {
  if (!is.null(sigma)) {
    return(-(misfit / sigma)^2 / 2)
  }
  -df * log(pmax(misfit, .Machine$double.xmin))
}

posterior_mixture <- function(spectrum, prior, moments) {
  found <- strength_scores(spectrum, prior, moments)
  weight <- exp(found$score - max(found$score))
  matters <- weight > 0
  weight <- weight[matters] / sum(weight)
  mixture <- list(lambda = prior$lambda[matters], weight = weight)
  if (!is.null(prior$sigma)) {
    return(c(mixture, list(ratio = 1, sd = prior$sigma)))
  }
  # Given lambda, E(sigma^2) = misfit^2 / (df - 2). A training fold may have too
  # few rows for that, but needs only its means.
  misfit <- pmax(found$misfit[matters], .Machine$double.xmin)
  overall <- euclidean(misfit * sqrt(weight))
  divisor <- max(moments$count - spectrum$free - 2, 1)
  c(mixture, list(ratio = (misfit / overall)^2, sd = overall / sqrt(divisor)))
}

check_shows_noise <- function(spectrum, moments) {
  least <- spectrum$free + 3L
  if (moments$count < least) {
    abort(
      "The noise variance has no posterior mean with fewer than ", least,
      " rows. Give `sigma`."
    )
  }
  size <- euclidean(c(spectrum$residual_norm, spectrum$effects))
  if (size == 0) {
    abort("The response does not vary, so it shows no noise. Give `sigma`.")
  }
}

# The parameters whose priors are improper.
flat_parameters <- function(fit) {
  flat <- fit$prior$flat & !fit$solution$aliased
  c(fit$design$names[flat], if (is.null(fit$known_sigma)) "log(sigma^2)")
}

# The log determinant of the flat columns' root, with weights that add to 1.
flat_volume <- function(fit) {
  fit$spectrum$log_flat_volume - fit$spectrum$free * log(total_weight(fit)) / 2
}
