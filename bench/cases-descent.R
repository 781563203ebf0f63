# A sparse design with 10 entries a row, in columns chosen at random. Every
# contender must give the same coefficients to 7 digits. X'X has no structure
# for an ordering to find, so its Cholesky factor is dense: 10 GB at 5e4
# columns. The smaller size is one at which that peer finishes.

sizes <- list("medium 1e5 x 5e3" = c(1e5, 5e3), "large 1e6 x 5e4" = c(1e6, 5e4))
for (size in names(sizes)) {
  bench_case(
    "likelm_descent, sparse", size,
    setup = {
      n <- sizes[[size]][1L]
      p <- sizes[[size]][2L]
      x <- Matrix::sparseMatrix(
        rep(seq_len(n), each = 10L), sample.int(p, 10 * n, replace = TRUE),
        x = rnorm(10 * n), dims = c(n, p)
      )
      y <- as.vector(x %*% rnorm(p)) + rnorm(n)
    },
    ours = coef(likelm_descent(x, y, tolerance = 1e-9)),
    peers = list(
      glmnet = as.vector(glmnet::glmnet(
        x, y,
        lambda = 0, intercept = FALSE, thresh = 1e-14
      )$beta),
      `Matrix::Cholesky` = as.vector(Matrix::solve(
        Matrix::Cholesky(Matrix::crossprod(x), super = TRUE),
        Matrix::crossprod(x, y)
      ))
    ),
    tolerance = 1e-7, timeout = 60
  )
}
