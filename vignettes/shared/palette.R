# Figures are most of the installed package. R writes a smooth plot with three
# bytes a pixel, where one byte and a palette look the same at well under half
# the size. So figures are drawn as BMP, which base R can read, and then
# rewritten.

palette_png <- function(path) {
  pixels <- read_bmp(path)
  colours <- unique(c(pixels))
  found <- match(pixels, colours)
  palette <- choose_palette(colours, tabulate(found), size = 128L)
  target <- sub("bmp$", "png", path)
  write_png(matrix(palette$index[found], nrow(pixels)), palette$rgb, target)
  unlink(path)
  target
}

# Colours as 0xRRGGBB, with a column for each line of the image, from the top.
read_bmp <- function(path) {
  bytes <- readBin(path, "raw", file.size(path))
  field <- function(at, n = 1L) {
    readBin(bytes[at + seq_len(4L * n)], "integer", n, endian = "little")
  }
  width <- field(18L)
  height <- field(22L)
  depth <- as.integer(bytes[29L]) %/% 8L
  lines <- matrix(as.integer(bytes[-seq_len(field(10L))]), ncol = height)
  values <- lines[seq_len(width * depth), height:1]
  colours <- if (depth == 1L) {
    field(54L, 256L)[values + 1L]
  } else {
    256^(0:2) %*% matrix(values, 3L)
  }
  matrix(as.integer(colours), width)
}

# Adds, one by one, the colour that is worst served so far. Common colours count
# for more, so flat areas keep theirs exactly.
choose_palette <- function(colours, counts, size) {
  rgb <- outer(256^(2:0), colours, function(unit, x) x %/% unit %% 256)
  error <- rep(3 * 256^2, length(colours))
  index <- integer(length(colours))
  chosen <- integer()
  while (length(chosen) < size && any(error > 0)) {
    worst <- which.max(error * counts)
    distance <- colSums((rgb - rgb[, worst])^2)
    index[distance < error] <- length(chosen)
    error <- pmin(error, distance)
    chosen <- c(chosen, worst)
  }
  list(rgb = rgb[, chosen], index = index)
}

write_png <- function(index, rgb, path) {
  number <- function(x) writeBin(x, raw(), endian = "big")
  chunk <- function(name, data) {
    body <- c(charToRaw(name), as.raw(data))
    c(number(length(data)), body, crc32(body))
  }
  writeBin(c(
    charToRaw("\x89PNG\r\n\x1a\n"),
    chunk("IHDR", c(number(dim(index)), as.raw(c(8, 3, 0, 0, 0)))),
    chunk("PLTE", rgb),
    chunk("IDAT", memCompress(as.raw(rbind(0L, index)), "gzip")),
    chunk("IEND", raw())
  ), path)
}

# A gzip file ends with its contents' CRC and length, lowest byte first.
crc32 <- function(bytes) {
  path <- tempfile()
  on.exit(unlink(path))
  zipped <- gzfile(path, "wb")
  writeBin(bytes, zipped)
  close(zipped)
  rev(readBin(path, "raw", file.size(path)))[5:8]
}
