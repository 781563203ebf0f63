test_that("the result is the lm of the same call", {
  pairs <- list(
    full_fits(), deficient_fits(), both_fits(y ~ 0 + x, plants),
    both_fits(y ~ g + log(z), plants, offset = x, na.action = na.exclude),
    both_fits(y ~ g, plants, z > 0.2, contrasts = list(g = "contr.sum"))
  )
  for (fits in pairs) {
    converted <- as_lm(fits$ours)
    fields <- setdiff(names(fits$lm), c("terms", "model"))
    expect_setequal(names(converted), names(fits$lm))
    expect_equal(converted[fields], fits$lm[fields])
    expect_equal(converted$model, fits$lm$model, ignore_attr = "terms")
  }
})

test_that("it predicts and updates, with the constants that the fit had", {
  degree <- 2
  rows <- d5
  fit <- likelm(y ~ poly(x, degree), rows)
  degree <- 3
  expect_equal(predict(as_lm(fit), data.frame(x = 6)), c(`1` = 4.4))
  expect_equal(unname(coef(update(as_lm(fit), . ~ x))), c(0.6, 0.8))
})

test_that("an exact fit converts", {
  fit <- suppressWarnings(likelm(I(0.3 * x) ~ x, d5))
  expect_equal(unname(coef(as_lm(fit))), c(0, 0.3))
})

test_that("it is an error where lm would answer differently", {
  expect_likelm_error(
    as_lm(likelm(y ~ I(x + 1.7e9), d5)), "wrong about `I\\(x"
  )
  expect_likelm_error(as_lm(likelm(I(y + 1e14) ~ x, d5)), "cannot reproduce")
  expect_likelm_error(as_lm(likelm(y ~ x, d5, sigma = 1)), "known `sigma`")
  expect_likelm_error(as_lm(likelm_fit(d5$x, d5$y)), "has no formula")
})

test_that("a fit is an lm just when lm could have made it", {
  fit <- likelm(y ~ x, d5_weighted, weights = w)
  expect_s3_class(fit, c("likelm", "lm"), exact = TRUE)
  expect_s3_class(reloaded(fit), "lm")
  expect_s3_class(summary(fit), "summary.lm")
  others <- c(fits_of_each_kind(y ~ x, d5)[-1L], list(
    likelm(likelm_moments(y ~ x, d5)), likelm_fit(d5$x, d5$y),
    likelm_ridge(y ~ x, d5), likelm_bayes(y ~ x, d5), format_1_fits()$ours
  ))
  for (other in others) {
    expect_false(inherits(other, "lm"))
    expect_false(inherits(summary(other), "summary.lm"))
    expect_null(other[["qr"]])
  }
})

test_that("the fields that are made on demand equal lm's", {
  pairs <- list(
    both_fits(y ~ x, d5), full_fits(),
    both_fits(y ~ x + twice + g * k, plants, z > 0.1, w, na.exclude),
    both_fits(y ~ as.character(g) + offset(z), plants, weights = w * (id != 2))
  )
  for (fits in pairs) {
    for (fit in list(fits$ours, reloaded(fits$ours))) {
      for (name in c("qr", "effects", "xlevels", "offset")) {
        expect_equal(fit[[name]], fits$lm[[name]])
      }
      expect_equal(fit$model, fits$lm$model, ignore_attr = "terms")
    }
  }
})

test_that("they are made once, and never saved", {
  fit <- likelm(y ~ g * x, plants)
  before <- serialize(fit, NULL)
  made <- 0L
  count <- as.call(list(function() made <<- made + 1L))
  where <- asNamespace("likelm")
  suppressMessages(trace("linpack", count, print = FALSE, where = where))
  withr::defer(suppressMessages(untrace("linpack", where = where)))
  for (i in 1:3) list(fit$qr, fit$effects, fit$model, fit$xlevels)
  expect_identical(made, 1L)
  expect_identical(serialize(fit, NULL), before)
})

test_that("a QR that rounding would spoil is an error, and the rest works", {
  stamps <- transform(d5, t = as.POSIXct("2024-01-01", "UTC") + x)
  fits <- list(
    likelm(y ~ t, stamps), likelm(time ~ poly(year, 8, raw = TRUE), olympic100m)
  )
  for (fit in fits) {
    expect_likelm_error(fit$qr, "cannot reproduce this fit")
    expect_likelm_error(effects(fit), "Centre the variables")
    expect_likelm_error(influence.measures(fit), "cannot reproduce this fit")
    expect_equal(nrow(fit$model), nobs(fit))
    expect_equal(sum(hatvalues(fit)), fit$rank)
  }
})

test_that("partial names find what they find in an lm", {
  expect_as_lm(full_fits(), function(fit) {
    list(
      fit$res, fit$coef, fit$fit, fit$df, fit$eff, fit$xlev, fit$y, fit$nothing,
      fit[["res"]], fit[["res", exact = FALSE]], summary(fit)$coef,
      summary(fit)$r.sq, summary(fit)$cov, fit[c("effects", "rank")],
      with(fit, qr$pivot + rank)
    )
  })
})

test_that("lm's own arguments do what they do for lm", {
  frames <- both_fits(y ~ g + x, plants, z > 0.2, method = "model.frame")
  expect_as_lm(frames, identity)
  expect_as_lm(both_fits(y ~ g + x, plants, x = TRUE, y = TRUE), function(fit) {
    list(fit$x, fit$y)
  })
  expect_as_lm(both_fits(y ~ x, d5, model = FALSE, qr = FALSE), function(fit) {
    list(fit$model, fit$qr, coef(fit))
  })
  expect_as_lm(both_fits(y ~ x, d5, singular.ok = FALSE), coef)
  expect_likelm_error(
    likelm(y ~ x + twice, plants, singular.ok = FALSE), "explain `twice`"
  )
  expect_likelm_error(likelm(y ~ x, d5, method = "svd"), "`method`")
})

test_that("plot() takes the arguments of lm's method", {
  local_canvas()
  drawn <- function(fit) {
    plot(fit, 1L, caption = "Mine", sub.caption = "", panel = points)
    list(marks_of("C_plotXY")[[1L]][[1L]][1:2], marks_of("C_mtext")[[1L]][[1L]])
  }
  expect_as_lm(full_fits(), drawn)
  expect_likelm_error(drawn(likelm(y ~ x, d5, sigma = 1)), "only for a fit")
})

test_that("R's general functions treat a fit as a value", {
  fit <- likelm(y ~ x, d5)
  expect_true(all.equal(fit, likelm(y ~ x, d5)))
  expect_true(all.equal(fit, reloaded(fit)))
  expect_false(isTRUE(all.equal(fit, likelm(y ~ I(x^2), d5))))
  expect_output(str(fit), "coefficients *: Named num \\[1:2\\] 0.6 0.8")
  stamps <- likelm(y ~ I(x + 1.7e9), d5)
  expect_output(str(stamps), "df.residual")
  expect_true(all.equal(stamps, stamps))
})

test_that("step() and update() give fits, and lm's", {
  rows <- na.omit(plants)
  fits <- both_fits(y ~ g + h + x + z + w, rows)
  expect_s3_class(step(fits$ours, trace = 0), c("likelm", "lm"), exact = TRUE)
  expect_as_lm(fits, function(fit) step(fit, ~ .^2, trace = 0)$anova)
  expect_as_lm(fits, function(fit) update(fit, . ~ . - h, subset = z > 0.3)$qr)
})

test_that("predict() takes the arguments that lm's has from R 4.3", {
  fit <- likelm(y ~ x + z, transform(d5, z = 2 * x))
  at <- function(...) unname(predict(fit, data.frame(x = 6, z = c(12, 0)), ...))
  expect_warning(at(rankdeficient = "NAwarn"), "No estimate for 1 row")
  expect_equal(expect_silent(at(rankdeficient = "NA")), c(5.4, NA))
  expect_equal(at(rankdeficient = "simple", verbose = FALSE), c(5.4, 5.4))
  expect_likelm_error(at(rankdeficient = "non-estim"), "`rankdeficient`")
  expect_likelm_error(at(tol = 1e-3), "`tol` and `verbose` do not apply")
  expect_likelm_error(at(verbose = TRUE), "`tol` and `verbose` do not apply")
})

test_that("aov() takes a fit, and a data frame alone is a model", {
  fits <- both_fits(weight ~ group, PlantGrowth)
  expect_as_lm(fits, function(fit) TukeyHSD(aov(fit))$group)
  expect_as_lm(both_fits(stackloss), coef)
})

test_that("a fit's fields are in lm()'s places", {
  calls <- alist(
    fitter(mpg ~ wt, mtcars),
    fitter(mpg ~ wt, mtcars, weights = hp, x = TRUE, y = TRUE),
    fitter(Ozone ~ factor(Month) + offset(Wind), airquality)
  )
  for (call in calls) {
    ours <- eval(call, list(fitter = likelm))
    theirs <- eval(call, list(fitter = lm))
    expect_named(ours, c(names(theirs), "definition", "process", "format"))
  }
  expect_equal(likelm(y ~ x, d5)[[5L]], fitted(lm(y ~ x, d5)))
})
