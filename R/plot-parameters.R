#' Plot profiles and sampling distributions
#'
#' One panel for each parameter. A profile has the log-likelihood, its maximum
#' and the exact interval. A sampling distribution has a histogram of the refits
#' under their density in theory, and the truth: the coefficients are centred
#' on it, and the ML variance falls short of it.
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
  style <- plot_style(...)
  limits <- confint(x, level = level)
  label <- paste0(format(100 * level), "% interval")
  key <- list(
    key_entry("maximum", plot_colours[["fit"]], pch = 19L),
    guide_entry(label)
  )
  plot_panels(names(x), parm, function(i) {
    profile <- x[[i]]
    open_plot(
      c(profile$value, limits[i, ]), profile$logLik, style, key,
      xlab = names(x)[i], ylab = "Profile log-likelihood"
    )
    draw_guide(v = limits[i, ])
    draw_line(profile$value, profile$logLik, style)
    top <- profile[which.max(profile$logLik), ]
    draw_points(top$value, top$logLik, style, col = plot_colours[["fit"]])
    profile
  })
}

#' @rdname plot.likelm_profile
#' @export
plot.likelm_sampling <- function(x, parm = NULL, ...) {
  style <- plot_style(...)
  fill <- tint(plot_colours[["guide"]], 0.4)
  key <- list(
    key_entry("refits", fill = fill),
    key_entry(
      "theory", style[["col"]][1L] %||% plot_colours[["fit"]], lty = 1L
    ),
    key_entry("truth", plot_colours[["truth"]], lty = 2L)
  )
  names <- rownames(x$summary)
  # With no residual degrees of freedom, the variance is always 0.
  if (x$df == 0) names <- names[-length(names)]
  plot_panels(names, parm, function(i) {
    is_coef <- i <= ncol(x$coef)
    draws <- if (is_coef) x$coef[, i] else x$variance
    bars <- parameter_histogram(draws, names[i])
    truth <- x$summary$truth[i]
    grid <- axis_grid(range(bars$breaks), 200L)
    theory <- sampling_density(x, i, grid)
    open_plot(
      c(grid, truth), c(0, bars$density, theory), style, key,
      xlab = if (is_coef) names[i] else "ML variance", ylab = "Density"
    )
    draw_histogram(bars, fill)
    draw_line(grid, theory, style)
    graphics::abline(
      v = truth, col = plot_colours[["truth"]], lty = 2L, lwd = 2
    )
    data.frame(
      mid = bars$mids, density = bars$density,
      theory = sampling_density(x, i, bars$mids)
    )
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

# Calls draw(i) for the place i of each of `parm` among `names`.
plot_panels <- function(names, parm, draw) {
  count <- length(names)
  at <- match_parm(parm %||% unique(c(seq_len(min(count, 8L)), count)), names)
  if (length(at) > 1L && all(graphics::par("mfrow") == 1L)) {
    # Setting mfrow resets the other two.
    before <- graphics::par(c("mfrow", "cex", "mex", "mar"))
    on.exit(graphics::par(before))
    columns <- min(ceiling(sqrt(length(at))), 3)
    shape <- c(min(ceiling(length(at) / columns), 3), columns)
    graphics::par(mfrow = shape, mar = c(4.1, 4.1, 2.6, 1.1))
  }
  invisible(setNames(lapply(at, draw), names[at]))
}
