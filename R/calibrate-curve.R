# Inverts curved bands. Each is tabulated here, and the engine finds where the
# readings cross it (core/calibration/curve.h).
invert_curves <- function(band, readings) {
  count <- length(readings$response)
  readings <- cbind(
    readings$response, rep_len(readings$reach, count),
    rep_len(1 / readings$weight, count)
  )
  found <- matrix(NA_real_, count, 5L)
  domain <- matrix(NA_real_, band$count, 2L)
  undefined <- logical(band$count)
  grid <- range_grid(band)
  known <- which(!is.na(readings[, 1L] + readings[, 3L]))
  for (alike in group_samples(band, known)) {
    own <- if (band$count == 1L) 1L else alike
    points_at <- function(x) band_points(band, x, rep(own[1L], length(x)))
    table <- band_table(points_at, grid)
    undefined[own] <- is.null(table)
    if (is.null(table)) next
    domain[own, ] <- rep(table$domain, each = length(own))
    found[alike, ] <- engine(
      cpp_invert_curve(points_at, table, take_rows(readings, alike))
    )
  }
  found[is.na(found)] <- NA
  list(
    estimate = found[, 1L], lwr = pmax.int(found[, 2L], domain[, 1L]),
    upr = pmin.int(found[, 3L], domain[, 2L]),
    unbounded = is.infinite(found[, 2L]) | is.infinite(found[, 3L]),
    out_of_range = found[, 4L] > 0, not_unique = found[, 5L] > 0,
    undefined = undefined
  )
}

# Samples whose other variables are the same share a curve.
group_samples <- function(band, samples) {
  if (band$count == 1L || !length(samples)) {
    return(if (length(samples)) list(samples))
  }
  group <- first_alike(c(band$others, band$local["weight"]), band$count)
  split(samples, group[samples])
}

# For each of `count` rows, the first that has the same values in all `columns`.
first_alike <- function(columns, count) {
  group <- rep(1, count)
  for (column in columns) {
    column <- cbind(unclass(column))
    for (j in seq_len(ncol(column))) {
      pair <- complex(real = group, imaginary = match(column[, j], column[, j]))
      group <- match(pair, pair)
    }
  }
  group
}

# Where to tabulate the range: evenly, and also where the data is dense.
range_grid <- function(band) {
  x <- band$values
  x <- x[x > band$range[1L] & x < band$range[2L]]
  dense <- if (length(x)) quantile(x, 0:64 / 64, names = FALSE, type = 1L)
  even <- even_grid(band$range[1L], band$range[2L])
  # Rounding alone could order the means of two places that all but coincide.
  cell <- (dense - even[1L]) / (even[2L] - even[1L])
  c(even, dense[abs(cell - round(cell)) > 1e-6 | cell < 0.5])
}

even_grid <- function(from, to) c(from + (to - from) / 256 * 0:255, to)

# The band's `points` on the `grid`, beyond it to the ends of the model's
# `domain`, and where the mean turns. `range` holds the rows of the grid's ends,
# and `monotone` those of the first turns beyond them. NULL if there is no band.
band_table <- function(points_at, grid) {
  points <- sorted_points(points_at(grid))
  if (nrow(points) < 2L) {
    return(NULL)
  }
  ends <- points[c(1L, nrow(points)), "x"]
  low <- points_beyond(points_at, ends[1L], ends[1L] - ends[2L])
  high <- points_beyond(points_at, ends[2L], ends[2L] - ends[1L])
  table <- new_table(rbind(points, low$points, high$points), ends)
  turns <- turning_points(points_at, table)
  if (length(turns)) table <- new_table(rbind(table$points, turns), ends)
  c(table, list(domain = c(low$edge, high$edge)))
}

new_table <- function(points, ends) {
  points <- sorted_points(points)
  range <- match(ends, points[, "x"])
  # The last of `rows` before the mean turns back.
  until_turn <- function(rows) {
    steps <- sign(diff(points[rows, "mean"]))
    rows[match(-steps[steps != 0][1L], steps, nomatch = length(rows))]
  }
  list(points = points, range = range, monotone = c(
    until_turn((range[1L] + 1L):1L), until_turn((range[2L] - 1L):nrow(points))
  ))
}

is_defined <- function(points) {
  is.finite(points[, "mean"] + points[, "unit_variance"])
}

# Those that are defined, each once, in order of x.
sorted_points <- function(points) {
  points <- take_rows(points, is_defined(points))
  rows <- order(points[, "x"])
  take_rows(points, rows[!duplicated(points[rows, "x"])])
}

# The `points` from `end` outward, in steps that grow from a small part of the
# signed `width`, and the `edge` at which the model stops being defined.
points_beyond <- function(points_at, end, width) {
  x <- c(end, end + width * 2^(-16:80 / 2))
  # A pole at 0, as of 1 / x, would fall between two steps.
  past_zero <- match(TRUE, x * sign(end) < 0)
  if (!is.na(past_zero)) x <- append(x, 0, past_zero - 1L)
  points <- points_at(x)
  bad <- match(FALSE, is_defined(points))
  if (is.na(bad)) {
    return(list(points = points, edge = sign(width) * Inf))
  }
  edge <- domain_edge(points_at, x[bad - 1L], x[bad])
  # A curve changes fastest beside its edge, so the steps shrink again there.
  near <- if (is.finite(edge)) points_at(edge + (end - edge) / 2^(1:160 / 2))
  list(points = rbind(points[seq_len(bad - 1L), ], near), edge = edge)
}

# Where the model stops being defined, as log(x) does at 0.
domain_edge <- function(points_at, good, bad) {
  for (round in 1:6) {
    points <- points_at(even_grid(good, bad))
    first <- match(FALSE, is_defined(points)[-1L], nomatch = 256L) + 1L
    good <- points[[first - 1L, "x"]]
    bad <- points[[first, "x"]]
  }
  # A variance that overflows is no edge of the model.
  if (is.finite(points[first, "mean"])) {
    return(sign(bad) * Inf)
  }
  if (abs(good) < abs(bad)) good else bad
}

# The peaks and troughs that lie between the table's points, or NULL.
turning_points <- function(points_at, table) {
  x <- table$points[, "x"]
  mean <- table$points[, "mean"]
  steps <- sign(diff(mean))
  before <- c(0, steps)
  rows <- which(before != 0 & before != c(steps, NA))
  rows <- rows[rows >= table$monotone[1L] & rows <= table$monotone[2L]]
  do.call(rbind, lapply(rows, function(row) {
    turn <- highest_point(points_at, x[row + c(-1L, 1L)], before[row])
    if (isTRUE(before[row] * (turn[["mean"]] - mean[row]) > 0)) turn
  }))
}

# The point between `ends` at which `sign` times the mean is greatest.
highest_point <- function(points_at, ends, sign) {
  for (round in 1:3) {
    points <- points_at(even_grid(ends[1L], ends[2L]))
    top <- max(which.max(sign * points[2:256, "mean"]), 1L) + 1L
    ends <- points[top + c(-1L, 1L), "x"]
  }
  points[top, ]
}
