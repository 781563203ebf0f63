# Small sums and tail probabilities.

euclidean <- function(x) norm(cbind(x), "F")

nan_to_na <- function(x) replace(x, is.nan(x), NA)

# An integer, as lm() gives, whenever it fits in one.
as_count <- function(n) {
  if (max(n) <= .Machine$integer.max) as.integer(n) else n
}

# The weighted mean square of each column.
mean_squares <- function(misses, weights = NULL) {
  squares <- misses^2
  if (!is.null(weights)) squares <- squares * (weights / mean(weights))
  .colMeans(squares, NROW(misses), NCOL(misses))
}

# Both are NA where there is nothing to test.
f_tail <- function(f, df, residual_df) {
  pf(f, pmax(df, 1), pmax(residual_df, 1), lower.tail = FALSE)
}

chisq_tail <- function(statistic, df) {
  pchisq(statistic, replace(df, df == 0, NA), lower.tail = FALSE)
}

normal_deviates <- function(rows, columns) {
  matrix(rnorm(as.double(rows) * columns), rows, columns)
}

is_constant <- function(x) {
  limits <- range(unclass(x), na.rm = TRUE)
  limits[1L] == limits[2L]
}
