# Up to this many points are drawn one by one.
most_points <- 5000L

# The user's `col`, `pch`, `cex` and `bg` override the defaults in `...`.
draw_points <- function(x, y, style = list(), ...) {
  looks <- point_looks(length(x), style, ...)
  if (length(x) > most_points) {
    return(draw_cloud(x, y, looks$col))
  }
  do.call(graphics::points, c(list(x, y), looks))
}

point_looks <- function(count, style, ...) {
  # Points shrink as they crowd: with more of them, or in a smaller panel.
  inches <- sqrt(prod(graphics::par("pin"))) / graphics::par("cex")
  defaults <- list(
    col = plot_colours[["data"]], pch = 19L,
    cex = min(0.8, max(0.25, sqrt(inches) / count^0.3))
  )
  given <- style[intersect(names(style), c("col", "pch", "cex", "bg"))]
  Reduce(utils::modifyList, list(defaults, list(...), given))
}

# One square for each small cell of the plot that holds any point, darker for
# more. So the time and the file's size do not grow with the rows, and a lone
# outlier still shows. A cell has the colour of its last point.
draw_cloud <- function(x, y, colour) {
  side <- 0.03
  cells <- ceiling(graphics::par("pin") / side)
  column <- ceiling(graphics::grconvertX(x, "user", "npc") * cells[1L])
  row <- ceiling(graphics::grconvertY(y, "user", "npc") * cells[2L])
  seen <- which(column >= 1 & column <= cells[1L] & row >= 1 & row <= cells[2L])
  cell <- as.integer((row[seen] - 1) * cells[1L] + column[seen])
  counts <- tabulate(cell, prod(cells))
  last <- integer(length(counts))
  last[cell] <- seen
  last <- last[counts > 0L]
  if (!length(last)) {
    return(invisible())
  }
  colour <- unclass(colour)[(last - 1L) %% length(colour) + 1L]
  depth <- log(counts[counts > 0L]) / log(max(counts, 2L))
  at_x <- function(at) graphics::grconvertX(at / cells[1L], "npc")
  at_y <- function(at) graphics::grconvertY(at / cells[2L], "npc")
  graphics::rect(
    at_x(column[last] - 1), at_y(row[last] - 1), at_x(column[last]),
    at_y(row[last]),
    col = tint(colour, 0.25 + 0.35 * depth),
    border = NA
  )
}
