# Leave-one-out errors with no refit (src/core/model/deletion.h). Every vector
# here has a value for each row of positive weight.

# Each row's least-squares `residuals`, and its `slack` 1 - h. The slack keeps
# its digits however small, and is 0 if the other rows cannot predict the row.
row_deletions <- function(model) {
  rows <- engine_rows(counted_frame(model$frame))
  engine(cpp_deletions(model$design, rows, model$solution))
}

# The weighted mean squared `errors` of the fits on a `path`, which are NA where
# a row cannot be predicted. `by_row` adds the last one's deletions.
path_errors <- function(model, path, base = row_deletions(model),
                        by_row = FALSE) {
  rows <- engine_rows(counted_frame(model$frame))
  found <- engine(cpp_path_errors(model$design, rows, base, path, by_row))
  found$errors <- nan_to_na(found$errors)
  found
}

nan_to_na <- function(x) replace(x, is.nan(x), NA)

# How far the fit to the other rows misses each row.
loo_residuals <- function(fit) {
  model <- unshrunk(fit)
  base <- row_deletions(model)
  if (!is_shrunk(fit)) {
    lone <- base$one_minus_h == 0
    return(replace(base$residuals / base$one_minus_h, lone, NA))
  }
  at <- function(lambda) {
    path_errors(model, spectrum_path(fit$spectrum, lambda), base, by_row = TRUE)
  }
  if (length(fit$prior$lambda) > 1L) {
    return(mixture_loo_residuals(fit, at))
  }
  found <- at(fit$prior$lambda)
  nan_to_na(found$residuals / found$one_minus_h)
}

# Leaving a row out also changes the weight of each lambda: the squared misfit
# falls by w r^2 / slack, and the determinant by the factor slack. The weights
# are summed as they come, relative to the largest so far.
mixture_loo_residuals <- function(fit, at) {
  prior <- fit$prior
  scores <- strength_scores(fit$spectrum, prior, fit$moments)
  root_weights <- sqrt(counted_weights(fit) %||% 1)
  df <- fit$df.residual - 1
  top <- -Inf
  total <- sum <- 0
  for (i in seq_along(prior$lambda)) {
    found <- at(prior$lambda[i])
    misfit <- max(scores$misfit[i], .Machine$double.xmin)
    gone <- (root_weights * found$residuals / misfit)^2 / found$one_minus_h
    score <- log(prior$probability[i]) + scores$volume[i] -
      log(found$one_minus_h) / 2 +
      misfit_score(misfit * sqrt(pmax(1 - gone, 2^-52)), df, prior$sigma)
    # A lambda so small that the row has no slack leaves it out of account.
    lost <- is.na(score)
    score[lost] <- -.Machine$double.xmax
    higher <- pmax(top, score)
    fade <- exp(top - higher)
    weight <- exp(score - higher) * !lost
    total <- total * fade + weight
    missed <- found$residuals / found$one_minus_h
    sum <- sum * fade + replace(weight * missed, lost, 0)
    top <- higher
  }
  nan_to_na(sum / total)
}
