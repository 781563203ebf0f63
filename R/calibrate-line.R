# Inverts straight bands in closed form, from three points of each.
invert_lines <- function(band, readings) {
  ends <- band$range
  x <- c(ends[1L], ends[1L] + (ends[2L] - ends[1L]) / 2, ends[2L])
  points <- band_points(
    band, rep(x, each = band$count), rep(seq_len(band$count), 3L)
  )
  mean <- matrix(points[, "mean"], ncol = 3L)
  variance <- matrix(points[, "unit_variance"], ncol = 3L)
  readings <- lapply(readings, as.double)
  found <- engine(cpp_invert_lines(x, mean, variance, readings))
  found$not_unique <- logical(length(found$estimate))
  found$undefined <- is.na(mean[, 3L] - mean[, 1L] + mean[, 2L])
  found
}
