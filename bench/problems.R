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

# Rows and predictors.
shapes <- list(
  "small 27 x 1" = c(27, 1), "medium 1e4 x 10" = c(1e4, 10),
  "large 1e6 x 20" = c(1e6, 20)
)
