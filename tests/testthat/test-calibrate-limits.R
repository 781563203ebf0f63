# The worked example of DIN 32645.
din <- data.frame(
  x = 1:10 / 20,
  y = c(3060, 3522, 3707, 4280, 5058, 5510, 5703, 6205, 7156, 7178)
)

assay <- withr::with_seed(2, {
  x <- rep(c(0, 0.5, 1, 2, 5, 10, 20, 50), 4)
  noise <- rnorm(32, sd = sqrt(0.04 + x^2 / 100))
  data.frame(x, g = gl(2, 16), y = 1 + 2 * x + noise)
})

# The three equations that define the limits, by predict().
expect_limits <- function(found, fit, edges = c("upr", "lwr"), others = NULL,
                          ...) {
  band <- function(x, rate) {
    new <- data.frame(c(list(x = x), others))
    predict(fit, new, interval = "prediction", level = 1 - 2 * rate, ...)
  }
  met <- c(
    band(0, 0.01)[, edges[1]], band(found$decision, 0.01)[, "fit"],
    band(found$detection, 0.1)[, edges[2]]
  )
  expect_equal(unname(met), rep(found$response, 3), tolerance = 1e-10)
}

test_that("the limits of DIN 32645's example are the published ones", {
  found <- detection_limit(likelm(y ~ x, din), 0.01, 0.01)
  expect_equal(round(found$decision, 4), 0.0698)
  expect_equal(round(2 * found$decision, 2), 0.14)
  even <- detection_limit(likelm(y ~ x, din), 0.01, 0.5)
  expect_equal(even$detection, found$decision)
})

test_that("lines and curves, rising or falling, meet lm's band", {
  for (formula in c(y ~ x, y ~ poly(x, 2), -y ~ x, -y ~ poly(x, 2))) {
    edges <- if (is.name(formula[[2]])) c("upr", "lwr") else c("lwr", "upr")
    found <- detection_limit(likelm(formula, din), 0.01, 0.1, replicates = 3)
    expect_limits(found, lm(formula, din), edges, weights = 3)
  }
})

test_that("the limits follow weights, noise and other variables", {
  fit <- likelm(y ~ x, assay, weights = 1 / (4 + x^2))
  peer <- lm(y ~ x, assay, weights = 1 / (4 + x^2))
  found <- detection_limit(fit, 0.01, 0.1)
  expect_limits(found, peer, weights = ~ 1 / (4 + x^2))
  fit <- likelm(y ~ x + g, assay, noise = ~ proportional(x))
  new <- data.frame(g = c("1", "2", NA))
  found <- expect_silent(detection_limit(fit, 0.01, 0.1, newdata = new))
  expect_limits(found[1:2, ], fit, others = new[1:2, , drop = FALSE])
  expect_true(all(is.na(found[3, ])))
})

test_that("blanks and samples at the limit are mistaken at the stated rates", {
  withr::local_seed(1)
  rates <- replicate(400, {
    data <- transform(din, y = 20 * x + rnorm(10, sd = 0.5))
    found <- detection_limit(likelm(y ~ x, data), 0.05, 0.1)
    c(
      pnorm(found$response, 0, 0.5, lower.tail = FALSE),
      pnorm(found$response, 20 * found$detection, 0.5)
    )
  })
  errors <- apply(rates, 1, sd) / sqrt(400)
  expect_lt(max(abs(rowMeans(rates) - c(0.05, 0.1)) / errors), 3)
})

test_that("a limit that is missing or extrapolated is warned of", {
  weak <- function(slope) likelm(slope * x + rep(c(1, -1), 5) ~ x, din)
  expect_warning(found <- detection_limit(weak(3)), "never clears")
  expect_identical(found$detection, Inf)
  expect_warning(detection_limit(weak(9)), "beyond the calibrated")
  hook <- likelm(x * (0.49 - x) + rep(c(1, -1), 5) / 1e3 ~ poly(x, 2), din)
  expect_warning(found <- detection_limit(hook), "twice or never")
  expect_true(is.na(found$detection))
  expect_lt(detection_limit(hook, range = c(0, 0.2))$detection, 0.05)
})

test_that("a fit that cannot say how a blank reads is refused", {
  refused <- function(why, fit, ...) {
    expect_likelm_error(detection_limit(fit, ...), why)
  }
  refused("no mean or no noise", likelm(y ~ log(x), din))
  refused("no mean or no noise", likelm(y ~ x, din, weights = 1 / x^2))
  refused("no mean or no noise", likelm(y ~ x, din, noise = ~ log(x)))
  refused("weight of a blank", likelm(y ~ x, din, weights = 1 / y))
  refused("Robust", likelm(y ~ x, din, vcov = "HC3"))
  refused("exact", suppressWarnings(likelm(2 * x ~ x, din)))
  refused("rates of error", likelm(y ~ x, din), 0.95)
  refused("`blank`", likelm(y ~ x, din), blank = 1)
})
