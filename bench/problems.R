# Data for the cases of fits and of their methods.

# A response `y` on `p` standard normal columns, x1 to xp.
normal_frame <- function(n, p) {
  data <- lapply(seq_len(p), function(j) stats::rnorm(n))
  names(data) <- paste0("x", seq_len(p))
  data$y <- Reduce(`+`, data) / sqrt(p) + stats::rnorm(n)
  list2DF(data)
}

# The same as `x`, whose first column of `p` is a constant, and `y`.
normal_matrix <- function(n, p) {
  data <- normal_frame(n, p - 1)
  list(x = cbind(one = 1, as.matrix(data[-p])), y = data$y)
}
