# The residuals inside the SDs that the fit gives them.
sd_picture <- function(fit, ..., along = NULL) {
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
  at <- if (is.null(levels)) as.double(x) else match(x, levels)
  sds <- sd_lines(at, rows$sd, is.null(levels))
  scaled <- function(times) replace(sds, "y", list(times * sds$y))
  layers <- list(
    zero = new_layer("rule", list(y = 0)),
    data = new_layer(
      "points", list(x = at, y = rows$residual), "residual",
      style = style
    ),
    two_sd = new_layer("line", scaled(2), "2 SD", lty = 2L, lwd = 1),
    one_sd = new_layer("line", sds, "1 SD")
  )
  new_picture(value = rows, new_panel(
    layers, style,
    levels = levels, like = x, xlab = along, ylab = "Residual"
  ))
}

# One SD each way: a curve if it follows x smoothly, or else a dash at each row.
sd_lines <- function(x, sd, continuous) {
  shown <- order(x)[evenly(length(x), 2000L)]
  shown <- shown[!duplicated(cbind(x[shown], sd[shown]))]
  x <- x[shown]
  sd <- sd[shown]
  piece <- rep(1L, length(x))
  smooth <- length(x) > 1L && sum(abs(diff(sd))) <= 4 * diff(range(sd))
  if (!continuous || !smooth) {
    half <- if (all(x == round(x))) 0.3 else min(0.3, diff(range(x)) / 100)
    piece <- rep(seq_along(x), each = 2L)
    x <- x[piece] + c(-half, half)
    sd <- sd[piece]
  }
  list(x = c(x, x), y = c(sd, -sd), piece = c(piece, max(piece) + piece))
}

# The correlation of residuals that are 1, 2, ... steps apart.
acf_picture <- function(fit, ..., lags = NULL) {
  style <- plot_style(...)
  check_plot_rows(fit)
  noise_sd(fit, NULL, positive = TRUE)
  count <- row_count(fit)
  lags <- lags %||% max(min(floor(10 * log10(count)), count - 1), 1)
  check_count(lags)
  found <- residual_correlations(fit, seq_len(lags))
  side <- if (is_series(fit)) 0.17 else 0
  bars <- function(name, side, ...) {
    data <- list(x = found$lag + side, lower = 0, upper = found[[name]])
    new_layer("bars", data, name, lwd = 4, ...)
  }
  limits <- list(y = c(-1, 1) * qnorm(0.975) / sqrt(count))
  layers <- list(
    zero = new_layer("rule", list(y = 0), lty = 1L),
    limits = new_layer("rule", limits, "95% if independent"),
    whitened = if (is_series(fit)) {
      bars("whitened", side, col = plot_colours[["truth"]])
    },
    residuals = bars("residuals", -side),
    fit = if (is_series(fit)) {
      data <- list(x = found$lag, y = found$fit)
      new_layer("line", data, "fit", style = style)
    }
  )
  new_picture(value = found, new_panel(
    layers, style,
    x = c(0.5, lags + 0.5), ylab = "Correlation",
    xlab = if (is_series(fit)) "Lag, in steps" else "Lag, in rows"
  ))
}
