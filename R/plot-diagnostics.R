# The six panels of plot.lm(), with those of its arguments that choose what to
# show. Each is a function of `cases`, which has a value for each row of
# positive weight, and of `looks`.
# nolint start: object_name_linter.
plot_diagnostics <- function(x, which, ..., id.n = 3L, labels.id = NULL,
                             cook.levels = c(0.5, 1), add.smooth = TRUE,
                             ask = NULL) {
  # nolint end
  if (!is.numeric(which) || !length(which) || !all(which %in% 1:6)) {
    abort("`which` must hold numbers from 1 to 6.")
  }
  check_count(id.n %||% 0L, "id.n", least = 0L)
  check_positive(cook.levels, single = FALSE)
  check_flag(add.smooth)
  looks <- list(
    style = plot_style(...), marked = id.n %||% 0L, levels = cook.levels,
    smooth = add.smooth
  )
  cases <- diagnostic_cases(classical_model(as_model(x)), labels.id)
  crowded <- length(which) > prod(graphics::par("mfcol"))
  ask <- ask %||% (crowded && grDevices::dev.interactive())
  check_flag(ask)
  if (ask) {
    asked <- grDevices::devAskNewPage(TRUE)
    on.exit(grDevices::devAskNewPage(asked))
  }
  panels <- c(
    residuals_panel, quantiles_panel, scale_panel, cooks_panel, leverage_panel,
    cooks_leverage_panel
  )
  for (panel in panels[sort(unique(which))]) panel(cases, looks)
  invisible(x)
}

diagnostic_cases <- function(fit, labels) {
  check_keeps_rows(fit)
  if (residual_norm(fit) == 0) {
    abort("The fit is exact, so it has no residuals to examine.")
  }
  if (!is.null(labels) && length(labels) != length(fit$residuals)) {
    abort("`labels.id` must have one label for each row of the fit.")
  }
  found <- deletions(fit, errors = TRUE)
  sd <- fit_noise(fit)$sd
  cases <- list(
    fitted = unname(fit$fitted.values), residual = noise_residuals(fit),
    scaled = standardised(found, sd), hat = found$hat,
    one_minus_h = found$one_minus_h, cook = cooks_distances(fit, found, sd),
    label = labels %||% names(fit$residuals) %||% seq_along(found$hat)
  )
  lone <- sum(found$one_minus_h == 0)
  c(
    lapply(cases, take_rows, positive_rows(fit)),
    list(
      rank = fit$rank, weighted = !is.null(fit$weights),
      note = if (lone) paste(count_of(lone, "row"), "of leverage 1 not shown")
    )
  )
}

residuals_panel <- function(cases, looks) {
  open_plot(
    cases$fitted, cases$residual, looks$style,
    main = "Residuals against fit", xlab = "fitted value",
    ylab = if (cases$weighted) "weighted residual" else "residual"
  )
  draw_guide(h = 0)
  draw_cases(cases$fitted, cases$residual, abs(cases$residual), cases, looks)
}

quantiles_panel <- function(cases, looks) {
  at <- order(cases$scaled, na.last = NA)
  normal <- rep(NA_real_, length(cases$scaled))
  normal[at] <- qnorm(ppoints(length(at)))
  open_plot(
    normal, cases$scaled, looks$style,
    note = cases$note, main = "Normal quantiles", xlab = "normal quantile",
    ylab = "standardised residual"
  )
  quartiles <- quantile(cases$scaled[at], c(0.25, 0.75), names = FALSE)
  draw_guide(mean(quartiles), diff(quartiles) / (2 * qnorm(0.75)))
  looks$smooth <- FALSE
  draw_cases(normal, cases$scaled, abs(cases$scaled), cases, looks)
}

scale_panel <- function(cases, looks) {
  size <- sqrt(abs(cases$scaled))
  open_plot(
    cases$fitted, c(0, size), looks$style,
    note = cases$note, main = "Scale against fit", xlab = "fitted value",
    ylab = "root of |standardised residual|"
  )
  draw_cases(cases$fitted, size, size, cases, looks)
}

cooks_panel <- function(cases, looks) {
  place <- seq_along(cases$cook)
  open_plot(
    place, c(0, cases$cook), looks$style,
    note = cases$note, main = "Cook's distance", xlab = "row",
    ylab = "Cook's distance"
  )
  tall <- largest(cases$cook, 500L)
  graphics::points(tall, cases$cook[tall], "h", col = tint("black", 0.35))
  looks$smooth <- FALSE
  draw_cases(place, cases$cook, cases$cook, cases, looks)
}

# Cook's distance is D where the standardised residual is sqrt(D p (1 - h) / h).
leverage_panel <- function(cases, looks) {
  hat <- replace(cases$hat, cases$one_minus_h == 0, NA)
  label <- paste("Cook's distance", toString(looks$levels))
  open_plot(
    c(0, hat), cases$scaled, looks$style, list(guide_entry(label)), cases$note,
    main = "Residuals against leverage", xlab = "leverage",
    ylab = "standardised residual"
  )
  graphics::abline(h = 0, lty = 3L, col = plot_colours[["guide"]])
  h <- seq(0, min(graphics::grconvertX(1, "npc"), 1), length.out = 200L)
  reach <- sqrt(outer(cases$rank * (1 - h) / h, looks$levels))
  graphics::matlines(
    h, cbind(reach, -reach),
    lty = 2L, col = plot_colours[["guide"]]
  )
  draw_cases(hat, cases$scaled, cases$cook, cases, looks)
}

# Against h / (1 - h), rows of one standardised residual r lie on a line of
# slope r^2 / p.
cooks_leverage_panel <- function(cases, looks) {
  odds <- cases$hat / cases$one_minus_h
  sizes <- setdiff(pretty(c(0, max(abs(cases$scaled), na.rm = TRUE)), 3L), 0)
  label <- paste("|standardised residual|", toString(sizes))
  open_plot(
    c(0, odds), c(0, cases$cook), looks$style, list(guide_entry(label)),
    cases$note,
    main = "Cook's distance against leverage",
    xlab = "leverage / (1 - leverage)", ylab = "Cook's distance"
  )
  for (size in sizes) draw_guide(0, size^2 / max(cases$rank, 1L))
  draw_cases(odds, cases$cook, cases$cook, cases, looks)
}

# The points, their trend, and the labels of those that `matter` most.
draw_cases <- function(x, y, matter, cases, looks) {
  draw_points(x, y, looks$style)
  shown <- which(is.finite(x + y))
  if (looks$smooth && length(shown)) {
    # Evenly spaced in the order of x, so the trend covers the whole range.
    shown <- shown[order(x[shown])]
    some <- shown[unique(round(seq(1, length(shown), length.out = 5000L)))]
    trend <- lowess(x[some], y[some])
    graphics::lines(trend, col = plot_colours[["fit"]], lwd = 2)
  }
  at <- largest(matter, looks$marked)
  if (length(at)) {
    side <- ifelse(graphics::grconvertX(x[at], "user", "npc") > 0.5, 2L, 4L)
    graphics::text(
      x[at], y[at], cases$label[at],
      pos = side, offset = 0.3, cex = 0.75, xpd = TRUE
    )
  }
}

largest <- function(x, count) {
  utils::head(order(x, decreasing = TRUE, na.last = NA), count)
}
