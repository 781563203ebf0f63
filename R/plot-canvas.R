# What every plot is drawn on. A *style* is the list of the user's graphical
# arguments, which override a plot's defaults:
#
# nolint start: commented_code_linter.
#   style <- plot_style(...)
#   key <- list(key_entry("fit", plot_colours[["fit"]], lty = 1))
#   open_plot(x, y, style, key, xlab = "x", ylab = "y")
#   draw_points(x, y, style)
# nolint end
#
# Nothing here sets par(), so plots go in any layout and can be added to.

# From Okabe and Ito's palette, whose colours stay apart in colour blindness.
plot_colours <- c(
  data = "#262626", fit = "#0072B2", truth = "#D55E00", trial = "#CC79A7",
  guide = "#7F7F7F"
)

group_colours <- function(count) {
  if (count > 7L) {
    return(grDevices::hcl.colors(count, "viridis"))
  }
  okabe_ito <- grDevices::palette.colors(9L, "Okabe-Ito")
  unname(okabe_ito[c(6L, 7L, 4L, 8L, 2L, 3L, 1L)][seq_len(count)])
}

# From light for low values to dark for high ones.
ramp_colours <- function(count) {
  grDevices::hcl.colors(count, "YlGnBu", rev = TRUE)
}

# `strength` parts of each colour to the rest of white. It is opaque, so every
# device draws it.
tint <- function(colour, strength) {
  count <- max(length(colour), length(strength))
  ink <- 1 - t(grDevices::col2rgb(rep_len(colour, count))) / 255
  grDevices::rgb(1 - ink * strength)
}

plot_style <- function(...) {
  names <- ...names() %||% character(...length())
  known <- c(names(formals(graphics::plot.default)), names(graphics::par()))
  unknown <- !names %in% setdiff(known, c("x", "y", "type", "..."))
  if (any(unknown)) {
    stand_ins <- setNames(as.list(names), names)
    do.call(check_dots, stand_ins[unknown])
  }
  style <- lapply(seq_along(names), function(i) {
    # These two draw, so they must not be evaluated until the plot is open.
    if (startsWith(names[i], "panel.")) {
      return(as.call(list(function() ...elt(i))))
    }
    if (is.language(...elt(i))) as.expression(...elt(i)) else ...elt(i)
  })
  style <- setNames(style, names)[lengths(style) > 0L]
  for (name in intersect(names(style), c("xlim", "ylim"))) {
    check_limits(style[[name]], name)
  }
  style
}

check_limits <- function(limits, name) {
  limits <- unclass(limits)
  if (!is.numeric(limits) || length(limits) != 2L || !all(is.finite(limits))) {
    abort("`", name, "` must be two finite numbers, dates or times.")
  }
}

# Draws axes that hold `x` and `y` and, above them, the title, a `note` and the
# `key`, if there is to be a `legend`. `...` are the plot's defaults for
# plot.default().
open_plot <- function(x, y, style = list(), key = NULL, note = NULL, ...,
                      legend = TRUE) {
  check_flag(legend)
  on_log <- is_log(utils::modifyList(list(...), style), "y")
  y <- y[is.finite(y) & (y > 0 | !on_log)]
  defaults <- list(
    x = range(x, finite = TRUE), y = c(1, 1), type = "n", xlab = "", ylab = "",
    ylim = if (length(y)) range(y) else c(1, 1), bty = "l"
  )
  arguments <- Reduce(utils::modifyList, list(defaults, list(...), style))

  # The panel's size is known only once it is the current one.
  graphics::plot.new()
  arguments$las <- arguments$las %||% tick_direction(arguments$ylim, on_log)
  header <- lay_out_header(if (legend) key, note, arguments[["main"]])
  arguments$ylim <- with_top_free(arguments$ylim, header$overflow, on_log)
  graphics::par(new = TRUE)
  with_context(
    do.call(graphics::plot.default, arguments[names(arguments) != "main"]),
    "Cannot draw with these graphical arguments"
  )
  draw_header(header, arguments)
}

is_log <- function(style, axis) grepl(axis, style[["log"]] %||% "")

# Level tick labels read best, but long ones would run into the axis's title.
tick_direction <- function(limits, on_log) {
  ticks <- if (on_log) signif(limits, 1L) else pretty(limits)
  par <- graphics::par("las", "mgp", "cin", "cex")
  inches <- (par$mgp[1L] - par$mgp[2L]) * par$cin[2L] * par$cex
  width <- max(graphics::strwidth(format(ticks), "inches"))
  if (par$las == 0L && width < inches) 1L else par$las
}

# Limits that leave the top `inches` of the plot free.
with_top_free <- function(limits, inches, on_log) {
  stretch <- 1 / (1 - min(inches / graphics::par("pin")[2L], 0.5))
  limits[2L] <- if (on_log) {
    limits[1L] * (limits[2L] / limits[1L])^stretch
  } else {
    limits[1L] + diff(limits) * stretch
  }
  limits
}

# `count` values that are evenly spaced on the axis.
axis_grid <- function(limits, count, on_log = FALSE) {
  limits <- sort(as.double(limits))
  if (!on_log) {
    return(seq(limits[1L], limits[2L], length.out = count))
  }
  if (limits[1L] <= 0) {
    abort("A logarithmic axis needs positive limits. Give them, or drop `log`.")
  }
  inner <- exp(seq(log(limits[1L]), log(limits[2L]), length.out = count))
  c(limits[1L], inner[-c(1L, count)], limits[2L])
}

# A number as a plot states it.
brief <- function(x) format(x, digits = 4L, trim = TRUE)

# A plot's main line, whose looks the user may override.
draw_line <- function(x, y, style, colour = plot_colours[["fit"]]) {
  given <- style[intersect(names(style), c("col", "lwd", "lty"))]
  looks <- utils::modifyList(list(col = colour, lwd = 2), given)
  do.call(graphics::lines, c(list(x, y), looks))
}

# `bins` are from hist().
draw_histogram <- function(bins, fill) {
  edges <- bins$breaks
  graphics::rect(
    edges[-length(edges)], 0, edges[-1L], bins$density,
    col = fill, border = "white"
  )
}
