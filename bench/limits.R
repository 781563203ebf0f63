# The machine's limits on two threads, and the least time that they allow.

# A fit with residuals reads its `columns` of doubles twice, writes two more,
# and takes the products of its `width` dense columns.
fit_work <- function(rows, columns, width = columns) {
  rows * c(bytes = 8 * (2 * columns + 2), flops = width^2 + 3 * width)
}

# Measured once, and only if some case needs them.
delayedAssign("machine_limits", {
  withr::with_envvar(
    c(PKG_CXXFLAGS = "-march=native -ffp-contract=fast"),
    Rcpp::sourceCpp("bench/limits.cpp")
  )
  c(bytes = bytes_a_second(), flops = flops_a_second())
})

least_seconds <- function(work) {
  if (is.null(work)) NA else max(work / machine_limits)
}
