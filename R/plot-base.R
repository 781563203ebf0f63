# Draws a picture with base graphics. One panel leaves par() alone, so it goes
# in any layout and can be added to. Several fill the user's layout, if there is
# one.
draw_picture <- function(picture) {
  count <- length(picture$panels)
  if (!picture$paged && count > 1L && all(graphics::par("mfrow") == 1L)) {
    # Setting a layout resets cex and mex, so they are put back after it.
    before <- graphics::par(c("mfrow", "cex", "mex", "mar", "mgp", "tcl"))
    on.exit(graphics::par(before))
    graphics::par(
      mfrow = pmin(rev(grDevices::n2mfrow(count)), 3:4),
      mar = c(3.4, 3.6, 2.4, 0.8), mgp = c(2.3, 0.6, 0), tcl = -0.3
    )
  }
  crowded <- count > prod(graphics::par("mfrow"))
  ask <- picture$panels[[1L]]$axes[["ask"]] %||%
    (crowded && grDevices::dev.interactive())
  check_flag(ask)
  if (ask) {
    asked <- grDevices::devAskNewPage(TRUE)
    on.exit(grDevices::devAskNewPage(asked), add = TRUE)
  }
  for (panel in picture$panels) {
    draw_axes(panel)
    view <- list(
      x = graphics::grconvertX(0:1, "npc"),
      y = graphics::grconvertY(0:1, "npc"), inches = graphics::par("pin")
    )
    for (mark in panel_marks(panel, view)) draw_mark(mark, view)
  }
  invisible(picture$value)
}

draw_axes <- function(panel) {
  axes <- utils::modifyList(list(type = "n", bty = "l"), panel$axes)
  on_log <- is_log(axes, "y")
  axes[c("x", "y")] <- list(as_type_of(axes$xlim, panel$like %||% 0), axes$ylim)
  own_ticks <- length(panel$ticks) && !identical(axes$xaxt, "n") &&
    !isFALSE(axes$axes)
  if (own_ticks) axes$xaxt <- "n"
  tick_looks <- axes[grepl("^las$|\\.axis$", names(axes))]

  # The panel's size is known only once it is the current one.
  graphics::plot.new()
  axes$las <- axes$las %||% tick_direction(axes$ylim, on_log)
  header <- lay_out_header(panel$key, panel$note, axes[["main"]])
  free <- min(header$overflow / graphics::par("pin")[2L], 0.5)
  if (free > 0) axes$ylim[2L] <- along_axis(1 / (1 - free), axes$ylim, on_log)
  graphics::par(new = TRUE)
  with_context(
    do.call(graphics::plot.default, axes[!names(axes) %in% c("main", "ask")]),
    "Cannot draw with these graphical arguments"
  )
  if (own_ticks) {
    ticks <- list(1L, panel$ticks, as.character(panel$levels %||% panel$ticks))
    do.call(graphics::axis, c(ticks, tick_looks, gap.axis = 0.25))
  }
  draw_header(header, axes)
}

# Level tick labels read best, but long ones would run into the axis's title.
tick_direction <- function(limits, on_log) {
  ticks <- if (on_log) signif(limits, 1L) else pretty(limits)
  par <- graphics::par("las", "mgp", "cin", "cex")
  inches <- (par$mgp[1L] - par$mgp[2L]) * par$cin[2L] * par$cex
  width <- max(graphics::strwidth(format(ticks), "inches"))
  if (par$las == 0L && width < inches) 1L else par$las
}

draw_mark <- function(mark, view) {
  data <- mark$data
  looks <- mark$looks
  switch(mark$shape,
    points = do.call(graphics::points, c(list(data$x, data$y), looks)),
    line = do.call(graphics::lines, c(
      with_gaps(data), looks,
      type = if (is.null(looks$pch)) "l" else "o", lend = "butt"
    )),
    outline = graphics::polygon(
      with_gaps(data),
      col = looks$fill, border = looks$col, lwd = looks$lwd
    ),
    boxes = graphics::rect(
      data$left, data$lower, data$right, data$upper,
      col = looks$fill, border = looks$col
    ),
    rule = do.call(graphics::abline, c(
      list(data[["intercept"]], data[["slope"]], data[["y"]], data[["x"]]),
      looks
    )),
    image = draw_image(data, looks),
    text = graphics::text(
      data$x, data$y, data$label,
      pos = ifelse(axis_shares(data$x, view$x) > 0.5, 2L, 4L),
      offset = 0.3, cex = 0.75, xpd = TRUE
    )
  )
}

# Base graphics lifts the pen at a missing value.
with_gaps <- function(data) {
  piece <- data[["piece"]] %||% integer(nrow(data))
  at <- seq_along(piece) + cumsum(c(0L, diff(piece) != 0))
  rows <- match(seq_len(max(at)), at)
  list(x = data$x[rows], y = data$y[rows])
}

# The rows are a grid, with x varying fastest. Values above `top` look like it.
draw_image <- function(data, looks) {
  x <- unique(data$x)
  values <- matrix(pmin(data$value, looks$top), length(x))
  if (length(x) == 1L) x <- x + c(-0.5, 0.5)
  on_log <- graphics::par("xlog") || graphics::par("ylog")
  graphics::image(
    x, unique(data$y), values,
    zlim = c(0, looks$top), col = looks$fill, add = TRUE,
    useRaster = nrow(values) > 100L && !on_log
  )
}
