# `fit` with the rows `from` on added one at a time.
grow <- function(fit, data, from, ..., between = identity) {
  for (i in from:nrow(data)) {
    fit <- without_exact_warning(add_rows(between(fit), data[i, ], ...))
  }
  fit
}

start <- function(...) without_exact_warning(likelm(...))

gappy <- transform(
  chunk_data(),
  y = replace(y, 7L, NA), x = replace(x, 30L, NA),
  w = replace(w, 9:10, c(0, NA))
)

test_that("rows added one at a time to one row give the fit to them all", {
  first <- start(y ~ x * z + offset(k), gappy[1L, ], weights = w, offset = x^2)
  peer <- lm(y ~ x * z + offset(k), gappy, weights = w, offset = x^2)
  for (between in c(identity, reloaded)) {
    fit <- grow(first, gappy, 2L, between = between)
    expect_same_fit(fit, peer, 1e-12)
    expect_equal(residuals(fit), residuals(peer))
    expect_equal(weights(fit), weights(peer))
    expect_same_fit(grow(first, gappy, 2L, keep = 0, between = between), peer)
  }
  expect_output(print(fit), "3 rows dropped.*1 row of weight 0")
})

test_that("a Bayesian fit learnt row by row has the posterior and evidence", {
  data <- chunk_data()
  mean <- c(1, -1)
  covariance <- matrix(c(4, 1, 1, 2), 2L)
  first <- likelm_bayes(y ~ x, data[1L, ], mean, covariance, 0.7, weights = w)
  fit <- grow(first, data, 2L, between = reloaded)

  x <- cbind(1, data$x)
  posterior <- solve(crossprod(x, data$w * x) / 0.49 + solve(covariance))
  pull <- crossprod(x, data$w * data$y) / 0.49 + solve(covariance, mean)
  expect_equal(unname(vcov(fit)), posterior)
  expect_equal(unname(coef(fit)), drop(posterior %*% pull))
  root <- chol(diag(0.49 / data$w) + x %*% covariance %*% t(x))
  white <- backsolve(root, data$y - x %*% mean, transpose = TRUE)
  expect_equal(
    log_evidence(fit), sum(dnorm(white, log = TRUE), -log(diag(root)))
  )
})

test_that("a default prior takes its scale from all the rows", {
  for (scale in c("weak", "learned")) {
    bayes <- function(data) {
      likelm_bayes(y ~ x + flag + k, data, weights = w, prior_scale = scale)
    }
    fit <- grow(bayes(gappy[1:6, ]), gappy, 7L, keep = 0)
    expect_equal(coef(fit), coef(bayes(gappy)))
    expect_equal(vcov(fit), vcov(bayes(gappy)))
    expect_equal(log_evidence(fit), log_evidence(bayes(gappy)))
  }
})

test_that("new levels get the columns that they have in one fit", {
  data <- chunk_data()[c(1L, 26L, 3:25, 2L, 27:36), ]
  data$f[1:2] <- c("hi", "mid")
  data$o <- as.ordered(data$f)
  formulas <- c(
    y ~ g * x, y ~ 0 + f + x, y ~ factor(k), y ~ o, y ~ paste(g, flag),
    y ~ cut(x, 1:5)
  )
  for (formula in formulas) {
    fit <- grow(start(formula, data[1:2, ]), data, 3L, between = reloaded)
    expect_same_fit(fit, lm(formula, data))
    expect_equal(predict(fit, data), fitted(lm(formula, data)))
    expect_equal(fitted(fit), fitted(lm(formula, data)))
  }
  curves <- y ~ factor(g) * poly(z, 2)
  fit <- grow(start(curves, data[1:4, ]), data, 5L)
  expect_equal(fitted(fit), fitted(lm(curves, data)))

  sums <- list(g = "contr.sum")
  expect_same_fit(
    add_rows(likelm(y ~ g, data[1:4, ], contrasts = sums), data[-(1:4), ]),
    lm(y ~ g, data, contrasts = sums)
  )
  bayes <- function(data) likelm_bayes(y ~ g + x, data, 1, 4, sigma = 1)
  fit <- grow(bayes(data[1:2, ]), data, 3L)
  expect_equal(coef(fit), coef(bayes(data)))
  expect_equal(log_evidence(fit), log_evidence(bayes(data)))
})

test_that("a level that only an incomplete row has gets no column", {
  data <- rbind(cbind(d5, g = c("a", "b", "a", "b", "a")), list(6, NA, "c"))
  fit <- add_rows(likelm(y ~ x + g, data[1:5, ]), data[6L, ])
  expect_same_fit(fit, lm(y ~ x + g, data))
  expect_likelm_error(predict(fit, data), "\"c\"")
})

test_that("terms keep the basis that they chose from the first rows", {
  data <- chunk_data()
  formula <- y ~ poly(x, 3) + splines::ns(z, 2) + I(w - mean(w))
  first <- likelm(formula, data[1:10, ])
  x <- model.matrix(first, data = data)
  fit <- grow(first, data, 11L)
  expect_equal(unname(coef(fit)), unname(lm.fit(x, data$y)$coefficients))
  expect_equal(predict(fit, data), drop(x %*% coef(fit)))

  bayes <- likelm_bayes(formula, data[1:10, ], prior_cov = 2, sigma = 1)
  batch <- likelm_bayes(data$y ~ 0 + x, prior_cov = 2, sigma = 1)
  bayes <- add_rows(bayes, data[-(1:10), ])
  expect_equal(unname(coef(bayes)), unname(coef(batch)))
  expect_equal(log_evidence(bayes), log_evidence(batch))
})

test_that("no digits are lost at raw order 8, nor in a group on a far scale", {
  formula <- time ~ poly(year, 8, raw = TRUE)
  fit <- grow(start(formula, olympic100m[1L, ]), olympic100m, 2L)
  expect_equal(
    fitted(fit), fitted(lm(time ~ poly(year, 8), olympic100m)),
    tolerance = 1e-13
  )

  data <- chunk_data()
  far <- transform(data, x = ifelse(g == "b", x / 2^40, x))
  formula <- y ~ g / poly(x, 3, raw = TRUE)
  fit <- grow(likelm(formula, far[1:24, ]), far, 25L)
  expect_equal(fitted(fit), fitted(lm(formula, data)), tolerance = 1e-10)
})

test_that("past `keep` a fit holds moments alone, and stops growing", {
  data <- chunk_data(3000L)
  fit <- add_rows(likelm(y ~ x, data[1:10, ]), data[11:1000, ])
  expect_length(residuals(fit), 1000L)
  few <- add_rows(fit, data[1001L, ])
  expect_likelm_error(residuals(few), "`keep`")
  many <- add_rows(few, data[-(1:1001), ])
  expect_same_fit(many, lm(y ~ x, data))
  expect_identical(length(serialize(many, NULL)), length(serialize(few, NULL)))
})

test_that("a large fit that is nearly exact keeps the digits of its noise", {
  withr::local_seed(1L)
  data <- data.frame(x = rnorm(3e5), z = rnorm(3e5))
  data$y <- data$x + data$z + rnorm(3e5, sd = 1e-6)
  fit <- add_rows(likelm(y ~ x + z, data[-1L, ]), data[1L, ])
  expect_equal(
    sigma(fit) / sigma(lm(y - x - z ~ x + z, data)), 1,
    tolerance = 1e-9
  )
})

test_that("a known sigma, chunks, `. - z` and no rows at all carry over", {
  data <- chunk_data()[c("y", "x", "z")]
  known <- add_rows(likelm(y ~ x, data[1:9, ], sigma = 2), data[-(1:9), ])
  expect_equal(vcov(known), vcov(likelm(y ~ x, data, sigma = 2)))
  chunks <- likelm_chunks(y ~ x, cut_rows(data[1:9, ], 4L))
  expect_same_fit(add_rows(chunks, data[-(1:9), ]), lm(y ~ x, data))
  expect_same_fit(add_rows(chunks, data[0L, ]), chunks)
  data$z[20L] <- NA
  fit <- add_rows(likelm(y ~ . - z, data[1:9, ]), data[-(1:9), ])
  expect_same_fit(fit, lm(y ~ . - z, data))
  expect_length(residuals(fit), 35L)
})

test_that("a fit that holds its rows is drawn and validated as one fit is", {
  local_canvas()
  data <- chunk_data()
  fit <- grow(likelm(y ~ log(x) + g, data[10:15, ]), data[-(1:9), ], 7L)
  batch <- likelm(y ~ log(x) + g, data[-(1:9), ])
  expect_equal(plot(fit), plot(batch))
  expect_equal(cross_validate(fit)$mse, cross_validate(batch)$mse)
  expect_equal(rstudent(fit), rstudent(batch))
  expect_equal(vcov(fit, vcov = ~g), vcov(batch, vcov = ~g))
  z <- seq_len(nobs(fit)) %% 2L
  expect_likelm_error(vcov(fit, vcov = ~z), "`z` was not in the model")
})

test_that("a fit saved in format 1 takes rows, but its prior is not known", {
  saved <- readRDS(test_path("saved", "format-1-more.rds"))$objects
  expect_same_fit(
    add_rows(saved$dotted, mtcars), lm(mpg ~ wt, rbind(mtcars, mtcars))
  )
  rows <- training_symbols(as_model(saved$given))
  expect_likelm_error(add_rows(saved$given, rows), "Fit it again")
})

test_that("the first rows are never refitted in place of them all", {
  fit <- add_rows(likelm(y ~ x, d5[1:3, ]), d5[4:5, ])
  expect_likelm_error(update(fit, . ~ 1), "Give all the rows")
  expect_likelm_error(add1(fit, ~ . + I(x^2)), "Give all the rows")
  expect_same_fit(update(fit, . ~ 1, data = d5), lm(y ~ 1, d5))
})

test_that("what cannot be carried on is refused by name", {
  data <- chunk_data()
  refused <- function(fit, message, new = data, ...) {
    expect_likelm_error(add_rows(fit, new, ...), message)
  }
  refused(likelm(y ~ x, data, noise = ~z), "`noise`")
  refused(likelm(y ~ x, data, vcov = "HC3"), "`vcov`")
  refused(likelm_ridge(y ~ x, data), "likelm_ridge")
  refused(likelm_fit(cbind(data$x), data$y), "likelm_fit")
  refused(lm(y ~ x, data), "must be a fit")
  refused(likelm(y ~ x, data, subset = z > 0), "`subset`")
  refused(likelm(y ~ rank(x), data), "`rank\\(x\\)`")
  refused(start(y ~ I(x - mean(x)), data[1L, ]), "mean\\(x\\)", data[2L, ])
  refused(likelm(y ~ x, data, weights = 1:36), "weights")
  refused(likelm(y ~ x, data, weights = w), "`w`", data[c("x", "y")])
  refused(likelm(y ~ x, data, weights = w), "negative", transform(data, w = -1))
  refused(likelm(y ~ x, data, na.action = na.fail), "missing in row 7", gappy)
  refused(likelm(y ~ x, data, na.action = function(x) x), "`na.action`")
  line <- likelm(y ~ x, data)
  refused(line, "no column `y`", data["x"])
  refused(line, "infinite", transform(data, x = Inf))
  refused(line, "newdata\\$x", transform(data, x = "1"))
  refused(line, "`newdata` is needed", NULL)
  refused(line, "`keep`", keep = -1)

  two <- data[1:24, ]
  refused(likelm(y ~ g, two, contrasts = list(g = contr.sum)), "`contrasts`")
  refused(likelm_bayes(y ~ g, two, prior_cov = 1:2, sigma = 1), "brings `gb`")
  refused(
    likelm(y ~ g, transform(two, g = ordered(g))), "has \"b\" in `newdata`"
  )
})

test_that("incomplete rows keep their places, as in one fit", {
  named <- `rownames<-`(airquality, paste0("day", 1:153))
  for (data in list(airquality, named)) {
    for (action in c("na.omit", "na.exclude")) {
      withr::local_options(na.action = action)
      fit <- function(data) likelm(Ozone ~ Temp, data)
      grown <- add_rows(reloaded(fit(data[1:4, ])), data[5:40, ])
      grown <- add_rows(reloaded(grown), data[41:153, ])
      peer <- lm(Ozone ~ Temp, data)
      expect_equal(residuals(grown), residuals(peer))
      expect_equal(predict(grown), predict(peer))
      expect_equal(na.action(grown), na.action(peer))
      expect_equal(
        cross_validate(grown, data$Month)$mse,
        cross_validate(fit(data), data$Month)$mse
      )
    }
  }
})

test_that("a factor's codes are not taken for new levels", {
  fit <- likelm(weight ~ group, PlantGrowth)
  expect_likelm_error(add_rows(fit, list(weight = 5, group = 2)), "level")
  doses <- transform(ToothGrowth, dose = factor(dose))
  grown <- add_rows(likelm(len ~ dose, doses), list(len = 30, dose = 4))
  expect_equal(predict(grown, list(dose = "4")), c("1" = 30))
})

test_that("rows beyond the breaks of cut() are not dropped in silence", {
  fit <- likelm(dist ~ cut(speed, 2), cars[1:40, ])
  expect_warning(add_rows(fit, cars[41:50, ]), "no level for 7 rows")
  expect_silent(add_rows(fit, list(dist = 1:2, speed = c(NA, 10))))
})
