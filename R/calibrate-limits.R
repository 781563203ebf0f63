#' Decision and detection limits of a calibration
#'
#' How little can a calibrated instrument tell from nothing? A *blank* is a
#' sample with \eqn{x = 0}. This gives three numbers, by the method of Hubaux
#' and Vos.
#'
#' * The *critical response* \eqn{t_c} is the reading that a blank exceeds with
#'   probability `alpha`. Above it, we declare that something is there.
#' * The *decision limit* \eqn{x_c} is that reading turned into an amount.
#' * The *detection limit* \eqn{x_d} is the least amount that we would seldom
#'   miss: it reads below \eqn{t_c} with a probability of about `beta`.
#'
#' Let \eqn{m(x)} be the fitted mean, \eqn{s(x)} the SD of a new reading about
#' it, and q a quantile of Student's t distribution. If the mean rises with
#' \eqn{x},
#' \deqn{t_c = m(0) + q_{1-\alpha} \, s(0), \qquad m(x_c) = t_c, \qquad
#'   m(x_d) - q_{1-\beta} \, s(x_d) = t_c.}
#' For a falling mean the signs are reversed.
#'
#' In the German standard DIN 32645, \eqn{x_c} is the *Nachweisgrenze*. Its
#' *Erfassungsgrenze*, \eqn{2 x_c} when `alpha` is `beta`, approximates
#' \eqn{x_d} by taking \eqn{s(x_d)} to be \eqn{s(0)}.
#'
#' Both limits rest on the noise near the blank. Where noise grows with \eqn{x},
#' a constant sigma makes them far too high: fit with
#' `noise = ~ proportional(x)`. Weights of `1 / x^2` and `noise = ~ log(x)`
#' leave a blank no noise, and robust errors do not say what it is, so these are
#' refused.
#'
#' @inheritParams inverse_predict
#' @param alpha The probability of a false positive, below 0.5.
#' @param beta The probability of a false negative, at most 0.5.
#' @param replicates How many readings of a sample will be averaged.
#' @param weights The weight of one reading; by default the fit's `weights`
#'   expression. A one-sided formula in \eqn{x} is followed along the band. A
#'   number serves for the blank and the sample alike.
#' @param newdata The other variables, if the model has any: a data frame with a
#'   row for each set of limits.
#' @param blank The predictor's value in a blank.
#' @return A data frame with the critical `response`, on the scale of the
#'   formula's left side, and the `decision` and `detection` limits, on that of
#'   the predictor itself. There is a warning if a detection limit is beyond
#'   `range`, or infinite because the band never clears the critical response.
#'   If the mean meets that response twice or never, both limits are `NA`.
#' @seealso [inverse_predict()], [lack_of_fit()]
#' @examples
#' detection_limit(likelm(optden ~ carb, Formaldehyde))
#' detection_limit(likelm(optden ~ carb, Formaldehyde), 0.01, replicates = 3)
#' @export
detection_limit <- function(fit, alpha = 0.05, beta = 0.05, replicates = 1,
                            weights = NULL, newdata = NULL, along = NULL,
                            range = NULL, blank = 0) {
  fit <- as_model_from(fit, "likelm")
  check_error_rates(alpha, beta)
  check_count(replicates)
  check_blank_noise(fit)
  count <- max(vapply(as_data(newdata, "newdata"), NROW, 0L), 1L)
  samples <- read_samples(fit, rep(NA_real_, count), replicates)
  band <- new_band(fit, samples, weights, newdata, along, range)
  band$range[1L] <- blank_value(band, blank)
  samples$mean <- critical_responses(band, samples, alpha)
  found <- invert_band(band, samples, 1 - 2 * beta)
  endless <- found$unbounded & found$upr > band$range[2L]
  detection <- replace(found$upr, endless, Inf)
  detection[is.na(found$estimate)] <- NA
  warn_not_detected(band, detection[!is.na(samples$mean)])
  limits <- list(decision = found$estimate, detection = detection)
  limits <- lapply(limits, as_type_of, band$prototype)
  table <- c(list(response = samples$mean), limits)
  with_scales(as_data_frame(table, data_row_names(newdata)), band)
}

check_error_rates <- function(alpha, beta) {
  check_positive(alpha)
  check_positive(beta)
  if (alpha >= 0.5 || beta > 0.5) {
    abort("`alpha` and `beta` are rates of error, such as 0.05: under 0.5.")
  }
}

check_blank_noise <- function(fit) {
  if (is_exact(fit)) abort("The fit is exact, so it has no noise to detect in.")
  if (!is.null(robust_label(fit))) {
    abort(
      "Robust errors do not say how noisy a blank is. Fit with a `noise` ",
      "formula, such as `~ proportional(x)`, in place of `vcov`."
    )
  }
}

blank_value <- function(band, blank) {
  blank <- predictor_values(blank, band$prototype, FALSE, "blank")
  blank <- as.double(unclass(blank))
  if (length(blank) != 1L || blank >= band$range[2L]) {
    abort(
      "`blank` must be one value of `", band$along, "`, below the top of its ",
      "calibrated range."
    )
  }
  blank
}

# The edge of the band at the blank, on the side by which the mean first leaves
# it. If it never does, the mean at the top of the range shows the side.
critical_responses <- function(band, samples, alpha) {
  readings <- new_readings(band$fit, samples, band, 1 - 2 * alpha)
  band <- with_local_reach(band, readings, 1 - 2 * alpha)
  weights <- rep_len(readings$weight, length(samples$mean))
  grid <- even_grid(band$range[1L], band$range[2L])
  each <- seq_along(weights)
  found <- rep(NA_real_, length(each))
  for (i in each[is_complete(band, each)]) {
    points <- band_points(band, grid, rep(i, length(grid)))
    blank <- points[1L, ]
    check_blank(band, blank, weights[i])
    variance <- blank[["unit_variance"]] + blank[["own"]] / weights[i]
    reach <- readings$reach * sqrt(variance)
    rise <- points[is_defined(points), "mean"] - blank[["mean"]]
    first <- match(TRUE, abs(rise) > reach, nomatch = length(rise))
    found[i] <- blank[["mean"]] + if (rise[first] < 0) -reach else reach
  }
  found
}

check_blank <- function(band, point, weight) {
  if (is.na(weight)) {
    abort(
      "The weight of a blank is not known. Give `weights` as a number, or as ",
      "a formula in `", band$along, "`."
    )
  }
  if (!all(is.finite(point)) || point[["own"]] == 0) {
    abort(
      "The fit gives a blank, at `", band$along, "` = ", band$range[1L],
      ", no mean or no noise, as log() and weights of 1 / x do at 0. Fit a ",
      "mean that is defined there, with `noise = ~ proportional(", band$along,
      ")`, or give another `blank`."
    )
  }
}

warn_not_detected <- function(band, limits) {
  if (anyNA(limits)) {
    warn(
      "The mean meets the critical response twice or never, so there are no ",
      "limits. If it turns back, give a `range` that ends before the turn."
    )
  } else if (any(limits == Inf)) {
    warn(
      "The band never clears the critical response: the fit is too noisy to ",
      "detect any `", band$along, "` so surely."
    )
  } else if (any(limits > band$range[2L])) {
    warn("The detection limit is beyond the calibrated range.")
  }
}
