# A line against `x` for each of the named `series`, and a ring at the row that
# `best` gives by a series' name. They are not joined if `lty` is 0.
series_layers <- function(x, series, style, best = NULL, lty = 1L,
                          colours = group_colours(length(series))) {
  rows <- order(x)
  data <- list(
    x = rep(x[rows], length(series)), y = unlist(lapply(series, `[`, rows)),
    group = as_group(rep(seq_along(series), each = length(x)), names(series))
  )
  rings <- list(
    x = x[best], y = unlist(Map(`[`, series[names(best)], best)),
    group = names(best)
  )
  list(
    best = new_layer("points", rings, "best", pch = 1L, cex = 2.2),
    series = new_layer(
      "line", data, if (length(series) <= 12L) names(series),
      col = unname(colours), lty = lty, style = style,
      pch = if (length(x) <= 25L) style$pch %||% c(16L, 17L, 15L, 18L)
    )
  )
}

# Penalties go on a logarithmic axis, which has no place for 0.
penalty_rows <- function(table) {
  table <- table[table$lambda > 0, , drop = FALSE]
  if (length(unique(table$lambda)) < 2L) {
    abort("This plot needs at least two positive values of `lambda`.")
  }
  table
}

# Whether errors read better on a logarithmic axis.
spans_a_decade <- function(series) {
  ends <- range(unlist(series), finite = TRUE)
  ends[1L] > 0 && ends[2L] > 10 * ends[1L]
}
