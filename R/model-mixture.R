# The posterior over a prior's several strengths.

# For each lambda, the `misfit` sqrt(RSS + lambda |u|^2) at its posterior mean,
# and its log posterior probability up to a constant. Each has `df` degrees of
# freedom.
strength_scores <- function(spectrum, prior, moments) {
  lost <- lost_shares(spectrum, prior$lambda)
  misfit <- misfit_norms(spectrum, sqrt(lost))
  df <- moments$count - spectrum$free
  if (!is.null(prior$floor)) {
    pull <- sqrt(prior$lambda) * prior$floor
    misfit <- Mod(complex(real = misfit, imaginary = pull))
    df <- df + 1
  }
  volume <- colSums(log(lost)) / 2
  score <- log(prior$probability) + volume +
    misfit_score(misfit, df, prior$sigma)
  list(misfit = misfit, volume = volume, score = score, df = df)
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
  mixture <- list(
    lambda = prior$lambda[matters], weight = weight, df = found$df
  )
  if (!is.null(prior$sigma)) {
    return(c(mixture, list(ratio = 1, sd = prior$sigma)))
  }
  # Given lambda, E(sigma^2) = misfit^2 / (df - 2). A training fold may have too
  # few rows for that, but needs only its means.
  misfit <- pmax(found$misfit[matters], .Machine$double.xmin)
  overall <- euclidean(misfit * sqrt(weight))
  divisor <- max(found$df - 2, 1)
  c(mixture, list(ratio = (misfit / overall)^2, sd = overall / sqrt(divisor)))
}

# Leaving a row out also changes the weight of each lambda: the squared misfit
# falls by w r^2 / (1 - h), and the determinant by the factor 1 - h. The weights
# are summed as they come, relative to the largest so far.
mixture_loo_residuals <- function(fit, at) {
  prior <- fit$prior
  scores <- strength_scores(fit$spectrum, prior, fit$moments)
  root_weights <- sqrt(positive_weights(fit) %||% 1)
  df <- scores$df - 1
  top <- -Inf
  total <- sum <- 0
  for (i in seq_along(prior$lambda)) {
    found <- at(prior$lambda[i])
    misfit <- max(scores$misfit[i], .Machine$double.xmin)
    gone <- (root_weights * found$residuals / misfit)^2 / found$one_minus_h
    score <- log(prior$probability[i]) + scores$volume[i] -
      log(found$one_minus_h) / 2 +
      misfit_score(misfit * sqrt(pmax(1 - gone, 2^-52)), df, prior$sigma)
    # A lambda so small that the row has h = 1 leaves it out of account.
    lost <- is.na(score)
    score[lost] <- -.Machine$double.xmax
    higher <- pmax(top, score)
    fade <- exp(top - higher)
    weight <- exp(score - higher) * !lost
    total <- total * fade + weight
    sum <- sum * fade +
      replace(weight * found$residuals / found$one_minus_h, lost, 0)
    top <- higher
  }
  nan_to_na(sum / total)
}
