#' Plot a fit, its noise or its likelihood
#'
#' By default this draws the data, the fitted mean, and the two bands of
#' [predict.likelm()]. The inner *confidence* band says where the true mean is,
#' and the outer *prediction* band says where a new response will be. Other
#' types show the model as a distribution, its likelihood, or its residuals.
#'
#' In the symbols of [likelm-notation], the bands at a new row \eqn{x} of weight
#' \eqn{a} are
#' \deqn{x^T \hat w \pm q \, s \sqrt{x^T (X^T A X)^{-1} x}
#'   \quad \mathrm{and} \quad
#'   x^T \hat w \pm q \, s \sqrt{x^T (X^T A X)^{-1} x + 1 / a}.}
#' Here \eqn{X} is the model matrix, \eqn{A} holds the weights, and \eqn{s} is
#' `sigma(fit)`, the usual estimate of the noise SD. \eqn{q} is about 2 for a
#' 95% band: it is a quantile of Student's t with n - p degrees of freedom.
#' The other types use the maximum-likelihood (ML) estimate of the noise, but
#' for the exact ellipse of `"surface"`. [likelm-variances] explains the two.
#'
#' Plots leave [par()] alone, so they go in any layout, and
#' [points()] and [lines()] add to them. [plot_data()] gives a plot's numbers,
#' and [autoplot.likelm()] draws it with ggplot2.
#'
#' @section Types:
#' Each type has arguments of its own, which must be named in full.
#' \describe{
#'   \item{`"fit"`}{The data, the mean and its bands. `interval` is `"both"`,
#'     `"confidence"` (the default with `by`), `"prediction"` or `"none"`, and
#'     `level = 0.95` is their coverage. `bars = TRUE` draws them as error
#'     bars all along the curve, and `bars = c(2012, 2016)` draws predictions
#'     with error bars at just those values of the predictor. `level = 0.68`
#'     makes a bar about one SD each way. `noise_bars = TRUE` gives each point a
#'     bar of one noise SD, \eqn{s / \sqrt{a_i}}, each way. `variance = "ml"`
#'     takes the ML estimate of the noise to be the truth, as in `predict()`.}
#'   \item{`"samples"`}{`n = 30` curves, with coefficients drawn as by
#'     [sample_coef()].}
#'   \item{`"density"`}{\eqn{p(t \mid x) = N(t; x^T w, \sigma^2 / a)} as
#'     colour, under at most 500 of the rows. If the noise varies, the colours
#'     stop at twice the typical peak, and the key shows a `+`.}
#'   \item{`"slices"`}{That density at the values `at` of the predictor:
#'     sideways on the fit or, if `upright = TRUE`, on its own.}
#'   \item{`"sigma"`}{The likelihood against \eqn{\sigma}, or with
#'     `scale = "nll"` the negative log-likelihood.}
#'   \item{`"surface"`}{Contours of the log-likelihood over the two coefficients
#'     `parm`, maximised over the others and \eqn{\sigma}, with the exact
#'     confidence ellipse at `level`. `truth`, a value for each coefficient, is
#'     marked. If the two estimates have a correlation beyond 0.95, the contours
#'     are a slanted needle, too thin to read. The plot is then *sheared*: each
#'     point slides up or down until the needle lies flat, and can be magnified.
#'     So the vertical axis shows \eqn{w_1 + c w_2}, for the number \eqn{c} that
#'     removes the correlation. For a line, that is its height near the mean
#'     of the predictor. `shear = TRUE` or `FALSE` overrides the choice.}
#'   \item{`"noise"`}{A histogram of the weighted residuals, with `breaks` as
#'     for [hist()], under \eqn{N(0, \sigma^2)}.}
#'   \item{`"sd"`}{The residuals, with one and two fitted noise SDs each way.
#'     `along` names the x axis: a variable of the `noise` formula, a
#'     predictor, or `"fitted value"`. By default it is the first of those.}
#'   \item{`"acf"`}{The correlation of residuals that are 1 to `lags` rows
#'     apart, with the 95% limits for independent noise. With `ar()` in `noise`
#'     a lag is a step in time, and the plot adds the fitted correlation and
#'     that of the *whitened* residuals, from which it has been removed.}
#' }
#' A fit from moments or chunks has no rows, and draws only `"sigma"` and
#' `"surface"`.
#'
#' @section Arguments that the types share:
#' \describe{
#'   \item{`coef`, `sigma`}{Parameters to try in place of the fit's. The plot
#'     states their log-likelihood, and takes them as known. Not for `"sd"` or
#'     `"acf"`.}
#'   \item{`legend`}{`FALSE` leaves out the key, which sits above the data.}
#' }
#'
#' @section Arguments of the first four types:
#' \describe{
#'   \item{`along`}{The name of the predictor on the x axis; by default the
#'     first numeric one. It is a column of the data: `"x"` for the term
#'     `log(x)`. The response is drawn as it was modelled.}
#'   \item{`hold`}{A named list of values for the other predictors. By default
#'     each is at its median, or its commonest level, as the plot states. The
#'     points are then *adjusted* to those values: each is the curve plus that
#'     row's residual.}
#'   \item{`by`}{The name of a predictor with up to 20 values, each of which
#'     gets a curve. For `"fit"` and `"samples"`. By default it is the first
#'     factor that interacts with `along`, as in `y ~ x * g`. For one curve,
#'     choose a level of that factor in `hold`.}
#'   \item{`truth`}{A function of the predictor, to draw as the true curve.}
#'   \item{`weights`}{For a weighted fit, a new row's weight \eqn{a}. By default
#'     the fit's `weights` expression is evaluated along the curve; if it needs
#'     other columns, there is no prediction band. Not for `"samples"`.}
#' }
#' An `xlim` beyond the data extrapolates, with a dashed line.
#' Rows of weight 0 are left out. More than 5,000 rows are drawn as a cloud of
#' small cells, darker where they hold more.
#'
#' @param x A fit from [likelm()].
#' @param type What to draw. A number is taken as `which`.
#' @param ... The type's own arguments, and those of [plot.default()]. `col`,
#'   `pch`, `cex` and `bg` style the points, and `lwd` and `lty` the main line;
#'   where there are no points, `col` colours the line or the histogram.
#' @param which Numbers of the diagnostic panels of [plot.lm()], to draw
#'   instead. `...` then takes its `id.n`, `labels.id`, `cook.levels`,
#'   `add.smooth` and `ask`. A fit that is an `lm` takes all its other
#'   arguments too, such as `caption`, and `plot.lm()` then does the drawing.
#' @return What was drawn, invisibly, as a list. Its `loglik` is the
#'   log-likelihood of the given parameters, if any. The rest depends on `type`:
#' \describe{
#'   \item{`"fit"`}{Data frames `curve` (`x`, `group`, `mean`, `outside` and
#'     each band's limits, such as `confidence_lower`) and `points` (`x`,
#'     `group`, `y`), and the list `held`.}
#'   \item{`"samples"`}{Those, and `samples`, with a row for each of `curve`.}
#'   \item{`"density"`}{Those, and `density`, with a row for each of `curve` and
#'     a column for each `response`.}
#'   \item{`"slices"`}{Those, and `slices` (`x`, `response`, `density`).}
#'   \item{`"sigma"`}{`curve` (`sigma`, `loglik`, `y`) and `maximum`.}
#'   \item{`"surface"`}{`maximum`, `ellipse` and `contours`, in the original
#'     coefficients; their `correlation`; and `shear`, which is \eqn{c}.}
#'   \item{`"noise"`}{`histogram`, `curve` and `sigma`.}
#'   \item{`"sd"`}{A data frame of `x`, `residual` and `sd`.}
#'   \item{`"acf"`}{Each `lag`, and the correlation of the `residuals`; for a
#'     series, also `whitened` and `fit`.}
#' }
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' plot(fit, xlim = c(1896, 2030))
#' points(olympic100m_later)
#'
#' plot(fit, bars = c(2012, 2016, 2020))
#' plot(fit, coef = c(30, -0.01), sigma = 0.3)
#' plot(fit, type = "samples")
#' plot(fit, type = "density")
#' plot(fit, type = "slices", at = c(1920, 1980))
#' plot(fit, type = "sigma")
#' plot(fit, type = "surface")
#' plot(fit, type = "noise")
#' plot(fit, type = "acf")
#' plot(likelm(time ~ year, olympic100m, noise = ~year), type = "sd")
#'
#' cars <- likelm(mpg ~ log(wt) + hp + factor(cyl), mtcars)
#' plot(cars, along = "wt", by = "cyl", hold = list(hp = 150))
#' @export
plot.likelm <- function(x,
                        type = c(
                          "fit", "samples", "density", "slices", "sigma",
                          "surface", "noise", "sd", "acf"
                        ),
                        ..., which = NULL) {
  if (missing(type)) type <- NULL
  of_lm <- lm_plot_arguments(...names())
  panels <- diagnostic_panels(type, which, of_lm)
  ours <- c("ask", names(formals(diagnostics_picture)))
  if (is.null(panels) || all(of_lm %in% ours)) {
    return(draw_picture(picture(x, type, ..., which = which)))
  }
  do.call(asks_lm, c(list(x, of_lm), as.list(setNames(nm = of_lm))))
  utils::getS3method("plot", "lm")(x, panels, ...)
  invisible(x)
}

# nolint start: object_name_linter.
#' @export
picture.likelm <- function(x, type = NULL, ..., which = NULL) {
  # nolint end
  which <- diagnostic_panels(type, which, lm_plot_arguments(...names()))
  if (is.null(which)) {
    return(model_picture(x, type %||% "fit", ...))
  }
  diagnostics_picture(x, which, ...)
}

lm_plot_arguments <- function(given) {
  setdiff(
    intersect(given, names(formals(utils::getS3method("plot", "lm")))), "main"
  )
}

# The panels of plot.lm() that are asked for, or NULL.
diagnostic_panels <- function(type, which, of_lm) {
  if (is.null(type)) {
    return(which %||% if (length(of_lm)) c(1L, 2L, 3L, 5L))
  }
  if (!is.null(which)) abort("Give `type` or `which`, not both.")
  if (is.numeric(type)) type
}

# Every class of fit has these types, but for "sigma", which is for a
# maximum-likelihood fit, and "surface", which is for a Bayesian one too.
model_picture <- function(x, type = "fit", ...) {
  x <- as_model(x)
  plots <- list(
    fit = fit_picture, samples = samples_picture, density = density_picture,
    slices = slices_picture, sigma = sigma_picture, surface = surface_picture,
    noise = noise_picture, sd = sd_picture, acf = acf_picture
  )
  is_ml <- traits(x)$is_ml
  if (!is_ml) plots[c("sigma", if (!traits(x)$evidence) "surface")] <- NULL
  type <- check_choice(type, names(plots))
  check_type_arguments(...names(), plots, type)
  if (type %in% c("sigma", "surface")) {
    if (is_ml) x <- constant_noise_model(x, paste0("`type = \"", type, "\"`"))
  } else if (type != "fit" || any(c("coef", "sigma") %in% ...names())) {
    x <- at_variance(x, "ml")
  }
  plots[[type]](x, ...)
}

check_type_arguments <- function(given, plots, type) {
  takes <- lapply(plots, function(plot) names(formals(plot)))
  for (name in setdiff(given, takes[[type]])) {
    types <- names(Filter(function(own) name %in% own, takes))
    if (length(types)) {
      abort(
        "`", name, "` is not for `type = \"", type, "\"`, but for ",
        enumerate(types, "\""), "."
      )
    }
  }
}
