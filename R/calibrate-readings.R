# Each sample's `mean`, the `count` of its readings, their `scatter` (the root
# of their sum of squares) on `df` degrees of freedom, and the samples' `names`.
read_samples <- function(fit, response, replicates) {
  if (is.data.frame(response)) {
    response[] <- lapply(response, response_values, fit = fit)
    response <- as.matrix(response)
  }
  if (is.matrix(response) && ncol(response) == 1L) response <- response[, 1L]
  names <- if (is.matrix(response)) rownames(response) else names(response)
  samples <- if (is.matrix(response) || is.list(response)) {
    if (!isTRUE(replicates == 1)) {
      abort("`response` lists each reading, so leave `replicates` out.")
    }
    summarise_readings(fit, response)
  } else {
    mean <- response_values(fit, response)
    check_replicates(replicates, length(mean))
    list(mean = mean, count = replicates, scatter = 0, df = 0)
  }
  if (is_series(fit) && any(samples$count > 1 & samples$count < Inf)) {
    abort(
      "Readings in a series are correlated, so the noise of their mean ",
      "depends on their times. Give one reading for each sample."
    )
  }
  infinite <- which(is.infinite(samples$mean))
  if (length(infinite)) {
    abort("`response` is infinite in sample ", infinite[1L], ". Make it NA.")
  }
  samples$names <- if (length(names)) make.unique(paste(names))
  samples
}

check_replicates <- function(replicates, count) {
  if (!is.numeric(replicates) || !length(replicates) %in% c(1L, count) ||
    !isTRUE(all(replicates >= 1 & replicates == round(replicates)))) {
    abort(
      "`replicates` must be a whole number, at least 1, or one for each sample."
    )
  }
}

# A missing reading is left out, so that samples may differ in their count.
summarise_readings <- function(fit, response) {
  if (is.list(response)) {
    parts <- lapply(response, response_values, fit = fit)
    sizes <- lengths(parts)
    readings <- matrix(NA_real_, length(parts), max(sizes, 0L))
    readings[cbind(rep(seq_along(parts), sizes), sequence(sizes))] <-
      as.double(unlist(parts))
  } else {
    readings <- matrix(response_values(fit, c(response)), nrow(response))
  }
  count <- rowSums(!is.na(readings))
  mean <- rowMeans(readings, na.rm = TRUE)
  mean[count == 0] <- NA
  scatter <- sqrt(rowSums((readings - mean)^2, na.rm = TRUE))
  list(mean = mean, count = count, scatter = scatter, df = pmax(count - 1, 0))
}

# Each sample's mean `response`, the `reach` of its interval (the critical value
# times sigma), and its `weight` but for any factor that depends on x. One reach
# or weight may serve for all. For varying noise the reach is sigma alone: see
# with_local_reach().
new_readings <- function(fit, samples, band, level) {
  noise <- fit_noise(fit)
  reach <- noise$sd
  if (!has_varying_noise(fit)) reach <- reach * interval_reach(noise, level)
  constant <- traits(fit)$classical && is.null(band$weights_at)
  if (constant && is.finite(noise$df) && any(samples$df > 0)) {
    df <- noise$df + samples$df
    df[df == 0] <- NA
    squares <- residual_norm(fit)^2 + band$weights * samples$scatter^2
    reach <- qt((1 - level) / 2, df, lower.tail = FALSE) * sqrt(squares / df)
  }
  weight <- samples$count * band$weights
  list(response = samples$mean, reach = reach, weight = weight)
}
