# Complete fits of noise that varies or is correlated. Ours include the REML
# estimates and their corrections; the peers' are ML alone.

source("bench/problems.R", local = TRUE)

varying_frame <- function(n) {
  data <- normal_frame(n, 10)
  data$y <- data$x1 - data$x3 + stats::rnorm(n) * exp(data$x1 / 2 - data$x2 / 4)
  data
}

# Weighted least squares and one scoring step for log(sigma), in turn.
score_by_hand <- function(x, z, y) {
  information <- 2 * crossprod(z)
  gamma <- numeric(ncol(z))
  repeat {
    scale <- exp(-drop(z %*% gamma))
    scaled <- x * scale
    coef <- solve(crossprod(scaled), crossprod(scaled, y * scale))
    standard <- drop(y - x %*% coef) * scale
    step <- solve(information, crossprod(z, standard^2 - 1))
    gamma <- gamma + step
    if (max(abs(step)) < 1e-6) {
      return(drop(coef))
    }
  }
}

bench_case(
  "likelm, two noise terms", "large 1e6 x 10",
  setup = {
    data <- varying_frame(1e6)
    x <- model.matrix(y ~ ., data)
    z <- x[, 1:3]
  },
  ours = coef(likelm(y ~ ., data, noise = ~ x1 + x2)),
  peers = list(`scoring by hand` = score_by_hand(x, z, data$y)),
  target = 3, tolerance = 1e-6
)

bench_case(
  "likelm, two noise terms", "medium 1e5 x 10",
  setup = data <- varying_frame(1e5),
  ours = coef(likelm(y ~ ., data, noise = ~ x1 + x2)),
  peers = list(gamlss = coef(
    gamlss::gamlss(y ~ ., ~ x1 + x2, data = data, trace = FALSE)
  )),
  target = 40, tolerance = 1e-4
)

bench_case(
  "likelm, a power of x", "small 50 x 2",
  ours = coef(likelm(dist ~ speed, cars, noise = ~ log(speed))),
  peers = list(gls = coef(nlme::gls(
    dist ~ speed, cars,
    weights = nlme::varPower(form = ~speed), method = "ML"
  ))),
  target = 2, tolerance = 1e-4
)

bench_case(
  "likelm, AR(1)", "medium 1e5 x 10",
  setup = {
    data <- normal_frame(1e5, 10)
    data$y <- data$x1 + c(stats::arima.sim(list(ar = 0.6), 1e5))
    x <- as.matrix(data[1:10])
    data$t <- seq_len(1e5)
  },
  ours = unname(coef(likelm(y ~ . - t, data, noise = ~ ar(t)))),
  peers = list(arima = unname(coef(arima(data$y, c(1, 0, 0), xreg = x)))[-1L]),
  target = 200, tolerance = 1e-3
)
