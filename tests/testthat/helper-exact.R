# Least squares in exact rationals: the oracle for accuracy.

# x' x without rounding. Each column is cut into slices of 16 bits, whose
# products add exactly in double for up to 2^20 rows.
exact_crossprod <- function(x) {
  slices <- NULL
  size <- ncol(x)
  while (any(x != 0)) {
    largest <- pmax(apply(abs(x), 2L, max), 1e-100)
    unit <- rep(2^(ceiling(log2(largest)) - 16), each = nrow(x))
    slice <- round(x / unit) * unit
    slices <- cbind(slices, slice)
    x <- x - slice
  }
  products <- crossprod(slices)
  blocks <- split(seq_len(ncol(slices)), (seq_len(ncol(slices)) - 1L) %/% size)
  total <- gmp::as.bigq(matrix(0, size, size))
  for (i in blocks) for (j in blocks) total <- total + products[i, j]
  total
}

# `x` is a matrix of doubles, or a bigq one. Weights take a few distinct values.
exact_fit <- function(x, y, weights = rep(1, length(y)), offset = 0 * y) {
  p <- ncol(x)
  sums <- 0
  for (weight in setdiff(weights, 0)) {
    at <- which(weights == weight)
    part <- cbind(x[at, , drop = FALSE], y[at], offset[at])
    product <- if (gmp::is.bigq(x)) gmp::crossprod else exact_crossprod
    sums <- sums + product(part) * gmp::as.bigq(weight)
  }
  own <- seq_len(p)
  right <- sums[own, p + 1L] - sums[own, p + 2L]
  total <- sums[p + 1L, p + 1L] - 2 * sums[p + 1L, p + 2L] +
    sums[p + 2L, p + 2L]
  inverse <- solve(sums[own, own])
  coef <- gmp::crossprod(inverse, right)
  rss <- c(total) - sum(coef * right)
  variance <- rss / (sum(weights > 0) - p)
  list(
    coef = as.double(coef), rss = as.double(rss),
    se = sqrt(as.double(c(inverse)[own + p * (own - 1L)] * variance)),
    mean = function(new) as.double(gmp::crossprod(t(gmp::as.bigq(new)), coef)),
    spread = function(new) {
      new <- t(gmp::as.bigq(new))
      forms <- gmp::crossprod(inverse, new) * new
      as.double(gmp::crossprod(forms, gmp::as.bigq(rep(1, p))))
    }
  )
}

exact_powers <- function(x, degree) {
  do.call(cbind, lapply(0:degree, function(k) gmp::as.bigq(x)^k))
}

route_of <- function(fit) {
  if (is.null(as_model(fit)$moments$sums$lo)) "plain" else "extended"
}

relative_error <- function(got, right) max(abs(as.vector(got) / right - 1))

# The extended route keeps 13 digits of everything. The plain one keeps 12, and
# of a coefficient only on the scale of its standard error if that is larger.
expect_exact <- function(fit, exact, route = route_of(fit)) {
  testthat::expect_identical(route_of(fit), route)
  bound <- c(plain = 1e-12, extended = 1e-13)[[route]]
  size <- pmax(abs(exact$coef), if (route == "plain") exact$se else 0)
  errors <- coef(summary(fit))[, "Std. Error"]
  testthat::expect_lt(max(abs(coef(fit) - exact$coef) / size), bound)
  testthat::expect_lt(relative_error(deviance(fit), exact$rss), bound)
  testthat::expect_lt(relative_error(errors, exact$se), bound)
}

# A constant, and p - 1 columns with about this condition number.
conditioned_matrix <- function(n, p, condition) {
  rotation <- qr.Q(qr(matrix(rnorm((p - 1)^2), p - 1)))
  values <- condition^-seq(0, 1, length.out = p - 1)
  cbind(1, matrix(rnorm(n * (p - 1)), n) %*% (values * rotation))
}

few_weights <- function(n) sample(c(0.3, 1.7, 11.1), n, replace = TRUE)
