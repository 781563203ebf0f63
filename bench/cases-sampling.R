# Densities, simulation, refits and profiles, beside what a user of lm() would
# write. The peers start from a ready lm fit, as ours do from a likelm one.

both_fits <- function(n, p) {
  data <- as.data.frame(matrix(rnorm(n * p), n))
  data$y <- rowSums(data) + rnorm(n)
  list(data = data, fit = likelm(y ~ ., data), peer = lm(y ~ ., data))
}

refit_by_lm <- function(peer, nsim) {
  refits <- .lm.fit(model.matrix(peer), as.matrix(simulate(peer, nsim)))
  list(refits$coefficients, colMeans(refits$residuals^2))
}

# The closed form by hand. MASS's profile() of a glm refits at every point.
profile_by_lm <- function(peer) {
  n <- nobs(peer)
  limits <- confint(peer, level = 0.99)
  variance <- diag(vcov(peer)) * df.residual(peer)
  top <- c(logLik(peer))
  lapply(seq_along(variance), function(j) {
    value <- seq(limits[j, 1L], limits[j, 2L], length.out = 101L)
    fall <- n / 2 * log1p((value - coef(peer)[[j]])^2 / variance[[j]])
    data.frame(value, logLik = top - fall)
  })
}

sizes <- list(
  "small 27 x 1" = c(n = 27, p = 1, nsim = 1000),
  "medium 1e4 x 5" = c(n = 1e4, p = 5, nsim = 100),
  "large 1e6 x 20" = c(n = 1e6, p = 20, nsim = 10)
)
for (size in names(sizes)) {
  n <- sizes[[size]][["n"]]
  p <- sizes[[size]][["p"]]
  nsim <- sizes[[size]][["nsim"]]
  t <- seq(-3, 3, length.out = 20)
  bench_case(
    "predictive_density", size,
    setup = both <- both_fits(n, p),
    ours = predictive_density(both$fit, both$data, t, sigma = 2),
    peers = list(dnorm = outer(predict(both$peer, both$data), t, dnorm, 2)),
    tolerance = 1e-10, target = 1
  )
  bench_case(
    "simulate", size,
    setup = both <- both_fits(n, p),
    ours = simulate(both$fit, nsim, seed = 1),
    peers = list(lm = simulate(both$peer, nsim, seed = 1)),
    tolerance = 1e-10, target = 1
  )
  bench_case(
    "sample_coef", size,
    setup = both <- both_fits(n, p),
    ours = sample_coef(both$fit, 1000),
    peers = list(
      mvrnorm = MASS::mvrnorm(1000, coef(both$peer), vcov(both$peer))
    ),
    target = 1
  )
  bench_case(
    "sampling_distribution", size,
    setup = both <- both_fits(n, p),
    ours = sampling_distribution(both$fit, nsim),
    peers = list(.lm.fit = refit_by_lm(both$peer, nsim)), target = 1
  )
  bench_case(
    "profile", size,
    setup = both <- both_fits(n, p),
    ours = profile(both$fit),
    peers = list(lm = profile_by_lm(both$peer)), target = 1
  )
  bench_case(
    "confint, profile", size,
    setup = {
      both <- both_fits(n, p)
      profiles <- profile(both$fit, seq_len(p + 1))
    },
    ours = confint(profiles),
    peers = list(lm = confint(both$peer)), tolerance = 1e-10, target = 1
  )
  bench_case(
    "print, profile", size,
    setup = {
      both <- both_fits(n, p)
      profiles <- profile(both$fit)
    },
    ours = utils::capture.output(profiles),
    peers = list(lm = utils::capture.output(summary(both$peer))), target = 1
  )
  bench_case(
    "print, sampling_distribution", size,
    setup = {
      both <- both_fits(n, p)
      refits <- sampling_distribution(both$fit, nsim)
    },
    ours = utils::capture.output(refits),
    peers = list(summary = utils::capture.output(summary(refits$coef))),
    target = 1
  )
  bench_case(
    "plot, profile", size,
    setup = {
      both <- both_fits(n, p)
      profiles <- profile(both$fit, 2L)
    },
    ours = withr::with_pdf(NULL, plot(profiles)),
    peers = list(lm = withr::with_pdf(NULL, {
      plot(profile_by_lm(both$peer)[[2L]], type = "l")
      abline(v = confint(both$peer)[2L, ])
      legend("top", c("maximum", "interval"), lty = 1:2)
    })),
    target = 1
  )
  bench_case(
    "plot, sampling_distribution", size,
    setup = {
      both <- both_fits(n, p)
      refits <- sampling_distribution(both$fit, nsim)
    },
    ours = withr::with_pdf(NULL, plot(refits, 2L)),
    peers = list(hist = withr::with_pdf(NULL, {
      hist(refits$coef[, 2L], freq = FALSE)
      error <- sqrt(vcov(both$peer)[2L, 2L])
      curve(dnorm(x, coef(both$peer)[2L], error), add = TRUE)
      legend("top", c("refits", "theory"), lty = 1:2)
    })),
    target = 1
  )
}

bench_case(
  "sampling_distribution, 10,000 refits", "small 50-point cubic",
  setup = {
    data <- data.frame(x = runif(50, -5, 5))
    data$y <- with(data, 5 * x^3 - x^2 + x + rnorm(50, sd = 32))
    fit <- likelm(y ~ poly(x, 3, raw = TRUE), data)
    peer <- lm(y ~ poly(x, 3, raw = TRUE), data)
  },
  ours = sampling_distribution(fit, 1e4),
  peers = list(.lm.fit = refit_by_lm(peer, 1e4)), target = 2
)

# The same time at any n: the ratio is 1 but for the clock's noise.
bench_case(
  "loglik_at, 200 x 200 grid", "large 1e6 x 1",
  setup = {
    few <- both_fits(100, 1)$fit
    many <- both_fits(1e6, 1)$fit
    axis <- seq(-1, 1, length.out = 200)
    grid <- unname(as.matrix(expand.grid(axis, axis)))
  },
  ours = loglik_at(many, grid),
  peers = list(`the same at n = 100` = loglik_at(few, grid)), target = 0.9
)
