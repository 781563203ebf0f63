# Each group's lm() on the rows of one model matrix.
expect_separate_fits <- function(formula, rows) {
  arguments <- list(formula, rows, weights = rows$w)
  fits <- without_incomplete_warning(do.call(likelm, c(arguments, by = ~g)))
  whole <- do.call(lm, c(arguments, x = TRUE, y = TRUE))
  used <- rows[rownames(whole$x), ]
  table <- summary(fits)
  expect_identical(rownames(coef(fits)), as.character(sort(unique(used$g))))
  expect_identical(names(coef(fits)), names(coef(whole)))
  for (g in unique(used$g[used$w > 0])) {
    at <- used$g == g
    columns <- list(
      x = whole$x[at, , drop = FALSE], y = (whole$y - (whole$offset %||% 0))[at]
    )
    own <- lm(y ~ 0 + x, columns, weights = used$w[at])
    found <- table[table$g == g, ]
    expect_equal(found$estimate, unname(coef(own)), tolerance = 1e-7)
    expect_identical(found$df.residual[1L], own$df.residual)
    if (own$df.residual == 0L) next
    kept <- !is.na(found$estimate)
    tests <- as.matrix(found[kept, c("std.error", "statistic", "p.value")])
    expected <- coef(summary(own))[, -1L, drop = FALSE]
    expect_equal(unname(tests), unname(expected), tolerance = 1e-7)
    expect_equal(found$sigma[1L], sigma(own))
    expect_equal(found$logLik[1L], c(logLik(own)))
    positive <- used$w[at] > 0
    expect_equal(
      unname(residuals(fits)[at][positive]), unname(residuals(own)[positive])
    )
  }
}

test_that("each group's fit is lm's, with weights, gaps and deficient groups", {
  formulas <- list(
    y ~ x, y ~ x + z + offset(o), y ~ x * f, y ~ 0 + x, y ~ 0 + f + z, y ~ 1,
    y ~ poly(o, 3), y ~ x + factor(year), y ~ ordered(f) + splines::ns(o, 2)
  )
  for (seed in seq_along(formulas)) {
    expect_separate_fits(formulas[[seed]], ragged_panel(seed, 200L, 14L))
  }
})

test_that("large groups, wide designs and several batches are fitted alike", {
  expect_separate_fits(y ~ x + z, ragged_panel(1L, 6000L, 3L))
  expect_separate_fits(y ~ x * z * factor(year), ragged_panel(2L, 900L, 2L))
  rows <- na.omit(ragged_panel(3L, 9000L, 400L))
  fits <- without_incomplete_warning(likelm(y ~ x, rows, by = ~g))
  slopes <- vapply(split(rows, rows$g), function(d) cov(d$x, d$y) / var(d$x), 0)
  expect_equal(coef(fits)$x, unname(slopes))
})

test_that("groups 1e12 apart keep every digit", {
  skip_if_not_installed("gmp")
  rows <- far_panel(1L)$far
  for (degree in 1:3) {
    fits <- likelm(y ~ poly(x, degree, raw = TRUE), rows, weights = w, by = ~g)
    table <- summary(fits)
    found <- predict(fits, transform(rows, x = x + 0.5), se.fit = TRUE)
    for (g in 1:6) {
      own <- rows[rows$g == g, ]
      exact <- exact_fit(exact_powers(own$x, degree), own$y, own$w)
      at <- table$g == g
      expect_lt(relative_error(table$estimate[at], exact$coef), 1e-13)
      expect_lt(relative_error(table$std.error[at], exact$se), 1e-13)
      new <- exact_powers(own$x + 0.5, degree)
      errors <- sqrt(exact$spread(new) * exact$rss / (11 - degree))
      expect_lt(relative_error(found$fit[rows$g == g], exact$mean(new)), 1e-13)
      expect_lt(relative_error(found$se.fit[rows$g == g], errors), 1e-12)
    }
  }
})

test_that("a group on any scale has the fit that it has alone", {
  scales <- 10^c(-200, -100, 0, 100, 200)
  rows <- do.call(rbind, lapply(seq_along(scales), function(g) {
    data.frame(g = g, x = d5$x * scales[g], y = d5$y * scales[g])
  }))
  fits <- likelm(y ~ x, rows, by = ~g)
  line <- lm(y ~ x, d5)
  expect_equal(coef(fits)$x, rep(coef(line)[["x"]], 5L))
  expect_equal(unname(sigma(fits) / scales), rep(sigma(line), 5L))
})

test_that("one warning names the groups that are too small or deficient", {
  rows <- rbind(
    cbind(g = "full", d5, w = 1), cbind(g = "one", d5[1L, ], w = 1),
    cbind(g = "flat", transform(d5, x = 2), w = 1), cbind(g = "none", d5, w = 0)
  )
  warnings <- capture_warnings(
    fits <- likelm(y ~ x, rows, weights = w, by = ~g)
  )
  expect_length(warnings, 1L)
  expect_match(warnings, "3 of 4 groups .\"flat\", \"none\" and \"one\"")
  expect_equal(coef(fits)$x, c(NA, coef(lm(y ~ x, d5))[["x"]], NA, NA))
  expect_equal(coef(fits)["flat", 1L], mean(d5$y))
  expect_identical(unname(is.na(sigma(fits))), c(FALSE, FALSE, TRUE, TRUE))
  new <- data.frame(g = c("flat", "flat", "none"), x = c(2, 3, 1))
  expect_warning(found <- predict(fits, new), "No estimate for 2 rows")
  expect_equal(unname(found), c(mean(d5$y), NA, NA))
  expect_likelm_error(
    without_incomplete_warning(update(fits, singular.ok = FALSE)), "`x`"
  )
})

test_that("predict() sends each new row to its group's fit", {
  rows <- transform(mtcars, gearbox = c("auto", "manual")[am + 1])
  fits <- likelm(mpg ~ wt, rows, weights = gear, by = ~ gearbox + vs)
  new <- transform(rows[32:1, ], wt = wt + 1, gearbox = factor(gearbox))
  found <- predict(reloaded(fits), new, interval = "prediction", level = 0.8)
  for (own in split(new, ~ gearbox + vs)) {
    alone <- lm(mpg ~ wt, rows[rownames(own), ], weights = gear)
    expect_equal(
      found[rownames(own), ],
      predict(alone, own, interval = "pred", level = 0.8, weights = own$gear)
    )
  }
  expect_identical(rownames(coef(fits))[1:2], c("auto/0", "auto/1"))
  new$vs[2:3] <- c(7, NA)
  expect_warning(found <- predict(fits, new), "1 row: .*\"manual/7\"")
  expect_identical(unname(which(is.na(found))), 2:3)
})

test_that("any kind of label makes the same groups", {
  rows <- na.omit(ragged_panel(4L, 200L, 4L))
  expected <- unname(as.matrix(coef(likelm(y ~ x, rows, by = ~g))))
  g <- rows$g
  labels <- list(
    letters[g], factor(g, 0:9), g / 7, g * 1e9, g * 100000000L - 300000000L,
    as.Date("2020-01-01") + g, paste0("00", g)
  )
  for (label in labels) {
    rows$label <- label
    fits <- likelm(y ~ x, rows, by = ~label)
    expect_identical(unname(as.matrix(coef(fits))), expected)
    expect_equal(predict(fits, rows), fitted(fits))
    again <- update(one_fit(fits, label[1L]))
    expect_equal(unname(coef(again)), expected[g[1L], ])
  }
  expect_named(coef(likelm(y ~ ., rows[c("y", "g", "x")], by = ~g))[-1L], "x")
  expect_likelm_error(likelm(y ~ x, rows, by = ~ I(g * 1e17)), "16 digits")
})

test_that("one_fit() of a group is the ordinary fit to its rows", {
  rows <- ragged_panel(5L, 200L, 3L)
  fits <- likelm(
    y ~ x + f + offset(o), rows, z > 0.1, w, na.exclude,
    by = ~g
  )
  expected <- lm(y ~ x + f + offset(o), rows, z > 0.1 & g == 3, w, na.exclude)
  for (from in list(fits, reloaded(fits))) {
    fit <- one_fit(from, 3)
    expect_s3_class(fit, c("likelm", "lm"), exact = TRUE)
    expect_equal(residuals(fit), residuals(expected))
    expect_equal(predict(fit, rows[c("x", "f", "o")]), predict(expected, rows))
    expect_equal(anova(fit), anova(expected), ignore_attr = TRUE)
  }
  expect_equal(coef(update(one_fit(fits, "3"))), coef(expected))
  expect_length(fitted(fits), sum(rows$z > 0.1))
  expect_likelm_error(one_fit(fits, "4"), "no fit named \"4\"")
  expect_likelm_error(one_fit(expected, "4"), "many fits")
})

test_that("a matrix response has lm's values in lm's shapes", {
  rows <- ragged_panel(6L)
  rows$twice <- 2 * rows$z
  formulas <- list(
    cbind(y, y2) ~ x * f, cbind(y, log(z), a = y2) ~ x + offset(o),
    cbind(y, y2) ~ 0 + x, cbind(y, y2) ~ z + twice + factor(year)
  )
  for (formula in formulas) {
    fits <- likelm(formula, rows, na.action = na.exclude)
    expected <- lm(formula, rows, na.action = na.exclude)
    for (verb in c(coef, fitted, residuals, nobs, df.residual)) {
      expect_equal(verb(fits), verb(expected))
    }
    fits <- reloaded(likelm(formula, rows))
    expected <- lm(formula, rows)
    for (verb in c(sigma, vcov, deviance, estVar)) {
      expect_equal(verb(fits), verb(expected))
    }
    expect_equal(
      predict(fits, rows[1:9, ]),
      suppressWarnings(predict(expected, rows[1:9, ])),
      ignore_attr = "dimnames"
    )
  }
})

test_that("each response's table is that of its own weighted fit", {
  rows <- ragged_panel(7L)
  fits <- likelm(cbind(y, y2) ~ x + f, rows, weights = w)
  expected <- lm(y2 ~ x + f, rows, !is.na(y), weights = w)
  table <- summary(fits)
  table <- table[table$response == "y2", ]
  expect_equal(
    as.matrix(table[3:6]), coef(summary(expected)),
    ignore_attr = TRUE
  )
  expect_equal(table$r.squared[1L], summary(expected)$r.squared)
  expect_equal(table$logLik[1L], c(logLik(expected)))
  expect_equal(confint(fits)[5:8, ], confint(expected), ignore_attr = TRUE)
  expect_equal(
    residuals(fits, "pearson")[, "y2"], residuals(expected, "pearson")
  )
  fit <- one_fit(reloaded(fits), "y2")
  expect_equal(formula(fit), y2 ~ x + f, ignore_attr = TRUE)
  expect_equal(rstudent(fit), rstudent(expected))
})

test_that("many responses of a matrix fit are exact, on any scale", {
  skip_if_not_installed("gmp")
  withr::local_seed(8L)
  x <- cbind(1, rnorm(300L) + 1e6, rnorm(300L))
  y <- matrix(rnorm(300L * 600L), 300L)
  y[, 1L] <- y[, 1L] + 1e12
  y[, 599L] <- y[, 599L] * 1e-50
  y[, 2:3] <- cbind(7, 3 * x[, 3L])
  expect_warning(fits <- likelm_fit(x, y), "2 of 600 responses .\"Y2\" and")
  for (k in c(1L, 300L, 599L)) {
    exact <- exact_fit(x, y[, k])
    expect_lt(relative_error(coef(fits)[, k], exact$coef), 1e-14)
    expect_lt(relative_error(deviance(fits)[k], exact$rss), 1e-14)
    expect_lt(relative_error(sum(residuals(fits)[, k]^2), exact$rss), 1e-13)
    expect_equal(coef(one_fit(fits, k)), coef(fits)[, k])
  }
})

test_that("lm's multivariate tests take a matrix response", {
  formula <- cbind(Sepal.Length, Sepal.Width) ~ Species * Petal.Width
  fits <- likelm(formula, iris)
  expected <- lm(formula, iris)
  expect_equal(anova(fits), anova(expected))
  expect_equal(
    anova(update(fits, . ~ Species), fits),
    anova(update(expected, . ~ Species), expected)
  )
  skip_if_not_installed("car")
  expect_equal(car::Manova(fits), car::Manova(expected))
})

test_that("nothing grows as the square of the responses unless it is asked", {
  y <- withr::with_seed(9L, matrix(rnorm(3e5), 10L))
  x <- 1:10
  fits <- likelm(y ~ x)
  expect_identical(nrow(summary(fits)), 60000L)
  expect_lt(length(capture_output_lines(print(fits))), 15L)
  expect_lt(length(serialize(fits, NULL)), 5 * 8 * length(y))
  expect_likelm_error(vcov(fits), "one_fit")
})

test_that("the number of threads changes no bit", {
  rows <- ragged_panel(10L, 60000L, 3000L)
  results <- lapply(1:2, function(threads) {
    withr::local_options(likelm.threads = threads)
    list(
      summary(without_incomplete_warning(likelm(y ~ x, rows, by = ~g))),
      summary(likelm(cbind(y, y2) ~ x, rows)),
      residuals(likelm(y ~ x | g + year, rows, weights = w))
    )
  })
  expect_identical(results[[1L]], results[[2L]])
})

test_that("what many fits cannot do is refused by name", {
  rows <- na.omit(ragged_panel(11L))
  refused <- list(
    "`by` with `sigma`" = quote(likelm(y ~ x, rows, by = ~g, sigma = 1)),
    "`by` with `noise`" = quote(likelm(y ~ x, rows, by = ~g, noise = ~x)),
    "response with `vcov`" = quote(likelm(cbind(y, y2) ~ x, rows, vcov = ~g)),
    "`by` with a matrix" = quote(likelm(cbind(y, y2) ~ x, rows, by = ~g)),
    "`by` with absorbed" = quote(likelm(y ~ x | year, rows, by = ~g)),
    "`by` with moments" = quote(likelm(likelm_moments(y ~ x, rows), by = ~g)),
    "reach across" = quote(likelm(y ~ c(0, diff(x)), rows, by = ~g)),
    "one-sided formula" = quote(likelm(y ~ x, rows, by = "g")),
    "no column `G`" = quote(likelm(y ~ x, rows, by = ~G)),
    "`f` must be numeric" = quote(likelm(cbind(y, f) ~ x, rows)),
    "Only likelm" = quote(likelm_ridge(cbind(y, y2) ~ x, rows)),
    "one_fit" = quote(cross_validate(likelm(cbind(y, y2) ~ x, rows))),
    "one_fit" = quote(loglik_at(likelm(y ~ 1, rows, by = ~f))),
    "one_fit" = quote(predict(likelm(cbind(y, y2) ~ x, rows), se.fit = TRUE))
  )
  for (i in seq_along(refused)) {
    expect_likelm_error(eval(refused[[i]]), names(refused)[i])
  }
})

test_that("broom's verbs give one long table", {
  skip_if_not_installed("broom")
  fits <- likelm(mpg ~ wt, mtcars, by = ~cyl)
  six <- lm(mpg ~ wt, mtcars, cyl == 6)
  expect_equal(
    broom::tidy(fits, conf.int = TRUE)[3:4, -1L],
    broom::tidy(six, conf.int = TRUE)
  )
  expect_equal(
    broom::glance(fits)[2L, -1L], broom::glance(six),
    ignore_attr = TRUE
  )
  expect_equal(broom::augment(fits)$.resid[mtcars$cyl == 6], unname(resid(six)))
  expect_equal(c(logLik(fits)), sum(broom::glance(fits)$logLik))
  both <- broom::augment(likelm(cbind(hp, mpg) ~ wt, mtcars, cyl == 6))
  expect_equal(both$.fitted[both$.response == "mpg"], unname(fitted(six)))
})

test_that("plots show each fit, or the spread of a coefficient", {
  fits <- likelm(mpg ~ wt, mtcars, by = ~cyl)
  lines <- plot_data(fits)$fits
  six <- lines[lines$group == "6", ]
  expected <- lm(mpg ~ wt, mtcars, cyl == 6)
  expect_equal(range(six$x), range(expected$model$wt))
  expect_equal(six$y, unname(predict(expected, list(wt = six$x))))
  bars <- plot_data(fits, parm = "wt")$confidence
  expect_equal(c(bars$lower[2L], bars$upper[2L]), c(confint(expected, "wt")))
  many <- likelm_fit(1:9, outer(cos(1:9), 1:50))
  expect_identical(sum(plot_data(many)$estimates$upper), 50L)
  expect_likelm_error(plot_data(many, "fits"), "one numeric predictor")
})

test_that("a matrix response keeps the digits that one response does", {
  rows <- transform(far_panel(12L)$far, o = t^2 / 7 + 1e9)
  rows$w[1:2] <- 1e3
  rows$near <- rows$x + cos(rows$t)
  rows$high <- 1e12 + rows$t %% 5
  fits <- likelm(cbind(near, high) ~ x + offset(o), rows, weights = w)
  for (k in 1:2) {
    alone <- one_fit(fits, k)
    at <- 2L * k - 1:0
    expect_lt(relative_error(coef(fits)[, k], coef(alone)), 1e-13)
    expect_lt(relative_error(vcov(fits)[at, at], vcov(alone)), 1e-13)
    expect_lt(relative_error(sigma(fits)[k], sigma(alone)), 1e-14)
    left <- residuals(fits)[-(1:2), k]
    expect_lt(relative_error(left, residuals(alone)[-(1:2)]), 1e-13)
  }
})

test_that("the call of one_fit() refits the same rows", {
  hours <- as.POSIXct("2020-11-01 05:30", tz = "UTC") + 3600 * mtcars$am
  rows <- cbind(mtcars, t = `attr<-`(hours, "tzone", "America/New_York"))
  rows$gap <- addNA(ifelse(rows$vs == 1, NA, "v"))
  singles <- list(
    one_fit(likelm(mpg ~ wt, rows, 2:20, by = ~cyl), 8),
    one_fit(likelm(mpg ~ ., rows[c("mpg", "wt", "cyl")], by = ~cyl), "8"),
    one_fit(likelm(mpg ~ wt, rows, by = ~t), rows$t[1L]),
    one_fit(likelm(mpg ~ wt, rows, by = ~gap), "NA"),
    one_fit(likelm(cbind(Temp, Ozone) ~ Wind, airquality), "Temp"),
    one_fit(likelm(cbind(Temp, Ozone) ~ Wind, airquality, Month > 7), "Temp")
  )
  expect_identical(
    vapply(singles, nobs, 0L), c(8L, 14L, 13L, 14L, 116L, 55L)
  )
  for (fit in singles) expect_equal(residuals(update(fit)), residuals(fit))
  expect_equal(
    vcov(singles[[1L]], vcov = ~carb),
    vcov(likelm(mpg ~ wt, rows[names(resid(singles[[1L]])), ], vcov = ~carb))
  )
})

test_that("other packages take a matrix response, and never pool the groups", {
  for (name in c("emmeans", "lmtest")) skip_if_not_installed(name)
  formula <- cbind(Sepal.Length, Sepal.Width) ~ Species
  means <- function(fit) summary(emmeans::emmeans(fit, ~ Species | rep.meas))
  expect_equal(means(likelm(formula, iris)), means(lm(formula, iris)))
  expect_likelm_error(lmtest::bptest(likelm(mpg ~ wt | cyl, mtcars)), "absorb")
  expect_likelm_error(lmtest::dwtest(likelm(mpg ~ wt, mtcars, by = ~am)), "one")
})
