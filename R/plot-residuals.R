# The residuals inside the SDs that the fit gives them.
plot_sd <- function(fit, ..., along = NULL, legend = TRUE) {
  style <- plot_style(...)
  check_plot_rows(fit)
  columns <- c(noise_symbols(fit), list(`fitted value` = fit$fitted.values))
  if (!is.null(along)) check_predictor(along, names(columns))
  along <- along %||% names(columns)[1L]
  positive <- function(x) unname(take_rows(x, positive_rows(fit)))
  x <- positive(columns[[along]])
  sd <- row_sd(noise_sd(fit, NULL, positive = TRUE), noise_weights(fit) %||% 1)
  rows <- list2DF(list(
    x = x, residual = positive(fit$residuals),
    sd = positive(rep_len(sd, length(fit$residuals)))
  ))
  levels <- if (is.factor(x) || is.logical(x)) sort(unique(x))
  at <- if (is.null(levels)) x else match(x, levels)
  colour <- plot_colours[["fit"]]
  key <- list(
    key_entry("residual", plot_colours[["data"]], pch = 19L),
    key_entry("1 SD", colour, 1L), key_entry("2 SD", colour, 2L, lwd = 1)
  )
  open_plot(
    if (is.null(levels)) at else c(0.5, length(levels) + 0.5),
    c(rows$residual, c(-2, 2) * max(rows$sd)), style, key,
    xlab = along, ylab = "Residual", xaxt = if (is.null(levels)) "s" else "n",
    legend = legend
  )
  if (!is.null(levels)) draw_ticks(seq_along(levels), levels, style)
  draw_guide(h = 0)
  draw_points(at, rows$residual, style)
  draw_sds(as.double(at), rows$sd, joined = is.null(levels))
  invisible(rows)
}

# A curve if the SD follows x smoothly, and otherwise a dash for each row.
draw_sds <- function(x, sd, joined) {
  shown <- order(x)[unique(round(seq(1, length(x), length.out = 2000L)))]
  x <- x[shown]
  sd <- sd[shown]
  joined <- joined && sum(abs(diff(sd))) <= 4 * diff(range(sd))
  half <- if (joined) 0 else min(0.3, diff(graphics::par("usr")[1:2]) / 100)
  if (!joined && all(x == round(x))) half <- 0.3
  for (k in c(-2, -1, 1, 2)) {
    looks <- list(col = plot_colours[["fit"]], lty = abs(k), lwd = 3 - abs(k))
    if (joined) {
      do.call(graphics::lines, c(list(x, k * sd), looks))
    } else {
      own <- !duplicated(cbind(x, sd))
      ends <- list(x[own] - half, k * sd[own], x[own] + half)
      do.call(graphics::segments, c(ends, looks))
    }
  }
}

# The correlation of residuals that are 1, 2, ... steps apart.
plot_acf <- function(fit, ..., lags = NULL, legend = TRUE) {
  style <- plot_style(...)
  check_plot_rows(fit)
  noise_sd(fit, NULL, positive = TRUE)
  count <- row_count(fit)
  lags <- lags %||% max(min(floor(10 * log10(count)), count - 1), 1)
  check_count(lags)
  found <- residual_correlations(fit, seq_len(lags))
  colours <- c(plot_colours[["guide"]], plot_colours[c("truth", "fit")])
  reach <- qnorm(0.975) / sqrt(count)
  key <- list(
    key_entry("residuals", colours[1L], 1L, lwd = 4),
    if (is_series(fit)) key_entry("whitened", colours[2L], 1L, lwd = 4),
    if (is_series(fit)) key_entry("fit", colours[3L], 1L),
    guide_entry("95% if independent")
  )
  open_plot(
    c(0.5, lags + 0.5), c(unlist(found[-1L]), -reach, reach), style, key,
    xlab = if (is_series(fit)) "Lag, in steps" else "Lag, in rows",
    ylab = "Correlation", legend = legend
  )
  graphics::abline(h = 0, col = colours[1L])
  draw_guide(h = c(-reach, reach))
  side <- if (is_series(fit)) 0.17 else 0
  draw_bars(found$lag - side, 0, found$residuals, colours[1L], 4)
  if (is_series(fit)) {
    draw_bars(found$lag + side, 0, found$whitened, colours[2L], 4)
    draw_line(found$lag, found$fit, style)
  }
  invisible(found)
}
