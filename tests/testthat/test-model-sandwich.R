panel <- function(n = 600L, firms = 40L, years = 25L) {
  set.seed(13)
  d <- data.frame(
    x = rnorm(n), z = runif(n), w = rexp(n), f = factor(sample(12L, n, TRUE)),
    g = sample(firms, n, TRUE), h = sample(years, n, TRUE)
  )
  shocks <- rnorm(firms)[d$g] + rnorm(years)[d$h]
  d$y <- d$x + shocks * (1 + d$x + d$z) + rnorm(n) * (1 + abs(d$x))
  d
}
every_vcov <- list("HC0", "HC1", "HC2", "HC3", ~g, ~ g + h)

meat_of <- function(fit, vcov, data = NULL) {
  spec <- read_vcov(vcov)
  robust_meat(as_model(fit), spec, cluster_columns(spec, data))
}

covariance_of <- function(fit, vcov, data = NULL) {
  root <- coef_root(as_model(fit))$hi %*% meat_of(fit, vcov, data)$root
  tcrossprod(root[!is.na(coef(fit)), , drop = FALSE])
}

mean_variances <- function(fit, vcov, data) {
  model <- as_model(fit)
  coordinates <- row_values(model, rows_for(model), row_root(model)$root)
  rowSums((coordinates %*% meat_of(fit, vcov, data)$root)^2)
}

# From the model matrix of complete rows of positive weight.
dense_covariance <- function(formula, d, vcov, w = rep(1, nrow(d))) {
  x <- model.matrix(formula, d) * sqrt(w)
  solved <- qr(x)
  n <- nrow(x)
  q <- qr.Q(solved)
  scores <- q * qr.resid(solved, d$y * sqrt(w))
  meat <- if (is.character(vcov)) {
    left <- 1 - rowSums(q^2)
    divisor <- list(HC0 = 1, HC1 = 1 - ncol(x) / n, HC2 = left, HC3 = left^2)
    crossprod(scores / sqrt(divisor[[vcov]]))
  } else {
    ways <- d[all.vars(vcov)]
    by <- function(labels) crossprod(rowsum(scores, labels))
    total <- by(ways[[1L]])
    if (length(ways) == 2L) {
      total <- total + by(ways[[2L]]) - by(do.call(paste, ways))
    }
    count <- min(lengths(lapply(ways, unique)))
    total * count / (count - 1) * (n - 1) / (n - ncol(x))
  }
  parts <- eigen(meat, symmetric = TRUE)
  root <- parts$vectors %*% diag(sqrt(pmax(parts$values, 0)), ncol(x))
  tcrossprod(backsolve(qr.R(solved), root))
}

expect_dense <- function(fit, formula, d, vcov, w = rep(1, nrow(d)), data = d) {
  got <- suppressWarnings(
    covariance_of(fit, vcov, data),
    classes = "likelm_indefinite"
  )
  right <- dense_covariance(formula, d, vcov, w)
  unit <- max(right)
  expect_equal(got / unit, right / unit, tolerance = 1e-11)
}

test_that("the covariances are sandwich's", {
  skip_if_not_installed("sandwich")
  d <- panel()
  fit <- likelm(y ~ x + z, d, weights = w)
  peer <- lm(y ~ x + z, d, weights = w)
  expect_peer <- function(vcov, right) {
    expect_equal(covariance_of(fit, vcov, d), unname(right), tolerance = 1e-11)
  }
  for (type in every_vcov[1:4]) expect_peer(type, sandwich::vcovHC(peer, type))
  expect_peer(~g, sandwich::vcovCL(peer, d$g, type = "HC1"))
  two_way <- sandwich::vcovCL(peer, d[c("g", "h")], "HC0", cadjust = FALSE)
  expect_peer(~ g + h, two_way * 25 / 24 * 599 / 597)
})

test_that("degrees of freedom are n - p, or one less than the fewer clusters", {
  d <- panel()
  fit <- likelm(y ~ x, d)
  expect_equal(meat_of(fit, "HC2")$df, 598)
  found <- meat_of(fit, ~ paste("firm", g) + factor(h, 1:99), d)
  expect_identical(found$df, 24L)
  expect_identical(unname(found$clusters), c(40L, 25L))
  expect_identical(found$root, meat_of(fit, ~ g + h, d)$root)
})

test_that("only the rows in use of positive weight count, also once saved", {
  d <- panel()
  d$w[d$g == 3L | d$h == 4L] <- 0
  d$x[5:9] <- NA
  d$g[c(5L, which(d$h == 4L))] <- NA
  chosen <- c(500:1, 20:30)
  fit <- likelm(
    y ~ x + z, d,
    weights = w, subset = chosen, na.action = na.exclude
  )
  kept <- subset(d[chosen, ], w > 0 & !is.na(x))
  for (vcov in every_vcov) {
    expect_dense(fit, y ~ x + z, kept, vcov, kept$w, d)
    expect_dense(reloaded(fit), y ~ x + z, kept, vcov, kept$w, d)
  }
})

test_that("clusters too many for a table follow the rows in use", {
  d <- panel(80000L, 50000L)
  d$w[d$z < 0.1] <- 0
  fit <- likelm(y ~ x + z, d, weights = w, subset = 70000:1)
  kept <- subset(d[1:70000, ], w > 0)
  for (vcov in c(~g, ~ g + h)) {
    expect_dense(fit, y ~ x + z, kept, vcov, kept$w, d)
  }
})

test_that("aliased columns are left out, and coded factors are right", {
  d <- panel()
  for (vcov in every_vcov) {
    expect_dense(likelm(y ~ x + I(2 * x) + z, d), y ~ x + z, d, vcov)
    expect_dense(likelm(y ~ f * x, d, weights = w), y ~ f * x, d, vcov, d$w)
    expect_dense(likelm(y ~ 1, d), y ~ 1, d, vcov)
    expect_identical(dim(meat_of(likelm(y ~ 0, d), vcov, d)$root), c(0L, 0L))
  }
})

test_that("timestamps keep the digits of the centred variable", {
  d <- transform(panel(), t = round(100 * x))
  d$stamp <- 1.7e9 + d$t
  stamped <- likelm(y ~ poly(stamp, 2, raw = TRUE), d)
  x <- model.matrix(~ t + I(t^2), d)
  for (vcov in every_vcov) {
    right <- dense_covariance(y ~ t + I(t^2), d, vcov)
    got <- covariance_of(stamped, vcov, d)
    expect_equal(got[3L, 3L] / right[3L, 3L], 1, tolerance = 1e-11)
    expect_equal(
      mean_variances(stamped, vcov, d), unname(rowSums(x %*% right * x)),
      tolerance = 1e-11
    )
  }
})

test_that("the units of the response and of the weights do not matter", {
  d <- panel()
  fit <- likelm(y ~ x, d, weights = w)
  for (vcov in every_vcov) {
    for (unit in c(1e-120, 1e120)) {
      scaled <- likelm(I(y * unit) ~ x, d, weights = w * unit)
      expect_equal(
        covariance_of(scaled, vcov, d) / unit^2, covariance_of(fit, vcov, d),
        tolerance = 1e-11
      )
    }
  }
})

test_that("few clusters give a singular root, and an exact fit a zero one", {
  d <- panel(firms = 3L)
  fit <- likelm(y ~ f + x, d)
  expect_dense(fit, y ~ f + x, d, ~g)
  expect_identical(sum(colSums(meat_of(fit, ~g, d)$root^2) > 0), 2L)
  exact <- without_exact_warning(likelm(I(2 * x) ~ x, d))
  for (vcov in every_vcov) {
    expect_equal(meat_of(exact, vcov, d)$root, matrix(0, 2L, 2L))
  }
})

test_that("negative variances become 0, whatever the units", {
  d <- panel(firms = 3L, years = 4L)
  formulas <- c(y ~ f + x, y ~ I(1e6 * x + 5e6) + f)
  variances <- lapply(formulas, function(formula) {
    expect_warning(
      found <- mean_variances(likelm(formula, d), ~ g + h, d),
      "negative variance"
    )
    found
  })
  expect_equal(variances[[1L]], variances[[2L]], tolerance = 1e-11)
  fit <- likelm(y ~ f + x, d)
  expect_silent(nested <- covariance_of(fit, ~ g + g:h, d))
  expect_equal(nested, covariance_of(fit, ~g, d), tolerance = 1e-11)
})

test_that("a leverage near 1 keeps its digits, and one of 1 is refused", {
  d <- data.frame(x = c(1:5, 1e4), y = c(2, 1, 4, 3, 6, 0))
  rownames(d) <- letters[1:6]
  fit <- likelm(y ~ x, d)
  # HC3 sums the squared changes from leaving each row out.
  changes <- sapply(1:6, function(i) coef(likelm(y ~ x, d[-i, ])) - coef(fit))
  right <- unname(tcrossprod(changes))
  expect_equal(covariance_of(fit, "HC3"), right, tolerance = 1e-11)
  lone <- likelm(y ~ I(x == 4), d)
  for (type in c("HC2", "HC3")) {
    expect_likelm_error(meat_of(lone, type), "leverage is 1 in row d\\.")
  }
})

test_that("a group with little noise keeps its digits beside a noisy one", {
  for (n in c(600L, 100000L)) {
    d <- transform(panel(n), y = y * ifelse(z < 0.5, 1, 1e4))
    fit <- likelm(y ~ I(z >= 0.5), d)
    for (vcov in list("HC0", ~g)) {
      quiet <- d[d$z < 0.5, ]
      scores <- (quiet$y - mean(quiet$y)) / nrow(quiet)
      if (!is.character(vcov)) {
        scores <- rowsum(scores, quiet$g) * sqrt(40 / 39 * (n - 1) / (n - 2))
      }
      got <- covariance_of(fit, vcov, d)[1L]
      expect_equal(got / sum(scores^2), 1, tolerance = 1e-11)
    }
  }
})

test_that("clusters that cannot be used are named", {
  d <- panel()
  fit <- likelm(y ~ x, d, subset = -1)
  expect_likelm_error(meat_of(fit, ~g, d[-1L, ]), "`g` in `vcov` has 599 rows")
  d$h[-1L] <- 99L
  expect_likelm_error(meat_of(fit, ~ g + h, d), "`h` in `vcov` has only one")
  d$g[7L] <- NA
  expect_likelm_error(meat_of(fit, ~g, d), "`g` .* is missing in row 7\\.")
})

for (kernel in cpp_kernels()) {
  test_that(paste("the", kernel, "kernel is right, on 1 or 2 threads"), {
    skip_if_not_installed("withr")
    withr::local_options(likelm.kernel = kernel)
    d <- panel(100003L, 3000L, 50L)
    # Both have too many clusters for a table. One of `giant` spans stripes.
    d$many <- sample(6e4, nrow(d), TRUE)
    d$giant <- ifelse(d$z < 0.6, 0L, seq_len(nrow(d)))
    fit <- likelm(y ~ x + z, d, weights = w)
    for (vcov in c(every_vcov, ~giant, ~ many + giant)) {
      withr::local_options(likelm.threads = 1)
      alone <- meat_of(fit, vcov, d)
      withr::local_options(likelm.threads = 2)
      expect_identical(meat_of(fit, vcov, d), alone)
      expect_dense(fit, y ~ x + z, d, vcov, d$w)
    }
  })
}
