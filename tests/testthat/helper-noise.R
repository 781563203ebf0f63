# Three series with gaps, in shuffled rows, whose noise grows with x.
noisy_panel <- function(seed = 1L, n = 60L) {
  set.seed(seed)
  d <- data.frame(
    x = runif(n, 0, 9), z = rnorm(n), w = runif(n, 0.5, 2), g = gl(3L, n / 3L),
    step = rep(seq_len(n / 3L), 3L),
    day = c(replicate(3L, sort(sample(n / 2L, n / 3L))))
  )
  run <- c(stats::filter(rnorm(n), 0.6, "recursive"))
  d$y <- 1 + 2 * d$x - d$z + run * sqrt((1 + d$x^2 / 4) / d$w)
  d[sample(n), ]
}

lake <- data.frame(level = c(LakeHuron), year = c(time(LakeHuron)))

# Noise formulas for that panel, each with its n by n covariance at weight 1 as
# a function of noise_coef()'s parameters.
dense_noises <- function(d) {
  same <- outer(d$g, d$g, "==")
  scaled <- function(sd, correlation = diag(nrow(d))) {
    outer(sd, sd) * correlation
  }
  list(
    list(~ sqrt(x) + z, function(p) {
      scaled(exp(p[1] + p[2] * sqrt(d$x) + p[3] * d$z))
    }),
    list(~g, function(p) scaled(exp(p[1] + c(0, p[2:3])[d$g]))),
    list(~ proportional(x), function(p) {
      scaled(sqrt(exp(2 * p[1]) + exp(2 * p[2]) * d$x^2))
    }),
    list(~ x + ar(day, by = g), function(p) {
      lags <- abs(outer(d$day, d$day, "-"))
      scaled(exp(p[1] + p[2] * d$x), same * p[3]^lags)
    }),
    list(~ proportional(x) + ar(step, 2, g), function(p) {
      lags <- abs(outer(d$step, d$step, "-"))
      scaled(
        sqrt(exp(2 * p[1]) + exp(2 * p[2]) * d$x^2),
        same * ARMAacf(p[3:4], lag.max = max(lags))[lags + 1L]
      )
    })
  )
}

# Calls check(fit, covariance, x, d) for a weighted fit with each of those.
for_each_noise <- function(check, seed = 1L) {
  d <- noisy_panel(seed)
  for (case in dense_noises(d)) {
    fit <- likelm(y ~ x + z, d, weights = d$w, noise = case[[1L]])
    covariance <- function(p) case[[2L]](unname(p)) / sqrt(outer(d$w, d$w))
    check(fit, covariance, cbind(1, d$x, d$z), d)
  }
}

# The derivative of a matrix function in each of its parameters.
matrix_slopes <- function(f, at) {
  slopes <- numDeriv::jacobian(function(p) c(f(p)), at)
  lapply(seq_along(at), function(j) array(slopes[, j], dim(f(at))))
}
