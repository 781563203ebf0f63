#' Plot profiles and sampling distributions
#'
#' One panel for each parameter. A profile has the log-likelihood, its maximum
#' and the exact interval. A sampling distribution has a histogram of the refits
#' under their density in theory, their mean, and the truth. The gap between the
#' last two is the *bias*: the coefficients have none, and the ML variance falls
#' short.
#'
#' @param x A result of [profile.likelm()] or [sampling_distribution()].
#' @param parm Names or numbers of the parameters to draw. By default all, or of
#'   more than nine, the first eight and the last. They fill a page of their
#'   own, unless `par(mfrow = )` has set a layout.
#' @param level The interval's coverage.
#' @param ... Graphical arguments, as for [plot.default()].
#' @return Invisibly, a list with a data frame for each panel: the profile, or
#'   the histogram's `mid` points, its `density`, and the density in `theory`.
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' plot(profile(fit), "sigma")
#' set.seed(1)
#' plot(sampling_distribution(fit, 5000), c("year", "variance"))
#' @export
plot.likelm_profile <- function(x, parm = NULL, level = 0.95, ...) {
  draw_picture(picture(x, parm, level, ...))
}

#' @rdname plot.likelm_profile
#' @export
plot.likelm_sampling <- function(x, parm = NULL, ...) {
  draw_picture(picture(x, parm, ...))
}

# nolint start: object_name_linter.
#' @export
picture.likelm_profile <- function(x, parm = NULL, level = 0.95, ...) {
  style <- plot_style(...)
  limits <- confint(x, level = level)
  label <- paste0(format(100 * level), "% interval")
  parameter_pictures(names(x), parm, function(i) {
    data <- list(x = x[[i]]$value, y = x[[i]]$logLik)
    layers <- list(
      interval = new_layer("rule", list(x = limits[i, ]), label),
      profile = new_layer("line", data, style = style),
      maximum = new_layer(
        "points", lapply(data, `[`, which.max(data$y)), "maximum",
        col = plot_colours[["fit"]], style = style
      )
    )
    new_picture(value = x[[i]], new_panel(
      layers, style,
      xlab = names(x)[i], ylab = "Profile log-likelihood"
    ))
  })
}

#' @export
picture.likelm_sampling <- function(x, parm = NULL, ...) {
  # nolint end
  style <- plot_style(...)
  names <- rownames(x$summary)
  # With no residual degrees of freedom, the variance is always 0.
  if (x$df == 0) names <- names[-length(names)]
  parameter_pictures(names, parm, function(i) {
    is_coef <- i <= ncol(x$coef)
    draws <- if (is_coef) x$coef[, i] else x$variance
    bins <- parameter_histogram(draws, names[i])
    grid <- axis_grid(range(bins$breaks), 200L)
    theory <- list(x = grid, y = sampling_density(x, i, grid))
    mark <- function(name, ...) {
      new_layer("rule", list(x = x$summary[[name]][i]), name, lwd = 2, ...)
    }
    layers <- list(
      histogram = histogram_layer(bins, "refits"),
      theory = new_layer("line", theory, "theory", style = style),
      mean = mark("mean", col = plot_colours[["data"]], lty = 1L),
      truth = mark("truth", col = plot_colours[["truth"]])
    )
    panel <- new_panel(
      layers, style,
      xlab = if (is_coef) names[i] else "ML variance", ylab = "Density"
    )
    new_picture(panel, data.frame(
      mid = bins$mids, density = bins$density,
      theory = sampling_density(x, i, bins$mids)
    ))
  })
}

parameter_histogram <- function(draws, name) {
  bins <- min(ceiling(2 * length(draws)^(1 / 3)), 50)
  breaks <- if (all(is.finite(draws))) axis_grid(range(draws), bins + 1L)
  if (!length(breaks) || !all(is.finite(1 / diff(breaks)))) {
    abort(
      "The range of `", name, "` is beyond double precision, so it cannot be ",
      "drawn. Rescale the variables, or leave it out of `parm`."
    )
  }
  graphics::hist(draws, breaks, plot = FALSE)
}

# The density of parameter i's estimate: Gaussian, or a scaled chi-square.
sampling_density <- function(x, i, at) {
  theory <- x$summary[i, ]
  if (i <= ncol(x$coef)) {
    return(dnorm(at, theory$truth, theory$sd_theory))
  }
  unit <- theory$truth / x$n
  dchisq(at / unit, x$df) / unit
}

# Joins picture_of(i), for the place i of each of `parm` among `names`.
parameter_pictures <- function(names, parm, picture_of) {
  count <- length(names)
  at <- match_parm(parm %||% unique(c(seq_len(min(count, 8L)), count)), names)
  if (!length(at)) abort("`parm` must choose at least one parameter.")
  join_pictures(lapply(setNames(at, names[at]), picture_of))
}
