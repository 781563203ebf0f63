#' Simulate new responses
#'
#' Makes new data as the model says that the real data was made. Each of the
#' fit's rows gets its mean plus fresh noise: \eqn{t_i = x_i^T w + \epsilon_i},
#' with independent \eqn{\epsilon_i \sim N(0, \sigma^2 / a_i)} for weights
#' \eqn{a_i}. With the defaults and the same seed, the draws are those that an
#' [lm()] fit gives.
#'
#' @param object A fit from [likelm()].
#' @param nsim How many sets of responses to draw.
#' @param seed `NULL` to go on from the random number generator's state. A
#'   number is given to [set.seed()], and the state is put back afterwards.
#' @inheritParams predictive_density
#' @param sigma The noise SD; by default the root of RSS / (n - p), as for
#'   `lm()`, or its known value.
#' @param ... Not used. An unknown argument is an error.
#' @return A data frame with a row for each fitted value, columns `sim_1`,
#'   `sim_2` and so on, and the `"seed"` attribute of [simulate()]. A row of
#'   weight 0 has no finite variance, and is `NA`.
#' @seealso [sampling_distribution()], which refits such responses.
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' head(simulate(fit, nsim = 3, seed = 1))
#' head(simulate(fit, coef = c(36, -0.013), sigma = 0.05))
#' @export
simulate.likelm <- function(object, nsim = 1, seed = NULL, coef = NULL,
                            sigma = NULL, variance = c("unbiased", "ml"), ...) {
  check_dots(...)
  variance <- check_variance(variance, c("unbiased", "ml"), sigma)
  object <- at_variance(as_model(object), variance)
  check_memory(nsim, length(object$residuals))
  sigma <- noise_sd(object, sigma, variance)
  mean <- training_means(object, coef)
  names <- names(mean)
  weights <- row_precisions(object, NULL)
  if (length(weights) > 1L) weights <- napredict(object$na.action, weights)
  sd <- row_sd(sigma, weights)
  # As for lm(), a row of weight 0 takes no draw, and an excluded row takes one.
  weightless <- which(weights == 0)
  if (length(weightless)) mean[weightless] <- NA
  sd[weightless] <- 0
  sd[is.na(sd)] <- 1
  with_seed(seed, {
    draws <- draw_responses(object, mean, rep_len(sd, length(mean)), nsim)
    names(draws) <- paste0("sim_", seq_len(nsim))
    as_data_frame(draws, names)
  })
}

# A list of `nsim` vectors, each with a place for each of fitted().
draw_responses <- function(fit, mean, sd, nsim) {
  if (!is_series(fit)) {
    return(engine(cpp_simulate(mean, sd, nsim)))
  }
  noise <- normal_deviates(length(fit$residuals), nsim)
  noise <- filter_rows(fit, noise, inverse = TRUE)$values
  draws <- unname(mean) + sd * napredict(fit$na.action, noise)
  lapply(seq_len(nsim), function(k) unname(draws[, k]))
}

# As fitted(), at any coefficients, and with names that do not repeat.
training_means <- function(fit, coef) {
  mean <- padded_fitted(fit)
  if (any(single_step(fit, coef) != 0)) {
    moved <- predict_rows(fit, rows_for(fit), coef = coef, warn = FALSE)$mean
    mean[] <- napredict(fit$na.action, moved)
  }
  if (has_repeated_rows(fit)) names(mean) <- make.unique(names(mean))
  mean
}

# The value of `draws`, with the "seed" attribute that can reproduce it.
with_seed <- function(seed, draws) {
  home <- globalenv()
  if (is.null(home$.Random.seed)) runif(1L)
  state <- home$.Random.seed
  if (is.null(seed)) {
    return(structure(draws, seed = state))
  }
  if (!is.numeric(seed) || length(seed) != 1L ||
    !isTRUE(abs(seed) <= .Machine$integer.max)) {
    abort("`seed` must be NULL or one number, as for set.seed().")
  }
  on.exit(home$.Random.seed <- state)
  set.seed(seed)
  structure(draws, seed = structure(seed, kind = as.list(RNGkind())))
}
