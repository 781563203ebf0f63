# Draws each column of `series` against `x`. `marks` gives, by a column's name,
# the row to ring. `...` are the plot's defaults.
draw_series <- function(x, series, style, legend, marks = NULL, key = NULL,
                        colours = group_colours(length(series)), ...) {
  few <- length(x) <= 25L
  pch <- if (few) rep_len(style$pch %||% c(16L, 17L, 15L, 18L), length(series))
  colours <- rep_len(style[["col"]] %||% colours, length(series))
  lty <- style[["lty"]] %||% list(...)[["lty"]] %||% 1L
  if (length(series) <= 12L) {
    entries <- lapply(seq_along(series), function(i) {
      key_entry(names(series)[i], colours[i], lty, pch[i])
    })
    key <- c(entries, key)
  }
  if (length(marks)) {
    key <- c(key, list(key_entry("best", plot_colours[["data"]], pch = 1L)))
  }
  open_plot(x, unlist(series), style, key, ..., legend = legend)
  order <- order(x)
  for (i in seq_along(series)) {
    graphics::lines(
      x[order], series[[i]][order],
      type = if (few) "o" else "l", col = colours[i], pch = pch[i], lty = lty,
      lwd = style$lwd %||% 2
    )
  }
  for (name in names(marks)) {
    at <- marks[[name]]
    graphics::points(x[at], series[[name]][at], cex = 2.2, lwd = 1.2)
  }
}

# Penalties go on a logarithmic axis, which has no place for 0.
penalty_rows <- function(table) {
  table <- table[table$lambda > 0, , drop = FALSE]
  if (length(unique(table$lambda)) < 2L) {
    abort("This plot needs at least two positive values of `lambda`.")
  }
  table
}

# An x axis with a tick at each of `at`, unless the user has said otherwise.
draw_ticks <- function(at, labels, style) {
  if (is.null(style$xaxt) && !isFALSE(style$axes)) {
    graphics::axis(1L, at, labels, cex.axis = style$cex.axis, gap.axis = 0.25)
  }
}

# Whether errors read better on a logarithmic axis.
spans_a_decade <- function(series) {
  ends <- range(unlist(series), finite = TRUE)
  ends[1L] > 0 && ends[2L] > 10 * ends[1L]
}
