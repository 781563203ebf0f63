# *Marks* are layers made simple for a drawer: one group each, with no missing
# value, bands as outlines, bars as lines, and a crowd of points as boxes. The
# `view` has the limits `x` and `y`, the `log` axes and the size in `inches`.
panel_marks <- function(panel, view) {
  view$log <- panel$axes[["log"]]
  parts <- do.call(c, lapply(unname(panel$layers), split_groups))
  marks <- lapply(parts, function(part) {
    if (is_log(view, "y")) part$data <- above_zero(part$data, view)
    switch(part$shape,
      points = point_marks(part, view),
      line = joined_marks(part),
      band = band_marks(joined_marks(part)),
      bars = bar_marks(part),
      part
    )
  })
  Filter(function(mark) NROW(mark$data) > 0L, marks)
}

split_groups <- function(layer) {
  group <- layer$data[["group"]]
  if (is.null(group) || layer$shape == "points") {
    return(list(layer))
  }
  Map(function(data, i) {
    list(shape = layer$shape, data = data, looks = nth_looks(layer$looks, i))
  }, unname(split(layer$data, group)), seq_len(nlevels(group)))
}

# On a logarithmic axis, what reaches down to 0 runs off the bottom.
above_zero <- function(data, view) {
  ends <- names(data) %in% c("lower", "upper")
  data[ends] <- lapply(data[ends], pmax, along_axis(-0.1, sort(view$y), TRUE))
  if (length(data[["y"]])) data$y[data$y <= 0] <- NA
  data
}

# A missing value starts a new piece, and a piece needs two rows.
joined_marks <- function(part) {
  data <- part$data
  lost <- !is.finite(data$x + (data[["y"]] %||% (data$lower + data$upper)))
  piece <- data[["piece"]] %||% integer(nrow(data))
  data$piece <- cumsum(lost | c(TRUE, diff(piece) != 0))
  data <- data[!lost, ]
  part$data <- data[tabulate(data$piece)[data$piece] > 1L, ]
  part
}

band_marks <- function(part) {
  data <- part$data
  there <- seq_len(nrow(data))
  around <- order(rep(data$piece, 2L), c(there, 2L * nrow(data) + 1L - there))
  part$shape <- "outline"
  part$data <- as_data_frame(list(
    x = rep(data$x, 2L)[around], y = c(data$lower, data$upper)[around],
    piece = rep(data$piece, each = 2L)
  ))
  part
}

bar_marks <- function(part) {
  data <- part$data
  part$shape <- "line"
  part$data <- as_data_frame(list(
    x = rep(data$x, each = 2L), y = c(rbind(data$lower, data$upper)),
    piece = rep(seq_len(nrow(data)), each = 2L)
  ))
  joined_marks(part)
}

# Up to this many points are drawn one by one.
most_points <- 5000L

point_marks <- function(part, view) {
  count <- nrow(part$data)
  if (count > most_points) {
    return(cloud_marks(part$data, part$looks$col, view))
  }
  # Points shrink as they crowd: with more of them, or in a smaller panel.
  size <- min(0.8, max(0.25, prod(view$inches)^0.25 / count^0.3))
  part$looks$cex <- part$looks$cex %||% size
  part
}

# One square for each small cell of the plot that holds any point, darker for
# more. So the time and the file's size do not grow with the rows, and a lone
# outlier still shows. A cell has the colour of its last point.
cloud_marks <- function(data, colour, view) {
  cells <- ceiling(view$inches / 0.03)
  column <- ceiling(axis_shares(data$x, view$x, is_log(view, "x")) * cells[1L])
  row <- ceiling(axis_shares(data$y, view$y, is_log(view, "y")) * cells[2L])
  seen <- which(column >= 1 & column <= cells[1L] & row >= 1 & row <= cells[2L])
  cell <- as.integer((row[seen] - 1) * cells[1L] + column[seen])
  counts <- tabulate(cell, prod(cells))
  last <- integer(length(counts))
  last[cell] <- seen
  last <- last[counts > 0L]
  colour <- unclass(colour)[(last - 1L) %% length(colour) + 1L]
  depth <- log(counts[counts > 0L]) / log(max(counts, 2L))
  at_x <- function(at) along_axis(at / cells[1L], view$x, is_log(view, "x"))
  at_y <- function(at) along_axis(at / cells[2L], view$y, is_log(view, "y"))
  new_layer("boxes", fill = tint(colour, 0.25 + 0.35 * depth), list(
    left = at_x(column[last] - 1), right = at_x(column[last]),
    lower = at_y(row[last] - 1), upper = at_y(row[last])
  ))
}
