# The six panels of plot.lm(), with those of its arguments that choose what to
# show. Each is a function of `cases`, which has a value for each row of
# positive weight, and of `looks`.
# nolint start: object_name_linter.
diagnostics_picture <- function(x, which, ..., id.n = 3L, labels.id = NULL,
                                cook.levels = c(0.5, 1), add.smooth = TRUE) {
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
  panels <- c(
    residuals = residuals_panel, quantiles = quantiles_panel,
    scale = scale_panel, cooks = cooks_panel, leverage = leverage_panel,
    cooks_leverage = cooks_leverage_panel
  )[sort(unique(which))]
  panels <- lapply(panels, function(panel) panel(cases, looks))
  new_picture(panels, x, paged = TRUE)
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
  cases$note <- NULL
  cases_panel(
    cases$fitted, cases$residual, abs(cases$residual), cases, looks,
    list(zero = new_layer("rule", list(y = 0))),
    main = "Residuals against fit", xlab = "fitted value",
    ylab = if (cases$weighted) "weighted residual" else "residual"
  )
}

quantiles_panel <- function(cases, looks) {
  at <- order(cases$scaled, na.last = NA)
  normal <- rep(NA_real_, length(cases$scaled))
  normal[at] <- qnorm(ppoints(length(at)))
  quartiles <- quantile(cases$scaled[at], c(0.25, 0.75), names = FALSE)
  line <- list(
    intercept = mean(quartiles), slope = diff(quartiles) / (2 * qnorm(0.75))
  )
  looks$smooth <- FALSE
  cases_panel(
    normal, cases$scaled, abs(cases$scaled), cases, looks,
    list(quartiles = new_layer("rule", line)),
    main = "Normal quantiles", xlab = "normal quantile",
    ylab = "standardised residual"
  )
}

scale_panel <- function(cases, looks) {
  size <- sqrt(abs(cases$scaled))
  cases_panel(
    cases$fitted, size, size, cases, looks,
    y = c(0, size), main = "Scale against fit", xlab = "fitted value",
    ylab = "root of |standardised residual|"
  )
}

cooks_panel <- function(cases, looks) {
  tall <- largest(cases$cook, 500L)
  stems <- list(x = tall, lower = 0, upper = cases$cook[tall])
  looks$smooth <- FALSE
  cases_panel(
    seq_along(cases$cook), cases$cook, cases$cook, cases, looks,
    list(stems = new_layer("bars", stems, col = tint("black", 0.35))),
    main = "Cook's distance", xlab = "row", ylab = "Cook's distance"
  )
}

# Cook's distance is D where the standardised residual is sqrt(D p (1 - h) / h).
leverage_panel <- function(cases, looks) {
  hat <- replace(cases$hat, cases$one_minus_h == 0, NA)
  h <- axis_grid(pmin(1.04 * finite_range(c(0, hat)), 1), 200L)
  reach <- sqrt(outer(cases$rank * (1 - h) / h, looks$levels))
  reach <- cbind(reach, -reach)
  limits <- padded(finite_range(looks$style$ylim %||% cases$scaled))
  shown <- which(reach > limits[1L] & reach < limits[2L])
  data <- list(x = h[row(reach)], y = reach, piece = col(reach))
  contours <- new_layer(
    "line", lapply(data, `[`, shown),
    paste("Cook's distance", toString(looks$levels)),
    col = plot_colours[["guide"]], lty = 2L, lwd = 1
  )
  cases_panel(
    hat, cases$scaled, cases$cook, cases, looks,
    list(zero = new_layer("rule", list(y = 0), lty = 3L), cooks = contours),
    x = c(0, hat), y = cases$scaled, main = "Residuals against leverage",
    xlab = "leverage", ylab = "standardised residual"
  )
}

# Against h / (1 - h), rows of one standardised residual r lie on a line of
# slope r^2 / p.
cooks_leverage_panel <- function(cases, looks) {
  odds <- cases$hat / cases$one_minus_h
  sizes <- setdiff(pretty(finite_range(c(0, abs(cases$scaled))), 3L), 0)
  lines <- new_layer(
    "rule", list(intercept = 0, slope = sizes^2 / max(cases$rank, 1L)),
    paste("|standardised residual|", toString(sizes))
  )
  cases_panel(
    odds, cases$cook, cases$cook, cases, looks, list(sizes = lines),
    x = c(0, odds), y = c(0, cases$cook),
    main = "Cook's distance against leverage",
    xlab = "leverage / (1 - leverage)", ylab = "Cook's distance"
  )
}

# Over the `guides`: the rows at (`across`, `up`), their trend, and the labels
# of those that `matter` most.
cases_panel <- function(across, up, matter, cases, looks, guides = NULL, ...) {
  # Evenly spaced along the axis, so the trend covers the whole range.
  some <- if (looks$smooth) order(across + 0 * up, na.last = NA)
  some <- some[evenly(length(some), 5000L)]
  at <- largest(matter, looks$marked)
  layers <- c(guides, list(
    data = new_layer("points", list(x = across, y = up), style = looks$style),
    trend = if (length(some)) new_layer("line", lowess(across[some], up[some])),
    labels = new_layer(
      "text", list(x = across[at], y = up[at], label = cases$label[at])
    )
  ))
  new_panel(layers, looks$style, note = cases$note, ...)
}

largest <- function(x, count) {
  utils::head(order(x, decreasing = TRUE, na.last = NA), count)
}
