# In base graphics, a panel's *header* is its title, note and key. It sits above
# the data: in the top margin and, where that is too thin, in a strip that the
# limits leave free. Lengths here are in inches.

key_cex <- 0.8

text_inches <- function(text) {
  if (length(text)) graphics::strwidth(text, "inches", cex = key_cex) else 0
}

# Gives each entry its `row` and its `left` edge, flowing them as words.
lay_out_header <- function(key, note, main) {
  em <- text_inches("m")
  inches <- graphics::par("pin")[1L] + 0.8 * graphics::par("mai")[4L] - 0.5 * em
  row <- 0L
  left <- Inf
  for (i in seq_along(key)) {
    entry <- key[[i]]
    entry$lead <- text_inches(entry$ends[1L]) + 0.4 * em * !is.null(entry$ends)
    entry$glyph <- em * glyph_ems(entry)
    if (length(entry$ends)) {
      entry$label <- paste0(entry$ends[2L], "   ", entry$label)
    }
    width <- entry$lead + entry$glyph + 0.4 * em + text_inches(entry$label)
    if (left + width > inches) {
      row <- row + 1L
      left <- 0
    }
    key[[i]] <- c(entry, list(row = row, left = left))
    left <- left + width + 1.2 * em
  }
  if (length(note)) {
    note <- paste(note, collapse = "; ")
    note <- strwrap(note, 0.95 * nchar(note) * inches / text_inches(note))
  }
  line <- graphics::par("cin")[2L] * graphics::par("cex")
  titled <- length(main) && !identical(main, "")
  height <- line * (key_cex * (row + length(note)) + 1.6 * titled)
  list(
    key = key, note = note, rows = row, em = em, line = line,
    overflow = max(
      0, height + 0.3 * line * (height > 0) - graphics::par("mai")[3L]
    )
  )
}

glyph_ems <- function(entry) {
  if (length(entry$fill) > 1L) 7 else if (length(entry$lty)) 2 else 1.1
}

# `arguments` are those of plot.default(), which hold the title and its looks.
draw_header <- function(header, arguments) {
  step <- key_cex * header$line
  left <- graphics::grconvertX(0, "npc", "inches") + 0.5 * header$em
  floor <- graphics::grconvertY(1, "npc", "inches") - header$overflow
  at_x <- function(inches) graphics::grconvertX(left + inches, "inches")
  # The height that is so many rows above the middle of the lowest one.
  at_y <- function(rows) {
    graphics::grconvertY(floor + (rows + 0.8) * step, "inches")
  }
  for (entry in header$key) {
    draw_entry(
      entry, at_x, at_y(header$rows - entry$row + c(-0.3, 0, 0.3)), header$em
    )
  }
  rows <- header$rows + length(header$note)
  if (length(header$note)) {
    write_key(
      at_x(0), at_y(rows - seq_along(header$note)), header$note,
      font = 3L
    )
  }
  if (!isFALSE(arguments$ann)) {
    lines <- ((rows + 0.9) * step - header$overflow) / header$line
    looks <- arguments[grepl("main$|^family$|^adj$", names(arguments))]
    do.call(graphics::title, c(looks, line = lines / graphics::par("mex")))
  }
  if (header$overflow > 0) {
    usr <- graphics::grconvertX(0:1, "npc")
    graphics::clip(usr[1L], usr[2L], graphics::grconvertY(0, "npc"), at_y(-0.8))
  }
  invisible()
}

# `y` holds the bottom, the middle and the top of the glyph.
draw_entry <- function(entry, at_x, y, em) {
  span <- entry$left + entry$lead + c(0, entry$glyph)
  if (length(entry$ends)) write_key(at_x(entry$left), y[2L], entry$ends[1L])
  if (length(entry$fill)) {
    cuts <- at_x(seq(span[1L], span[2L], length.out = length(entry$fill) + 1L))
    graphics::rect(
      cuts[-length(cuts)], y[1L], cuts[length(cuts)], y[3L],
      col = entry$fill, border = NA, xpd = NA
    )
  }
  if (length(entry$lty)) {
    graphics::lines(
      at_x(span), y[c(2L, 2L)],
      col = entry$col, lty = entry$lty, lwd = entry$lwd, xpd = NA
    )
  }
  if (length(entry$pch)) {
    graphics::points(
      at_x(mean(span)), y[2L],
      col = entry$col, pch = entry$pch, bg = "white", cex = key_cex, xpd = NA
    )
  }
  write_key(at_x(span[2L] + 0.4 * em), y[2L], entry$label)
}

write_key <- function(x, y, text, ...) {
  graphics::text(x, y, text, adj = c(0, 0.4), cex = key_cex, xpd = NA, ...)
}
