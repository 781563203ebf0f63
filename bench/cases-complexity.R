# Order selection, cross-validation, ridge and Bayes.

source("bench/problems.R", local = TRUE)

# The numbers in a label such as "large 1e6 x 20".
rows_in <- function(size) as.numeric(strsplit(size, " ")[[1L]][2L])
columns_in <- function(size) as.numeric(strsplit(size, " ")[[1L]][4L])

curve_frame <- function(n) {
  x <- stats::runif(n, -5, 5)
  data.frame(x, y = 5 * x^3 - x^2 + x + stats::rnorm(n, sd = 32))
}

# Every order's leave-one-out error from one orthonormal basis.
orders_by_hand <- function(data, most) {
  basis <- stats::poly(data$x, most)
  residuals <- data$y - mean(data$y)
  leverage <- 1 / nrow(data)
  errors <- numeric(most)
  for (order in seq_len(most)) {
    column <- basis[, order]
    residuals <- residuals - column * sum(column * residuals)
    leverage <- leverage + column^2
    errors[order] <- mean((residuals / (1 - leverage))^2)
  }
  errors
}

lm_loo <- function(fit) {
  mean((stats::resid(fit) / (1 - stats::hatvalues(fit)))^2)
}

for (size in c("small 27", "medium 1e4", "large 1e5", "large 1e6")) {
  bench_case(
    "compare_orders", size,
    setup = data <- curve_frame(rows_in(size)),
    ours = compare_orders(y ~ x, data, 1:10)$loo,
    peers = list("poly() by hand" = orders_by_hand(data, 10L)),
    target = if (size == "large 1e5") 5 else NA, tolerance = 1e-8,
    work = if (size == "large 1e5") fit_work(1e5, 2, 12)
  )
  bench_case(
    "best_fit", size,
    setup = {
      data <- curve_frame(rows_in(size))
      table <- compare_orders(y ~ x, data, 3L)
    },
    ours = best_fit(table), peers = list(lm = lm(y ~ poly(x, 3), data)),
    target = 1
  )
  bench_case(
    "bias_variance", size,
    setup = x <- runif(rows_in(size), 0, 6),
    ours = bias_variance(sin, x, 0.3, 1:8),
    peers = list(lm = effects(lm(sin(x) ~ poly(x, 8)))), target = 1
  )
}

lambda <- 10^seq(-2, 4, length.out = 100L)
sizes <- c(
  "small 27 x 3", "medium 1e4 x 10", "medium 2e3 x 300", "medium 100 x 1000",
  "large 1e5 x 50"
)
for (size in sizes) {
  bench_case(
    "likelm_ridge", size,
    setup = data <- normal_frame(rows_in(size), columns_in(size)),
    ours = likelm_ridge(y ~ ., data, lambda),
    peers = list(lm.ridge = MASS::lm.ridge(y ~ ., data, lambda = lambda)),
    target = if (size == "large 1e5 x 50") 8 else NA,
    work = if (size == "large 1e5 x 50") {
      # Each lambda adds two products with the row's 50 coordinates.
      fit_work(1e5, 51) + c(0, 1e5 * (2 * 50^2 + 4 * 50 * 100))
    }
  )
}

for (size in c("small 27 x 3", "medium 1e4 x 10", "large 1e6 x 20")) {
  fitted_all <- quote({
    data <- normal_frame(rows_in(size), columns_in(size))
    fit <- likelm(y ~ ., data)
    less <- likelm(y ~ . - x1, data)
    ridge <- likelm_ridge(y ~ ., data)
    bayes <- likelm_bayes(y ~ ., data)
    peer <- lm(y ~ ., data)
    peer_less <- lm(y ~ . - x1, data)
  })
  pairs <- list(
    "cross_validate, 10-fold" = alist(cross_validate(fit, 10), lm(y ~ ., data)),
    "cross_validate" = alist(cross_validate(fit), lm_loo(peer)),
    "compare_models" = alist(
      compare_models(fit, less),
      data.frame(AIC(peer, peer_less), loo = c(lm_loo(peer), lm_loo(peer_less)))
    ),
    "likelm_bayes" = alist(likelm_bayes(y ~ ., data), lm(y ~ ., data)),
    "log_evidence" = alist(log_evidence(bayes), BIC(peer)),
    "summary, ridge" = alist(summary(ridge), summary(peer)),
    "summary, Bayes" = alist(summary(bayes), summary(peer)),
    "predict, ridge" = alist(
      predict(ridge, data, se.fit = TRUE), predict(peer, data, se.fit = TRUE)
    ),
    "predict, Bayes" = alist(
      predict(bayes, data, se.fit = TRUE), predict(peer, data, se.fit = TRUE)
    )
  )
  for (name in names(pairs)) {
    headline <- name == "cross_validate, 10-fold" && startsWith(size, "large")
    do.call(bench_case, list(
      name, size, fitted_all, pairs[[name]][[1L]],
      call("list", lm = pairs[[name]][[2L]]), if (headline) 8 else 1,
      work = if (headline) fit_work(1e6, 21)
    ))
  }
}

# Bumps, beside what a user would write by hand.
bumps_by_hand <- function(x, df) {
  centres <- seq(min(x), max(x), length.out = df)
  exp(-outer(x, centres, "-")^2 / (2 * (centres[2L] - centres[1L])^2))
}

for (n in c(100, 1e4, 1e6)) {
  size <- paste(c("small", "medium", "large")[log10(n) / 2], n, "x 8")
  bench_case(
    "rbf", size,
    setup = x <- runif(n),
    ours = rbf(x, 8), peers = list(outer = bumps_by_hand(x, 8)), target = 1
  )
  bench_case(
    "compare_orders, rbf", size,
    setup = data <- transform(data.frame(x = runif(n)), y = x^2 + rnorm(n)),
    ours = compare_orders(y ~ x, data, basis = "rbf")$loo,
    peers = list(lm = vapply(1:8, function(df) {
      mean(rstandard(lm(y ~ rbf(x, df), data), type = "predictive")^2)
    }, 0)),
    target = 1, tolerance = 1e-8
  )
}
