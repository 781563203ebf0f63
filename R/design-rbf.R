#' Radial basis functions
#'
#' A term for a formula, which builds a smooth curve out of bell-shaped bumps. A
#' *basis function* is a function of a predictor that makes one column of the
#' model, as \eqn{x^2} does in a polynomial. It is *radial* if it depends only
#' on the distance from a point, its *centre*. Column k of `rbf(x)` is
#' \deqn{\phi_k(x) = \exp\left(-\frac{(x - c_k)^2}{2 s^2}\right),}
#' a bump of height 1 at the centre \eqn{c_k}, whose *width* is \eqn{s}. The fit
#' chooses a coefficient for each bump, so the model is still linear in its
#' coefficients.
#'
#' @section Far from the centres:
#' A few widths beyond the outer centres the bumps fade to 0, and the curve
#' levels off at the intercept, where a polynomial would grow without limit.
#' But the intercept is not the mean of the data. Bumps of equal height add up
#' to almost a constant, so least squares can set a huge intercept against them.
#' The curve then leaves the data steeply, for a level far from any response.
#' Do not forecast with it.
#'
#' [likelm_ridge()] shrinks the bumps, which brings that level closer to the
#' mean. With no intercept, as in `y ~ 0 + rbf(x, 5)`, the curve goes to 0.
#'
#' @section New rows:
#' A fit remembers the centres and the width, and predicts new rows with them.
#' So does one from [lm()] or [glm()], if `rbf()` is not inside another call,
#' and `x` is not itself a term like `scale(x)`. For [likelm_chunks()], which
#' never sees the whole range of `x`, give `centres`.
#'
#' @param x The predictor: numbers, dates or times.
#' @param df How many bumps. Their centres are evenly spaced from the least `x`
#'   to the greatest. A single one is midway.
#' @param centres The centres themselves, in place of `df`. For dates give
#'   dates, and for times give times.
#' @param width The width, in the units of `x` (days for dates, and seconds for
#'   times). By default it is the mean gap between neighbouring centres, or for
#'   `df = 1` half the range of `x`. Wider bumps give a smoother curve.
#' @return A matrix with a row for each `x` and a column for each centre, and
#'   the attributes `centres` and `width`. A missing `x` gives a row of `NA`.
#' @seealso [compare_orders()] and [bias_variance()], with `basis = "rbf"`
#' @examples
#' x <- seq(0, 10, by = 0.1)
#' matplot(x, rbf(x, df = 5), type = "l", ylab = "Basis functions")
#'
#' fit <- likelm(eruptions ~ rbf(waiting, 5), faithful)
#' plot(fit)
#'
#' # Far from the centres it predicts the intercept: a negative time
#' predict(fit, data.frame(waiting = c(70, 200)))
#' coef(fit)[1]
#' @export
rbf <- function(x, df = NULL, centres = NULL, width = NULL) {
  centres <- in_units_of(centres, x)
  x <- as.double(unclass(as_numbers(x, "x")))
  if (is.null(df) == is.null(centres)) {
    abort("Give rbf() either `df`, the number of bumps, or their `centres`.")
  }
  if (is.null(centres)) {
    check_memory(df, length(x))
    ends <- spread_of(x)
    centres <- seq(ends[1L], ends[2L], length.out = df)
    if (df == 1) {
      centres <- mean(ends)
      width <- width %||% (diff(ends) / 2)
    }
  } else {
    centres <- as.double(unclass(as_numbers(centres, "centres")))
    check_numbers(centres)
  }
  width <- width %||% mean_gap(centres)
  check_positive(width)
  bumps <- vapply(centres, function(at) exp(-0.5 * ((x - at) / width)^2), x)
  attributes(bumps) <- list(
    dim = c(length(x), length(centres)),
    dimnames = list(NULL, seq_along(centres)), centres = centres, width = width,
    class = c("likelm_rbf", "matrix")
  )
  bumps
}

# Dates count days and times count seconds, so one cannot stand for the other.
in_units_of <- function(centres, x) {
  kinds <- c("Date", "POSIXt", "difftime")
  kind_of <- function(x) intersect(kinds, class(x))
  if (length(union(kind_of(centres), kind_of(x))) > 1L) {
    abort("`x` is ", kind_of(x), ", so `centres` must be too. Convert them.")
  }
  if (inherits(x, "difftime") && inherits(centres, "difftime")) {
    units(centres) <- units(x)
  }
  centres
}

spread_of <- function(x) {
  ends <- suppressWarnings(range(x, finite = TRUE))
  if (ends[1L] >= ends[2L]) {
    abort(
      "rbf() spreads `df` bumps over the range of `x`, which needs two ",
      "different values. Give `centres` instead."
    )
  }
  ends
}

mean_gap <- function(centres) {
  count <- length(unique(centres))
  if (count == 1L) abort("rbf() needs a `width` when it has one centre.")
  diff(range(centres)) / (count - 1L)
}

# The call that gives new rows the same columns.
#' @export
makepredictcall.likelm_rbf <- function(var, call) {
  spellings <- c("rbf", "likelm::rbf", "likelm:::rbf")
  if (!is.call(call) || !deparse1(call[[1L]]) %in% spellings) {
    return(call)
  }
  call <- match.call(rbf, call)
  call$df <- NULL
  call[c("centres", "width")] <- attributes(var)[c("centres", "width")]
  call
}
