#' Test a fit against the scatter of its replicates
#'
#' Tests whether the model has the right shape, such as whether a line is
#' enough. A small p-value says that it has not.
#'
#' Rows with identical predictors are *replicates*. They share one mean, so
#' their scatter is noise that no curve could explain, called *pure error*. The
#' rest of the residual sum of squares is *lack of fit*. The test compares those
#' two sums of squares (SS). With n rows in m sets of replicates, and p
#' coefficients,
#' \deqn{F = \frac{SS_{lack} / (m - p)}{SS_{pure} / (n - m)}.}
#' This is the exact F test of the fit against one with a mean for each set, and
#' with the same weights and offset. A known sigma plays no part in it.
#'
#' The predictors are the variables themselves: `x`, for `poly(x, 2)`. They must
#' be equal to the last digit. Replicates must also be independent. Repeated
#' readings of one preparation leave out the noise of preparing it, and can make
#' a right model fail the test.
#'
#' With a `noise` formula, each row is weighted by one over its fitted variance,
#' so the test is approximate. If that formula gives each set its own SD, a set
#' that the curve misses is just taken to be noisy, which hides much of the lack
#' of fit. A fit with `ar()` or with robust errors is refused.
#'
#' @param fit A fit from [likelm()] that keeps its rows.
#' @return An `anova` table, with rows for lack of fit and pure error.
#' @seealso [inverse_predict()], [detection_limit()]
#' @examples
#' standards <- subset(DNase, Run == 1)
#' lack_of_fit(likelm(density ~ log(conc), standards))
#' lack_of_fit(likelm(density ~ poly(log(conc), 4), standards))
#' @export
lack_of_fit <- function(fit) {
  fit <- as_model_from(fit, "likelm")
  check_pure_error(fit)
  sets <- replicate_sets(fit)
  count <- max(sets)
  df <- c(count - fit$rank, length(sets) - count)
  check_replicate_df(df, count)
  norms <- split_residuals(fit, sets)
  if (norms[2L] == 0 || is_exact(fit)) {
    abort("The replicates agree exactly, so there is no pure error to test by.")
  }
  f <- (norms[1L] / norms[2L])^2 * df[2L] / df[1L]
  anova_table(
    list(
      Df = df, `Sum Sq` = norms^2, `Mean Sq` = norms^2 / df,
      `F value` = c(f, NA), `Pr(>F)` = c(f_tail(f, df[1L], df[2L]), NA)
    ),
    c("Lack of fit", "Pure error"), "Lack-of-fit test",
    if (has_varying_noise(fit)) {
      "Approximate: the fitted noise's precisions serve as weights."
    },
    paste("\nModel:", model_label(fit))
  )
}

check_pure_error <- function(fit) {
  if (!has_rows(fit)) {
    abort(
      "Finding replicates needs the rows, and a fit from moments or chunks ",
      "keeps none. Fit in memory."
    )
  }
  if (is_series(fit) || !is.null(robust_label(fit))) {
    abort(
      "Pure error needs independent replicates whose noise is modelled, which ",
      "a fit with ", if (is_series(fit)) "`ar()`" else "`vcov`", " does not ",
      "have. Use anova() against a fit with the predictors as one factor."
    )
  }
}

check_replicate_df <- function(df, count) {
  if (df[2L] == 0) {
    abort(
      "No two rows have the same predictors, so there is no pure error. Use ",
      "anova() against a more flexible fit."
    )
  }
  if (df[1L] <= 0) {
    abort(
      "The fit has a coefficient for each of its ", count_of(count, "set"),
      " of replicates, so no lack of fit is left to test."
    )
  }
}

# For each row of positive weight, the number of its set.
replicate_sets <- function(fit) {
  found <- plot_predictors(fit)
  names <- unlist(found$inputs[setdiff(names(found$inputs), found$offsets)])
  columns <- lapply(found$columns[names], take_rows, positive_rows(fit))
  sets <- first_alike(lapply(columns, as_stored), row_count(fit))
  match(sets, unique(sets))
}

# The weighted norms of the residuals' means in `sets`, and of what those leave.
split_residuals <- function(fit, sets) {
  residuals <- take_rows(unname(fit$residuals), positive_rows(fit))
  weights <- take_rows(noise_weights(fit), positive_rows(fit))
  weights <- weights %||% rep(1, length(sets))
  # Taken from each set's first, equal replicates leave exactly 0.
  first <- residuals[!duplicated(sets)]
  within <- residuals - first[sets]
  totals <- c(rowsum(weights, sets))
  means <- c(rowsum(weights / totals[sets] * within, sets))
  c(
    euclidean(sqrt(totals) * (first + means)),
    euclidean(sqrt(weights) * (within - means[sets]))
  )
}
