# Inverts straight bands in closed form. In d = (x - middle) / width, the mean
# is linear and its variance is v(d) = v0 + v1 d + v2 d^2, so three points fix
# both.
invert_lines <- function(band, readings) {
  ends <- band$range
  width <- ends[2L] - ends[1L]
  middle <- ends[1L] + width / 2
  x <- rep(c(ends[1L], middle, ends[2L]), each = band$count)
  points <- band_points(band, x, rep(seq_len(band$count), 3L))
  mean <- matrix(points[, "mean"], ncol = 3L)
  v <- matrix(points[, "unit_variance"], ncol = 3L)
  at <- (ends - middle) / width
  rise <- (v[, 3L] - v[, 2L]) / at[2L]
  v2 <- rise - (v[, 1L] - v[, 2L]) / at[1L]
  v1 <- rise - v2 * at[2L]

  slope <- mean[, 3L] - mean[, 1L]
  d <- (readings$response - mean[, 2L]) / replace(slope, slope == 0, NA)
  estimate <- middle + width * d

  # The band holds the reading at d + u if u^2 <= g (v(d + u) + 1 / weight),
  # that is if leading u^2 - 2 linear u - constant <= 0.
  g <- (readings$reach / slope)^2
  leading <- 1 - g * v2
  linear <- g * (v1 / 2 + v2 * d)
  constant <- g * abs(v[, 2L] + (v1 + v2 * d) * d + 1 / readings$weight)
  # The root of greater size comes first, so that nothing cancels.
  q <- abs(linear) + sqrt(linear^2 + abs(leading) * constant)
  outward <- width * (1 - 2 * (linear < 0))
  far <- estimate + outward * (q / leading)
  near <- estimate - outward * (constant / pmax.int(q, .Machine$double.xmin))

  # If the slope is not significant, the set is two rays or the whole line.
  endless <- which(rep_len(leading <= 0, length(d)))
  list(
    estimate = estimate, lwr = replace(pmin.int(near, far), endless, -Inf),
    upr = replace(pmax.int(near, far), endless, Inf),
    unbounded = replace(logical(length(d)), endless, TRUE),
    out_of_range = slope == 0 | estimate < ends[1L] | estimate > ends[2L],
    not_unique = logical(length(d)), undefined = is.na(slope + mean[, 2L])
  )
}
