limits_of <- function(found) {
  unname(as.matrix(found[c("estimate", "lwr", "upr")]))
}

flags_of <- function(found) {
  flags <- found[c("out_of_range", "unbounded", "not_unique")]
  apply(flags, 1, function(row) paste(names(which(row)), collapse = " "))
}

# At the estimate lm's mean is the reading, and at each limit its band's edge.
expect_inverts <- function(found, peer, others = list(), weights = 1) {
  band_at <- function(x) {
    new <- data.frame(c(list(x = x), others))
    predict(peer, new, interval = "prediction", weights = weights)
  }
  edge <- function(x) apply(abs(band_at(x)[, -1] - found$response), 1, min)
  scale <- 1e-11 * diff(range(fitted(peer)))
  expect_lt(max(abs(band_at(found$estimate)[, 1] - found$response)), scale)
  expect_lt(max(edge(found$lwr), edge(found$upr)), scale)
  expect_true(all(found$lwr < found$estimate & found$estimate < found$upr))
}

standards <- withr::with_seed(1, {
  x <- rep(c(0.5, 1, 2, 4, 6, 8, 10), 2)
  data.frame(x, g = gl(2, 7), z = runif(14), e = rnorm(14, sd = 0.05))
})

test_that("a line's interval is investr's inversion interval", {
  skip_if_not_installed("investr")
  for (slope in c(2, -0.03)) {
    data <- transform(standards, y = 1 + slope * x + e)
    fit <- likelm(y ~ x, data)
    peer <- function(y0, ...) {
      found <- investr::calibrate(lm(y ~ x, data), y0, level = 0.9, ...)
      unname(unlist(found[1:3]))
    }
    y0 <- 1 + slope * c(-3, 0.7, 5, 14)
    found <- inverse_predict(fit, y0, level = 0.9)
    expect_equal(limits_of(found), t(sapply(y0, peer)), tolerance = 1e-12)
    expect_identical(found$out_of_range, c(TRUE, FALSE, FALSE, TRUE))

    found <- inverse_predict(fit, y0, Inf, level = 0.9)
    expect_equal(limits_of(found), t(sapply(y0, peer, mean.response = TRUE)))
    readings <- list(a = y0[3] + c(0.1, -0.05, 0.02), b = y0[2])
    found <- inverse_predict(fit, readings, level = 0.9)
    expect_equal(limits_of(found), unname(t(sapply(readings, peer))))
    table <- rbind(a = readings$a, b = c(NA, readings$b, NA))
    expect_identical(inverse_predict(fit, table, level = 0.9), found)
  }
})

test_that("curves and transformed predictors are inverted to full precision", {
  formulas <- list(
    y ~ x, y ~ 0 + x, y ~ I(2 * x), y ~ log(x), y ~ poly(x, 2), y ~ sqrt(x),
    y ~ I(1 / x), y ~ x + I(x^2), y ~ poly(sqrt(x), 2, raw = TRUE),
    y ~ splines::ns(x, 3), y ~ splines::ns(log(x + 0.6), 3),
    y ~ exp(x / 5), y ~ x + offset(x^2), y ~ log(x + 1)
  )
  for (formula in formulas) {
    rough <- lm(formula, transform(standards, y = 9 * x^0.8))
    data <- transform(standards, y = fitted(rough) + e)
    if ("offset" %in% all.names(formula)) data$y <- data$x + data$x^2 + data$e
    peer <- lm(formula, data)
    y0 <- unname(predict(peer, data.frame(x = c(0.4, 0.77, 3, 9.9, 11))))
    found <- inverse_predict(likelm(formula, data), y0)
    expect_inverts(found, peer)
    expect_equal(found$estimate, c(0.4, 0.77, 3, 9.9, 11), tolerance = 1e-12)
    expect_identical(
      flags_of(found), c("out_of_range", rep("", 3), "out_of_range")
    )
  }
})

test_that("weights and replicates set a reading's noise", {
  data <- transform(standards, y = 1 + 2 * x + x * e, w = 1 / x^2)
  y0 <- c(2.5, 9, 20)
  peer <- lm(y ~ x, data, weights = w)
  fit <- likelm(y ~ x, data, weights = w)
  found <- inverse_predict(fit, y0, c(1, 2, 3), weights = c(2, 0.1, 0.01))
  expect_inverts(found, peer, weights = c(2, 0.2, 0.03))
  expect_inverts(
    inverse_predict(fit, y0, newdata = list(w = 3)), peer, weights = 3
  )
  expect_inverts(
    inverse_predict(fit, y0, weights = ~ 1 / x), peer, weights = ~ 1 / x
  )

  found <- inverse_predict(likelm(y ~ x, data, weights = 1 / x^2), y0, 2)
  expect_inverts(found, peer, weights = ~ 2 / x^2)
  found <- inverse_predict(likelm(y ~ x, data, weights = 1 / y), y0)
  expect_inverts(found, lm(y ~ x, data, weights = 1 / y), weights = 1 / y0)

  expect_likelm_error(inverse_predict(fit, y0), "Give `weights`")
  expect_likelm_error(inverse_predict(fit, y0, weights = 0), "weight 0")
})

test_that("a blank below a line weighted by 1 / x has a negative estimate", {
  data <- transform(standards, y = 1 + 2 * x + e)
  found <- inverse_predict(likelm(y ~ x, data, weights = 1 / x), 0.8)
  line <- coef(lm(y ~ x, data, weights = 1 / x))
  expect_equal(found$estimate, (0.8 - line[[1]]) / line[[2]])
  expect_identical(flags_of(found), "out_of_range")
})

test_that("each sample is read at its own values of the other variables", {
  data <- transform(standards, y = x * as.integer(g) + z + sqrt(x) + e)
  others <- data.frame(g = c("2", "1", "2", "2"), z = c(0.1, 0.5, 0.1, 0.9))
  for (formula in c(y ~ x * g + z, y ~ (x + sqrt(x)) * g + z)) {
    fit <- likelm(formula, data)
    found <- inverse_predict(fit, 5:8, newdata = others)
    expect_inverts(found, lm(formula, data), others)
    found <- inverse_predict(fit, 5:8, newdata = others[2, ], along = "x")
    expect_inverts(found, lm(formula, data), others[2, ])

    gaps <- transform(others, z = c(NA, z[-1]))
    found <- expect_silent(inverse_predict(fit, c(5, NA, 7, 8), newdata = gaps))
    expect_identical(
      rowSums(is.na(found[-1])), c(6, 6, 0, 0), ignore_attr = TRUE
    )
  }
})

test_that("intervals cover the true x, for a line and for a weighted curve", {
  set.seed(1)
  x <- c(1, 2, 3, 5, 8, 9, 12, 13)
  covered <- replicate(500, {
    y <- x + rnorm(8)
    line <- inverse_predict(likelm(y ~ x), list(4 + rnorm(3)))
    y <- 10 * x - 0.2 * x^2 + x * rnorm(8, sd = 0.3)
    fit <- likelm(y ~ x + I(x^2), weights = 1 / x^2)
    both <- rbind(line, inverse_predict(fit, 36.8 + rnorm(1, sd = 1.2)))
    both$lwr <= 4 & 4 <= both$upr
  })
  expect_lt(max(abs(rowMeans(covered) - 0.95)), 3 * sqrt(0.95 * 0.05 / 500))
})

test_that("a hump has two solutions, one that a range chooses, or none", {
  data <- transform(standards, y = 30 - (x - 5.3)^2 + e)
  fit <- likelm(y ~ poly(x, 2, raw = TRUE), data)
  peer <- lm(y ~ poly(x, 2, raw = TRUE), data)
  w <- unname(coef(peer))
  top <- w[1] - w[2]^2 / (4 * w[3])
  found <- inverse_predict(fit, c(20, top - 1e-8, top + 0.01, 40, -20))
  expect_identical(found$estimate, rep(NA_real_, 5))
  expect_identical(flags_of(found), c(
    "not_unique", "not_unique", "out_of_range", "out_of_range",
    "out_of_range not_unique"
  ))
  # Just above the top, the band still holds the reading.
  expect_identical(is.na(found$lwr), c(FALSE, FALSE, FALSE, TRUE, FALSE))

  left <- inverse_predict(fit, c(20, 25), range = c(0, 5))
  right <- inverse_predict(fit, c(20, 25), range = c(10, 5.5))
  expect_inverts(rbind(left, right), peer)
  expect_equal(c(found$lwr[1], found$upr[1]), c(left$lwr[1], right$upr[1]))
})

test_that("an interval that never closes is flagged, and ends at the domain", {
  found <- inverse_predict(likelm(y ~ x, d5), c(3, 100))
  expect_equal(limits_of(found), cbind(c(3, 124.25), -Inf, Inf))
  expect_identical(flags_of(found), c("unbounded", "out_of_range unbounded"))
  found <- inverse_predict(likelm(y ~ log(x), d5), 3)
  expect_identical(c(found$lwr, found$upr, found$unbounded), c(0, Inf, 1))
  found <- inverse_predict(likelm(y ~ log(x + 0.3), d5), 3)
  expect_equal(found$lwr, -0.3)

  # Near the asymptote, and past it, where only the other branch has a solution.
  data <- transform(standards, y = 5 - 2 / (x + 0.1) + e)
  found <- inverse_predict(likelm(y ~ I(1 / (x + 0.1)), data), c(4.95, 6))
  expect_identical(found$upr, c(Inf, NA))
  expect_identical(is.na(found$estimate), c(FALSE, TRUE))
  expect_identical(flags_of(found), c("out_of_range unbounded", "out_of_range"))
})

test_that("a known sigma gives z limits, and an exact fit none of any width", {
  found <- inverse_predict(likelm(y ~ x, d5, sigma = 0.1), list(c(2, 4)))
  reach <- uniroot(
    function(u) 0.8 * u - qnorm(0.975) * 0.1 * sqrt(0.7 + u^2 / 10), 0:1,
    tol = 1e-14
  )$root
  expect_equal(limits_of(found), cbind(3, 3 - reach, 3 + reach))
  for (formula in c(y ~ x, y ~ I(2 * x))) {
    exact <- suppressWarnings(likelm(formula, transform(d5, y = 2 * x)))
    expect_equal(limits_of(inverse_predict(exact, 5.1)), matrix(2.55, 1, 3))
    bare <- suppressWarnings(likelm(formula, d5[1:2, ]))
    expect_equal(limits_of(inverse_predict(bare, 2)), cbind(1.5, NA, NA))
  }
})

test_that("a reading's answer does not depend on how many others there are", {
  fit <- likelm(y ~ poly(x, 2), transform(standards, y = x^1.5 + e))
  y0 <- seq(0, 40, length.out = 9000)
  at <- c(1, 4000, 8192, 8193, 9000)
  expect_identical(
    limits_of(inverse_predict(fit, y0))[at, ],
    limits_of(inverse_predict(fit, y0[at]))
  )
  expect_identical(dim(inverse_predict(fit, numeric())), c(0L, 7L))
})

test_that("a band that the data cannot give is NA, with a warning", {
  for (formula in c(y ~ x + z, y ~ log(x) + log(z))) {
    fit <- likelm(formula, transform(d5, z = 2 * x))
    expect_warning(
      found <- inverse_predict(fit, 3, newdata = list(z = 1)),
      "no mean along `x`",
      class = "likelm_warning"
    )
    expect_true(all(is.na(found[-1])))
  }
})

growing <- transform(
  rbind(standards, transform(standards, e = rev(e))),
  y = 1 + 2 * x + e * sqrt(1 + x^2), time = 1:28
)

test_that("the interval follows predict() for any noise or covariance", {
  models <- list(
    list(noise = ~ log(x)), list(noise = ~ proportional(x)), list(noise = ~x),
    list(noise = ~ g + log(x)), list(noise = ~g), list(noise = ~ ar(time)),
    list(vcov = "HC3"), list(vcov = ~ factor(x))
  )
  for (model in models) {
    for (formula in c(y ~ x, y ~ poly(x, 2))) {
      fit <- do.call(likelm, c(list(formula, growing), model))
      found <- expect_silent(inverse_predict(
        fit, c(2.5, 9, 9, 19), weights = c(1, 1, 4, 2), newdata = list(g = "2")
      ))
      expect_inverts(found, fit, list(g = "2"), c(1, 1, 4, 2))
    }
  }
})

test_that("replicates add to the weight, but not to a modelled noise", {
  for (model in list(list(noise = ~ log(x)), list(vcov = "HC1"))) {
    fit <- do.call(likelm, c(list(y ~ x, growing), model))
    expect_inverts(inverse_predict(fit, list(c(4, 9), 5)), fit, weights = 2:1)
    found <- inverse_predict(fit, 9, replicates = Inf)
    mean <- predict(fit, data.frame(x = found$lwr), interval = "confidence")
    expect_equal(mean[, "upr"], 9)
  }
})

test_that("the band ends with the noise, and needs what the noise needs", {
  fit <- likelm(y ~ x, growing, noise = ~ log(x))
  found <- inverse_predict(fit, c(coef(fit)[[1]] + 1e-3, -5, NA))
  expect_equal(found$lwr, c(0, NA, NA))
  expect_identical(found$out_of_range, c(TRUE, TRUE, NA))
  expect_likelm_error(inverse_predict(update(fit, noise = ~g), 5), "column `g`")
  coded <- update(fit, noise = ~ factor(x))
  expect_likelm_error(inverse_predict(coded, 5), "no SD between")
  series <- update(fit, noise = ~ ar(time))
  expect_likelm_error(inverse_predict(series, 5, 2), "correlated")
})
