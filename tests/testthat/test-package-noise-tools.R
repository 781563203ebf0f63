# Other packages' tools, on fits with `noise` or `vcov`. Each agrees with the
# fit's own methods, or is refused.

uneven <- withr::with_seed(1, {
  rows <- data.frame(
    x = runif(48, 1, 9), g = gl(3, 1, 48), id = gl(8, 6), time = 1:48,
    w = runif(48, 1, 2)
  )
  noise <- rnorm(48, sd = rows$x / 2)
  transform(rows, y = x / 3 + as.integer(g) + noise, twice = 2 * x)
})

noise_fits <- function(formula = y ~ x + g) {
  w <- NULL # is a column
  list(
    power = likelm(formula, uneven, weights = w, noise = ~ log(x)),
    series = likelm(formula, uneven, noise = ~ ar(time)),
    robust = likelm(formula, uneven, weights = w, vcov = "HC3"),
    clustered = likelm(formula, uneven, vcov = ~id)
  )
}

expect_same <- function(found, right, ...) {
  numbers <- function(x) as.double(unlist(unclass(x)))
  expect_equal(numbers(found), numbers(right), ...)
}

own_table <- function(fit) cbind(coef(summary(fit)), na.omit(confint(fit)))

tidy_columns <- c(
  "estimate", "std.error", "statistic", "p.value", "conf.low", "conf.high"
)

test_that("broom gives the fit's own tests, intervals and measures", {
  skip_if_not_installed("broom")
  for (fit in c(noise_fits(), noise_fits(y ~ x + twice + g))) {
    found <- broom::tidy(fit, conf.int = TRUE)
    expect_same(na.omit(found)[tidy_columns], own_table(fit))
    f <- summary(fit)$fstatistic
    expect_same(
      broom::glance(fit)[c("p.value", "AIC")],
      c(pf(f[1], f[2], f[3], lower.tail = FALSE), AIC(fit))
    )
    found <- broom::augment(fit, interval = "prediction")
    expect_same(
      found[c(".fitted", ".lower", ".upper", ".resid")],
      c(predict(fit, interval = "prediction"), residuals(fit))
    )
  }
  for (fit in noise_fits()[-2]) {
    expect_same(
      broom::augment(fit)[c(".hat", ".cooksd", ".std.resid")],
      c(hatvalues(fit), cooks.distance(fit), rstandard(fit))
    )
  }
  expect_false(".hat" %in% names(broom::augment(noise_fits()$series)))
})

test_that("emmeans gives predict()'s intervals, with aliased columns too", {
  skip_if_not_installed("emmeans")
  for (fit in c(noise_fits(), noise_fits(y ~ x + I(2 * x) + g))) {
    found <- summary(emmeans::emmeans(fit, "g", at = list(x = 2)))
    new <- data.frame(x = 2, g = gl(3, 1))
    right <- predict(fit, new, interval = "confidence")
    expect_same(found[c("emmean", "lower.CL", "upper.CL")], right)
  }
  for (fit in noise_fits(y ~ x + twice)) {
    grid <- emmeans::ref_grid(fit, at = list(x = 2, twice = 4:5))
    expect_identical(is.na(predict(grid)), c(FALSE, TRUE))
  }
})

test_that("emmeans gives Welch's test, and what it gives for gls", {
  skip_if_not_installed("emmeans")
  skip_if_not_installed("nlme")
  fit <- likelm(extra ~ group, sleep, noise = ~group)
  means <- emmeans::emmeans(fit, "group")
  expect_same(
    summary(pairs(means))[c("t.ratio", "df", "p.value")],
    t.test(extra ~ group, sleep)[c("statistic", "parameter", "p.value")],
    tolerance = 1e-6
  )
  expect_error(predict(means, interval = "prediction"), "sigma")
  spread <- nlme::varIdent(form = ~ 1 | tension)
  peer <- nlme::gls(breaks ~ tension, warpbreaks, weights = spread)
  fit <- likelm(breaks ~ tension, warpbreaks, noise = ~tension)
  found <- lapply(list(fit, peer), function(model) {
    summary(pairs(emmeans::emmeans(model, "tension", data = warpbreaks)))
  })
  # gls stops early, and emmeans takes its df from numerical derivatives.
  expect_same(found[[1]][2:3], found[[2]][2:3], tolerance = 1e-5)
  expect_same(found[[1]]$df, found[[2]]$df, tolerance = 0.02)
})

test_that("marginaleffects gives the fit's standard errors", {
  skip_if_not_installed("marginaleffects")
  local_null_default()
  fits <- noise_fits()
  for (fit in fits) {
    found <- marginaleffects::predictions(fit, newdata = uneven[1:3, ])
    right <- predict(fit, uneven[1:3, ], se.fit = TRUE)
    expect_same(c(found$estimate, found$std.error), right[1:2])
  }
  errors <- function(fit, ...) {
    marginaleffects::avg_slopes(fit, variables = "x", ...)$std.error
  }
  for (type in c("iid", "HC1")) {
    right <- sqrt(vcov(fits$clustered, vcov = type)[2, 2])
    expect_equal(errors(fits$clustered, vcov = type), right, tolerance = 1e-6)
  }
  expect_error(errors(fits$power, vcov = "HC1"), "models its `noise`")
  expect_error(errors(fits$power, df = "residual"), "degrees of freedom")
})

test_that("lmtest gives the fit's own tests", {
  skip_if_not_installed("lmtest")
  for (fit in c(noise_fits(), noise_fits(y ~ x + twice + g))) {
    found <- lmtest::coeftest(fit)
    expect_same(na.omit(cbind(found[, ], confint(found))), own_table(fit))
    expect_equal(lmtest::coefci(fit, 1:2, 0.9), confint(fit, 1:2, 0.9))
  }
  large <- noise_fits()
  small <- noise_fits(y ~ x)
  for (kind in c("robust", "clustered")) {
    expect_equal(
      lmtest::waldtest(small[[kind]], large[[kind]])$`Pr(>F)`,
      anova(small[[kind]], large[[kind]])$`Pr(>F)`
    )
  }
  expect_equal(
    lmtest::lrtest(small$power, large$power)[2, 5],
    anova(small$power, large$power, test = "LRT")$`Pr(>Chi)`[2]
  )
  expect_likelm_error(lmtest::waldtest(large$power), "each test has its own")
  expect_likelm_error(lmtest::waldtest(small$robust, large$clustered), "same")
  expect_likelm_error(lmtest::lrtest(small$robust, large$robust), "`vcov`")
})

test_that("car gives the fit's own tests and intervals", {
  skip_if_not_installed("car")
  for (fit in noise_fits()) {
    p <- c(coef(summary(fit))["x", 4], anova(fit)["g", "Pr(>F)"])
    expect_equal(car::Anova(fit)$`Pr(>F)`, p)
    expect_equal(car::linearHypothesis(fit, "x")$`Pr(>F)`[2], p[1])
    for (both in list(c("g2", "g3 = g2"), diag(4)[3:4, ])) {
      expect_equal(car::linearHypothesis(fit, both)$`Pr(>F)`[2], p[2])
    }
    limits <- confint(fit, level = 0.9)
    expect_same(car::Confint(fit, level = 0.9), c(coef(fit), limits))
    expect_likelm_error(car::residualPlots(fit), "would ignore")
  }
  fit <- noise_fits(y ~ x * g)$robust
  peer <- lm(y ~ x * g, uneven, weights = w)
  for (type in 2:3) {
    right <- suppressMessages(car::Anova(peer, type = type, vcov. = vcov(fit)))
    expect_same(car::Anova(fit, type = type)$`Pr(>F)`, na.omit(right$`Pr(>F)`))
  }
  expect_likelm_error(car::vif(fit), "`vcov`")
  expect_likelm_error(car::confidenceEllipse(noise_fits()$power), "its own")
})

test_that("Boot() refits the noise, and resamples only independent rows", {
  skip_if_not_installed("car")
  withr::local_seed(1)
  fit <- likelm(y ~ g, uneven, noise = ~ log(x))
  found <- car::Boot(fit, R = 3)
  rows <- boot::boot.array(found, indices = TRUE)[2, ]
  expect_equal(found$t[2, ], coef(update(fit, data = uneven[rows, ])))
  expect_likelm_error(car::Boot(fit, method = "residual"), "`noise`")
  for (fit in noise_fits()[c("series", "clustered")]) {
    expect_likelm_error(car::Boot(fit), "not independent")
  }
})

test_that("multcomp has the clusters' df, and must be told those of noise", {
  skip_if_not_installed("multcomp")
  fits <- noise_fits()
  found <- summary(multcomp::glht(fits$clustered), multcomp::univariate())
  expect_same(found$test$pvalues, coef(summary(fits$clustered))[, 4])
  expect_error(multcomp::glht(fits$power), "Give `df`")
  expect_equal(vcov(multcomp::glht(fits$power, df = 20)), vcov(fits$power))
})

test_that("easystats gives the fit's own table, and no constant-noise band", {
  skip_if_not_installed("parameters")
  columns <- c("Coefficient", "SE", "t", "p", "CI_low", "CI_high")
  for (fit in c(noise_fits(), noise_fits(y ~ x + twice + g))) {
    found <- as.data.frame(suppressMessages(parameters::model_parameters(fit)))
    expect_same(na.omit(found[columns]), own_table(fit))
  }
  fits <- noise_fits()
  expect_likelm_error(insight::get_predicted(fits$power, ci = 0.9), "predict")
  found <- as.data.frame(insight::get_predicted(fits$clustered, ci = 0.95))
  right <- predict(fits$clustered, interval = "confidence")
  expect_same(found$CI_low, right[, "lwr"])
})

test_that("sandwich replaces a robust covariance, and refuses modelled noise", {
  skip_if_not_installed("sandwich")
  fits <- noise_fits()
  peer <- lm(y ~ x + g, uneven)
  tools <- list(
    sandwich::vcovHC, sandwich::sandwich,
    function(x) sandwich::vcovHC(x, "const"),
    function(x) sandwich::vcovCL(x, uneven$id, "HC1"),
    function(x) withr::with_seed(1, sandwich::vcovBS(x, R = 5))
  )
  for (tool in tools) {
    expect_equal(tool(fits$clustered), tool(peer))
    expect_likelm_error(tool(fits$power), "models its `noise`")
  }
})

test_that("MASS refits with the noise, and no such fit becomes an lm", {
  skip_if_not_installed("MASS")
  for (fit in noise_fits()) {
    expect_equal(MASS::dropterm(fit, sorted = TRUE)$AIC, sort(drop1(fit)$AIC))
    expect_likelm_error(as_lm(fit), "would ignore")
  }
})
