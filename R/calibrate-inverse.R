#' From measured responses back to a predictor
#'
#' A *calibration* fits an instrument's readings to *standards*, whose values of
#' \eqn{x} are known. This function uses the fit backwards. Given a new sample's
#' reading \eqn{t}, it finds the \eqn{x} at which the fitted mean \eqn{m(x)}
#' equals that reading.
#'
#' For the interval, draw a level line at the reading across the fit's
#' prediction band, and take every \eqn{x} at which the line is inside the band:
#' \deqn{|t - m(x)| \le q \, s \sqrt{\frac{1}{k a} + x^T (X^T A X)^{-1} x}.}
#' Here \eqn{t} is the mean of k readings of weight \eqn{a}. q is the quantile
#' of Student's t distribution, or of the normal if sigma is known, and
#' [likelm-notation] defines the other symbols. The interval covers the true
#' \eqn{x} as often as `level` says, for lines and curves alike.
#'
#' @section Other noise:
#' The band is always that of [predict.likelm()].
#'
#' * With a `noise` formula, the band follows the noise along \eqn{x}, and its
#'   coverage is close to `level` but not exact. It ends where the noise is
#'   undefined, as `~ log(x)` is at 0. Give the noise's other variables in
#'   `newdata`.
#' * With `ar()` in `noise`, a reading is taken to be far from the data in time,
#'   and there can be only one for each sample.
#' * With `vcov`, the doubt about the mean is the robust one, but a reading is
#'   still given the average noise. If the noise varies with \eqn{x}, use
#'   `noise`.
#'
#' @section Flags:
#' * `out_of_range`: no solution is within `range`. The mean is then followed
#'   beyond each end for as long as it does not turn back. If that finds no
#'   solution either, `estimate` is `NA`.
#' * `not_unique`: there are several solutions, so `estimate` is `NA` and the
#'   interval spans them all. A narrower `range` chooses among them.
#' * `unbounded`: the band holds the reading however far \eqn{x} goes on one
#'   side or both, as when a line's slope is not significant. That limit is
#'   infinite, or else the edge of the model's domain, such as 0 for `log(x)`.
#'
#' A straight line is solved by a formula. A curve is first evaluated at about
#' 300 places in `range` and at its turning points. Each crossing between those
#' is then found to full precision, but a wiggle that fits between two of them
#' is missed. Far beyond the data a curve's band can widen until it holds any
#' reading. Such a stretch is left out of the interval, unless it joins the
#' range or a solution.
#'
#' @param fit A fit from [likelm()].
#' @param response The samples' readings, on the scale of the formula's left
#'   side: for `log(y) ~ x`, give `log(y)`. A vector has one reading, or one
#'   mean, for each sample. Give repeated readings (*replicates*) as a list with
#'   an element for each sample, or a matrix with a row for each. Their scatter
#'   then joins the fit's in estimating the noise, unless sigma is known, the
#'   weights depend on \eqn{x}, or the fit has `noise` or `vcov`.
#' @param replicates How many readings each element of a vector `response` is
#'   the mean of. `Inf` asks for the \eqn{x} whose true mean is `response`.
#' @param weights The weight of one reading of each sample, as numbers or a
#'   one-sided formula; by default the fit's `weights` expression. An expression
#'   in \eqn{x}, such as `1 / x^2`, is followed along the band, and one in the
#'   response is taken at the reading.
#' @param level The intervals' coverage.
#' @param newdata The other variables, if the model has any: a data frame with
#'   one row, or one for each sample.
#' @param along The name of the predictor to solve for; by default the one that
#'   `newdata` lacks.
#' @param range The calibrated range of that predictor; by default the data's.
#' @return A data frame with a row for each sample: its mean `response`, the
#'   `estimate`, its limits `lwr` and `upr`, and the three flags. A sample with
#'   a missing value has `NA` throughout. The estimate and limits are values of
#'   the predictor itself: after `log(y) ~ log(x)`, `response` is `log(y)` and
#'   `estimate` is `x`. If the response is transformed, printing says so.
#' @seealso [detection_limit()], [lack_of_fit()]
#' @examples
#' standards <- subset(DNase, Run == 1)
#' curve <- likelm(density ~ poly(log(conc), 3), standards)
#' inverse_predict(curve, c(0.3, 1.2, 1.9))
#' inverse_predict(curve, list(a = c(0.31, 0.29), b = c(1.18, 1.22, 1.21)))
#'
#' # When was the winning time 10 seconds?
#' inverse_predict(likelm(time ~ year, olympic100m), 10, replicates = Inf)
#' @export
inverse_predict <- function(fit, response, replicates = 1, weights = NULL,
                            level = 0.95, newdata = NULL, along = NULL,
                            range = NULL) {
  fit <- as_model_from(fit, "likelm")
  check_level(level)
  samples <- read_samples(fit, if (!missing(response)) response, replicates)
  band <- new_band(fit, samples, weights, newdata, along, range)
  columns <- invert_band(band, samples, level)
  places <- c("estimate", "lwr", "upr")
  columns[places] <- lapply(columns[places], as_type_of, band$prototype)
  columns <- c(list(response = samples$mean), columns)
  with_scales(as_data_frame(columns, samples$names), band)
}

# The estimates, their limits and the flags, as plain numbers and logicals.
invert_band <- function(band, samples, level) {
  readings <- new_readings(band$fit, samples, band, level)
  band <- with_local_reach(band, readings, level)
  invert <- if (band$straight) invert_lines else invert_curves
  found <- invert(band, readings)
  warn_no_band(band, which(found$undefined))
  flags <- c("out_of_range", "unbounded", "not_unique")
  columns <- found[c("estimate", "lwr", "upr", flags)]
  if (!anyNA(readings, recursive = TRUE) && !any(found$undefined)) {
    return(columns)
  }
  columns$unbounded[which(is.na(readings$reach + samples$mean))] <- NA
  unknown <- which(is.na(samples$mean + readings$weight) | found$undefined)
  if (length(unknown)) columns <- lapply(columns, replace, unknown, NA)
  columns
}

# Whether each of `samples` has all its other variables.
is_complete <- function(band, samples) {
  x <- rep(band$range[2L], length(samples))
  complete.cases(band_newdata(band, x, samples))
}

# A row with a missing value is NA without a word, as in predict().
warn_no_band <- function(band, rows) {
  if (length(rows) && length(band$others)) {
    rows <- rows[is_complete(band, rows)]
  }
  if (length(rows)) {
    warn(
      "The fit gives no mean along `", band$along, "`",
      if (band$count > 1L) paste(" for sample", enumerate(rows, "")),
      ": a term is undefined there, or a coefficient that it needs is aliased."
    )
  }
}
