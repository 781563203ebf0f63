# Calibration of some readings against 27 standards. investr takes one reading
# a call, so it is timed on the fewest. For more, the peers are vectorised by
# hand: a line's closed form, and bisection on predict() for a curve.

standards <- function() {
  x <- seq(1, 10, length.out = 27)
  data.frame(x, y = 2 * x - 0.05 * x^2 + rnorm(27, sd = 0.1))
}

invert_line_by_hand <- function(peer, y0) {
  x <- peer$model$x
  slope <- coef(peer)[[2L]]
  spread <- sum((x - mean(x))^2)
  reach <- qt(0.975, df.residual(peer)) * sigma(peer) / slope
  shrink <- 1 - reach^2 / spread
  from <- (y0 - mean(peer$model$y)) / slope
  half <- reach * sqrt(shrink * (1 + 1 / length(x)) + from^2 / spread)
  estimate <- mean(x) + from
  data.frame(
    estimate,
    lwr = mean(x) + (from - half) / shrink,
    upr = mean(x) + (from + half) / shrink,
    out_of_range = estimate < min(x) | estimate > max(x)
  )
}

invert_curve_by_hand <- function(peer, y0) {
  lapply(c("fit", "upr", "lwr"), function(edge) {
    x <- rep(5.5, length(y0))
    for (step in 5.5 / 2^(1:30)) {
      band <- predict(peer, data.frame(x), interval = "prediction")
      x <- x + step * sign(y0 - band[, edge])
    }
    x
  })
}

bench_case(
  "inverse_predict, line", "small 1 reading",
  setup = {
    data <- standards()
    fit <- likelm(y ~ x, data)
    peer <- lm(y ~ x, data)
  },
  ours = inverse_predict(fit, 8),
  peers = list(investr = investr::calibrate(peer, 8)), target = 1
)

bench_case(
  "inverse_predict, curve", "small 1 reading",
  setup = {
    data <- standards()
    fit <- likelm(y ~ x + I(x^2), data)
    peer <- do.call(lm, list(y ~ x + I(x^2), data))
  },
  ours = inverse_predict(fit, 8),
  peers = list(investr = investr::invest(peer, 8, data = data)), target = 1
)

sizes <- c("medium 1e4 readings" = 1e4, "large 2e5 readings" = 2e5)
shapes <- list(
  line = list(formula = y ~ x, by_hand = invert_line_by_hand),
  curve = list(formula = y ~ x + I(x^2), by_hand = invert_curve_by_hand)
)
for (size in names(sizes)) {
  for (shape in names(shapes)) {
    bench_case(
      paste0("inverse_predict, ", shape), size,
      setup = {
        data <- standards()
        fit <- likelm(shapes[[shape]]$formula, data)
        peer <- lm(shapes[[shape]]$formula, data)
        y0 <- runif(sizes[[size]], 3, 14)
      },
      ours = inverse_predict(fit, y0),
      peers = list(`by hand` = shapes[[shape]]$by_hand(peer, y0)), target = 1
    )
  }
}
