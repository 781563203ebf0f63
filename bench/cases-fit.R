# Fitting. Ours is always the complete fit, with residuals and fitted values,
# though from a large data frame the latter wait until they are read.

source("bench/problems.R", local = TRUE)

# Matrices: rows, columns and the target.
matrices <- list(
  "small 27 x 2" = c(27, 2, 1), "medium 1e4 x 10" = c(1e4, 10, 1),
  "large 1e6 x 5" = c(1e6, 5, 3), "large 1e6 x 20" = c(1e6, 20, 3),
  "large 1e5 x 200" = c(1e5, 200, 2), "large 1e4 x 1000" = c(1e4, 1000, 1.3),
  "large 999983 x 13" = c(999983, 13, 1), "large 70001 x 67" = c(70001, 67, 1)
)
for (size in names(matrices)) {
  shape <- matrices[[size]]
  if (startsWith(size, "large")) {
    bench_case(
      "likelm_fit", size,
      setup = m <- normal_matrix(shape[1L], shape[2L]),
      ours = likelm_fit(m$x, m$y),
      peers = list(flm = collapse::flm(m$y, m$x, method = "chol")),
      target = shape[3L], work = fit_work(shape[1L], shape[2L] + 1)
    )
  } else {
    bench_case(
      "likelm_fit", size,
      setup = m <- normal_matrix(shape[1L], shape[2L]),
      ours = likelm_fit(m$x, m$y), peers = list(lm.fit = lm.fit(m$x, m$y)),
      target = shape[3L]
    )
  }
}

bench_case(
  "likelm", "small 27 x 1",
  ours = likelm(time ~ year, olympic100m),
  peers = list(lm = lm(time ~ year, olympic100m)), target = 2
)

bench_case(
  "likelm, transformed terms", "small 32 x 2",
  ours = likelm(log(mpg) ~ log(wt) + I(hp^2), mtcars),
  peers = list(lm = lm(log(mpg) ~ log(wt) + I(hp^2), mtcars)), target = 1
)

bench_case(
  "likelm, a user's function", "small 27 x 1",
  setup = bend <- function(x) (x - 1900)^2,
  ours = likelm(time ~ bend(year), olympic100m),
  peers = list(lm = lm(time ~ bend(year), olympic100m)), target = 1
)

bench_case(
  "likelm, then predict", "small 27 x 1",
  ours = predict(
    likelm(time ~ year, olympic100m), olympic100m_later,
    interval = "prediction"
  ),
  peers = list(lm = predict(
    lm(time ~ year, olympic100m), olympic100m_later,
    interval = "prediction"
  )),
  target = 1.5, tolerance = 1e-8
)

# Fits `formula` to the `data` of `setup`, beside speedlm() and lm(). `...` are
# further arguments for all three, unevaluated.
formula_case <- function(name, size, setup, formula, target = 1, work = NULL,
                         ...) {
  arguments <- c(formula, quote(data), as.list(substitute(list(...)))[-1L])
  fit <- function(fitter) as.call(c(fitter, arguments))
  do.call(bench_case, list(
    name, size,
    setup = substitute(setup), ours = fit(quote(likelm)),
    peers = call(
      "list",
      speedlm = fit(quote(speedglm::speedlm)), lm = fit(quote(lm))
    ),
    target = target, work = work
  ), envir = parent.frame())
}

formula_case("likelm", "medium 1e4 x 10", data <- normal_frame(1e4, 10), y ~ .)

large <- "large 1e6 x 20"
twenty <- stats::reformulate(paste0("x", 1:20), "y")
formula_case(
  "likelm", large, data <- normal_frame(1e6, 20), twenty, 30, fit_work(1e6, 21)
)
formula_case(
  "likelm, weights and 5% missing", large,
  setup = {
    data <- normal_frame(1e6, 20)
    data$x3[sample(1e6, 5e4)] <- NA
    data$w <- runif(1e6, 0.5, 2)
  },
  twenty, 10, fit_work(1e6, 22),
  weights = w
)
formula_case(
  "likelm, a collinear column", large,
  data <- transform(normal_frame(1e6, 20), x20 = 2 * x1), twenty, 10,
  fit_work(1e6, 21)
)

# Shapes that nothing was tuned to: each changes a plain frame of 7 predictors.
changes <- alist(
  "odd sizes" = data,
  "integer columns" = data[1:7] <- lapply(data[1:7] * 100, as.integer),
  "logical columns" = data[1:7] <- lapply(data[1:7], `>`, 0),
  "character columns" = data[1:2] <- lapply(5:6, function(levels) {
    sample(letters[seq_len(levels)], n, TRUE)
  }),
  "5% missing" = data$x2[sample(n, n / 20)] <- NA,
  "a collinear column" = data$x7 <- data$x1 - data$x2,
  "badly conditioned" = data[2:7] <- data[2:7] * 1e-5 + data$x1
)
seven <- stats::reformulate(paste0("x", 1:7), "y")
heights <- c("medium 10007 x 7" = 10007, "large 999983 x 7" = 999983)
for (size in names(heights)) {
  n <- heights[[size]]
  for (name in names(changes)) {
    formula_case(
      paste("likelm,", name), size,
      setup = {
        data <- normal_frame(n, 7)
        eval(changes[[name]])
      },
      seven
    )
  }
  formula_case(
    "likelm, weights", size, data <- cbind(normal_frame(n, 7), w = runif(n)),
    seven,
    weights = w
  )
  formula_case(
    "likelm, subset", size, data <- normal_frame(n, 7), seven,
    subset = x1 > 0
  )
  formula_case(
    "likelm, interactions", size,
    data <- cbind(normal_frame(n, 3), g = factor(sample(4, n, TRUE))),
    y ~ x1 * x2 + g * x3
  )
}

for (levels in c(50, 1000)) {
  bench_case(
    paste("likelm, factors of", levels, "and 10 levels"), "large 1e6",
    setup = {
      data <- normal_frame(1e6, 2)
      data$g <- factor(sample(levels, 1e6, TRUE))
      data$h <- factor(sample(10, 1e6, TRUE))
      data$y <- data$y + rnorm(levels)[data$g] + rnorm(10)[data$h]
    },
    ours = coef(likelm(y ~ x1 + x2 + g + h, data))[2:3],
    peers = list(
      feols = coef(fixest::feols(y ~ x1 + x2 | g + h, data, nthreads = 2L))
    ),
    target = if (levels == 50) 6 else 2, tolerance = 1e-6,
    work = fit_work(1e6, 4)
  )
}

for (raw in c(TRUE, FALSE)) {
  bench_case(
    paste("likelm, poly(x, 8),", if (raw) "raw" else "orthogonal"), "large 1e6",
    setup = data <- normal_frame(1e6, 1),
    ours = likelm(y ~ poly(x1, 8, raw = raw), data),
    peers = list(
      feols = fixest::feols(y ~ poly(x1, 8, raw = TRUE), data, nthreads = 2L),
      lm = lm(y ~ poly(x1, 8, raw = raw), data)
    ),
    target = 25, work = fit_work(1e6, 2, 10)
  )
}

# The megabytes of all the vectors that R allocates for a fit, kept or not.
fit_megabytes <- function(data) {
  likelm(y ~ ., utils::head(data, 100L))
  log <- tempfile()
  on.exit(unlink(log))
  utils::Rprofmem(log)
  likelm(y ~ ., data)
  utils::Rprofmem(NULL)
  lines <- grep("^[0-9]+ :", readLines(log), value = TRUE)
  sum(as.numeric(sub(" :.*", "", lines))) / 1e6
}

fit_seconds <- function(data) {
  force(data)
  fit <- first_run(function() likelm(y ~ ., data))
  time_interleaved(list(fit))
}

bench_figure(
  "likelm, memory allocated", large, fit_megabytes(normal_frame(1e6, 20)), "MB",
  at_most = 10
)

bench_figure(
  "machine, memory read", "large", machine_limits()[1L] / 1e9, "GB/s"
)
bench_figure(
  "machine, arithmetic", "large", machine_limits()[2L] / 1e9, "Gflop/s"
)

# 1 if the cost is linear in the rows.
costs <- list(time = fit_seconds, memory = fit_megabytes)
for (name in names(costs)) {
  cost <- costs[[name]]
  bench_figure(
    paste("likelm,", name, "a row"), "large 1e7 x 20",
    cost(normal_frame(1e7, 20)) / cost(normal_frame(1e6, 20)) / 10,
    "x that at 1e6",
    at_most = 1.25
  )
}
