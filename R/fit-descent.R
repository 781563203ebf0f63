#' Fit by iteration, for designs with very many columns
#'
#' With p columns, [likelm()] forms a \eqn{p \times p}{p by p} matrix, which is
#' too large when p is beyond a few thousand. This function instead improves a
#' guess step by step, until it reaches the maximum likelihood of
#' \eqn{y = Xw + \epsilon} with \eqn{\epsilon \sim N(0, \sigma^2 I)}. Each step,
#' or *iteration*, costs two or three passes over the stored entries of `x`, and
#' memory is one copy of them. So it suits a *sparse* matrix, which stores only
#' the entries that are not zero.
#'
#' With residuals \eqn{r = y - Xw}, the log-likelihood rises fastest along its
#' gradient, \eqn{X^\top r / \sigma^2}{X'r / sigma^2}. *Gradient descent* goes
#' to the best point in that direction, again and again. *Conjugate gradients*
#' choose each direction so as not to undo the earlier ones. Where the first
#' needs 10,000 iterations, the second needs about 100. At the end,
#' \eqn{\hat\sigma^2 = r^\top r / n}{sigma^2 = r'r / n}.
#'
#' So that units do not matter, both first scale the columns to length one. If
#' `x` has a constant column, they also centre those that are not sparse. Call
#' the result \eqn{Z}. They stop when the gradient is nearly zero:
#' \deqn{\|Z^\top r\| \le \mathrm{tolerance} \sqrt{p} \, \|r\|.}{
#'   |Z'r| <= tolerance sqrt(p) |r|.}
#'
#' @section What iteration cannot tell:
#' There are no standard errors. A column of zeros gets the coefficient `NA`,
#' but a column that is a combination of others goes unnoticed. Such *collinear*
#' columns share their effect. The fitted values, the ML variance and the
#' log-likelihood are still right. But each of the columns counts as a
#' parameter, so [AIC()] and the unbiased variance are too large.
#'
#' Columns that are collinear to within about `tolerance`, as high powers of a
#' year are, are treated as exactly so. There is a warning if the fit shows the
#' usual sign of that: terms so large that more than six digits cancel in their
#' sum.
#'
#' @param x A numeric matrix, or a sparse `dgCMatrix` from the Matrix package,
#'   taken as given: include a column of ones for an intercept. A vector is one
#'   column.
#' @param y The response, with a value for each row of `x`. Logical values and
#'   dates count as numbers.
#' @param method `"cg"` for conjugate gradients, or `"gradient"` for gradient
#'   descent, which is far slower and is there for teaching.
#' @param tolerance The size of the gradient at which to stop, from `1e-14` up
#'   to 1.
#' @param max_iterations After so many, stop with a warning.
#' @return An object of class `likelm_descent`, with the methods in
#'   [likelm_descent-methods] and, among its fields, `converged`, `iterations`
#'   and `gradient`, the gradient's relative size at the start and after each
#'   iteration.
#' @examples
#' x <- cbind(intercept = 1, year = olympic100m$year)
#' fit <- likelm_descent(x, olympic100m$time)
#' fit
#' predict(fit, cbind(year = 2012, intercept = 1))
#'
#' if (requireNamespace("Matrix", quietly = TRUE)) {
#'   x <- Matrix::rsparsematrix(20000, 1000, nnz = 1e5)
#'   y <- as.vector(x %*% rnorm(1000)) + rnorm(20000)
#'   plot(likelm_descent(x, y))
#' }
#' @export
likelm_descent <- function(x, y, method = c("cg", "gradient"),
                           tolerance = 1e-12, max_iterations = 10000L) {
  if (missing(x) || missing(y)) abort("Both `x` and `y` are needed.")
  x <- as_descent_matrix(x, "x")
  y <- as_response(y, "y")
  check_descent_data(x, y)
  method <- check_choice(method, c("cg", "gradient"))
  check_positive(tolerance)
  if (tolerance < 1e-14 || tolerance >= 1) {
    abort("`tolerance` must be at least 1e-14 and less than 1.")
  }
  check_count(max_iterations)

  if (is.matrix(x) && !is.double(x)) storage.mode(x) <- "double"
  result <- engine(
    cpp_descent(x, as.double(y), method == "cg", tolerance, max_iterations)
  )
  if (any(is.infinite(result$coef)) || !all(is.finite(result$residuals))) {
    abort("The fit overflows double precision. Rescale `x` or `y`.")
  }
  fit <- new_descent(result, x, y, method, tolerance)
  warn_if_no_maximum(fit, result$cancellation)
  fit
}

new_descent <- function(result, x, y, method, tolerance) {
  coef <- replace(result$coef, is.nan(result$coef), NA)
  residuals <- setNames(result$residuals, rownames(x) %||% names(y))
  structure(
    list(
      format = saved_format,
      coefficients = setNames(coef, colnames(x)),
      sigma = result$sigma,
      residuals = residuals,
      fitted.values = as.double(y) - residuals,
      df.residual = max(nrow(x) - sum(!is.na(coef)), 0L),
      method = method,
      tolerance = tolerance,
      converged = result$converged,
      iterations = length(result$gradient) - 1L,
      gradient = result$gradient
    ),
    class = "likelm_descent"
  )
}

warn_if_no_maximum <- function(fit, cancellation) {
  if (!fit$converged) {
    warn(
      "The fit has not converged after ", count_of(fit$iterations, "iteration"),
      ": the gradient is ", format(utils::tail(fit$gradient, 1L), digits = 2L),
      " and `tolerance` is ", fit$tolerance, ". Raise `max_iterations`",
      if (fit$method == "gradient") " or use `method = \"cg\"`", ".",
      class = "likelm_not_converged"
    )
  } else if (fit$sigma == 0) {
    warn(
      "`x` fits `y` exactly, so the likelihood has no maximum. ",
      "Use more rows or fewer columns.",
      class = "likelm_exact_fit"
    )
  } else if (cancellation > 1e6) {
    warn(
      "Columns of `x` are so nearly collinear that iteration may have stopped ",
      "short of the maximum. Use likelm(), or a better basis such as poly()."
    )
  }
}

as_descent_matrix <- function(x, name) {
  if (inherits(x, "dgCMatrix")) x else as_numeric_matrix(x, name)
}

check_descent_data <- function(x, y) {
  if (any(dim(x) == 0L)) abort("`x` must have at least one row and one column.")
  if (length(y) != nrow(x)) {
    abort(
      "`y` must have a value for each row of `x`, which has ",
      count_of(nrow(x), "row"), "."
    )
  }
  advice <- ". Drop the rows with missing or infinite values."
  at <- first_not_finite(y)
  if (at) abort("`y` is ", y[at], " in row ", at, advice)

  values <- if (is.matrix(x)) x else x@x
  at <- first_not_finite(values)
  if (at) {
    place <- if (is.matrix(x)) {
      arrayInd(at, dim(x))
    } else {
      c(x@i[at] + 1L, findInterval(at - 1L, x@p))
    }
    abort(
      "`x` is ", values[at], " in row ", place[1L], ", column ", place[2L],
      advice
    )
  }
}

# 0 if there is none. The extremes settle the usual case without allocating.
first_not_finite <- function(x) {
  if (is.finite(min(x, 0)) && is.finite(max(x, 0))) {
    return(0L)
  }
  which.min(is.finite(x))
}

needs_errors <- function(...) {
  abort("Iteration gives no standard errors or intervals. Use likelm_fit().")
}
