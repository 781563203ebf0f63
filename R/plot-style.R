# Colours, axes, and the *style*: the list of the user's graphical arguments.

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

# Several colours are summed up by a grey that is as dark.
common_colour <- function(colours) {
  colours <- unique(colours)
  if (length(colours) == 1L) {
    return(colours)
  }
  parts <- grDevices::col2rgb(colours, alpha = TRUE) / 255
  grDevices::gray(mean(parts[1:3, ]), mean(parts[4L, ]))
}

plot_style <- function(..., legend = TRUE) {
  check_flag(legend)
  names <- ...names() %||% character(...length())
  unknown <- !names %in% graphical_names()
  if (any(unknown)) {
    stand_ins <- setNames(as.list(names), names)
    offer <- list(.offer = graphical_names())
    do.call(check_dots, c(stand_ins[unknown], offer))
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
  if (!isTRUE((style[["log"]] %||% "") %in% c("", "x", "y", "xy", "yx"))) {
    abort("`log` must be \"x\", \"y\", \"xy\" or \"\".")
  }
  c(style, legend = legend)
}

# The arguments of plot.default(), and the parameters that it can be given.
# par() lists those, but would open a device.
graphical_names <- function() {
  c(
    setdiff(names(formals(graphics::plot.default)), c("x", "y", "type", "...")),
    outer(
      c("cex", "col", "font"), c("", ".axis", ".lab", ".main", ".sub"), paste0
    ),
    outer(c("x", "y"), c("axp", "axs", "axt"), paste0),
    "adj", "ask", "bg", "bty", "family", "fg", "lab", "las", "lend", "ljoin",
    "lmitre", "lty", "lwd", "mgp", "pch", "srt", "tck", "tcl", "xpd"
  )
}

check_limits <- function(limits, name) {
  limits <- unclass(limits)
  if (!is.numeric(limits) || length(limits) != 2L || !all(is.finite(limits))) {
    abort("`", name, "` must be two finite numbers, dates or times.")
  }
}

is_log <- function(style, axis) grepl(axis, style[["log"]] %||% "")

finite_range <- function(x, on_log = FALSE) {
  x <- x[is.finite(x)]
  if (on_log) x <- x[x > 0]
  if (length(x)) range(x) else c(1, 1)
}

# The places that are these `shares` of the way along an axis, and the reverse.
along_axis <- function(shares, limits, on_log = FALSE) {
  if (on_log) {
    return(limits[1L] * (limits[2L] / limits[1L])^shares)
  }
  limits[1L] + shares * diff(limits)
}

axis_shares <- function(x, limits, on_log = FALSE) {
  if (on_log) {
    return(log(pmax(x / limits[1L], 0)) / log(limits[2L] / limits[1L]))
  }
  (x - limits[1L]) / diff(limits)
}

# With the margin that an axis leaves by default.
padded <- function(limits, on_log = FALSE) {
  if (limits[1L] == limits[2L]) {
    limits <- if (limits[1L] == 0) c(-1, 1) else range(limits * c(0.6, 1.4))
  }
  along_axis(c(-0.04, 1.04), limits, on_log)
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

# The places of at most `most` of `count` things, evenly spread.
evenly <- function(count, most) {
  round(seq(1, count, length.out = min(count, most)))
}
