expect_as_dummies <- function(fit, dummies, rows) {
  slopes <- names(coef(fit))
  kept <- slopes[!is.na(coef(fit))]
  expect_equal(coef(fit), coef(dummies)[slopes])
  expect_equal(
    coef(summary(fit)), coef(summary(dummies))[kept, , drop = FALSE],
    ignore_attr = !length(kept)
  )
  for (verb in c(df.residual, sigma, nobs, logLik, hatvalues)) {
    expect_equal(verb(fit), verb(dummies))
  }
  # At a leverage of 1, lm's value is NaN or rounding.
  free <- hatvalues(fit) < 1
  expect_equal(rstandard(fit)[free], rstandard(dummies)[free])
  positive <- (weights(dummies) %||% 1) > 0
  expect_equal(residuals(fit)[positive], residuals(dummies)[positive])
  rows <- rows[names(residuals(dummies))[positive], ]
  rows$x <- rows$x + 1
  rows$w <- 2
  expect_equal(
    predict(reloaded(fit), rows, interval = "prediction", se.fit = TRUE),
    suppressWarnings(predict(
      dummies, rows, TRUE,
      interval = "prediction", weights = if (is.null(weights(fit))) 1 else 2
    ))
  )
}

test_that("absorbed factors give the results of their dummies", {
  pairs <- list(
    c(y ~ x + z | g, y ~ factor(g) + x + z),
    c(y ~ x * f | g + year, y ~ factor(g) + factor(year) + x * f),
    c(y ~ 0 + x + offset(o) | f + g, y ~ f + factor(g) + x + offset(o)),
    c(
      y ~ poly(o, 3) + x | f^year + g,
      y ~ paste(f, year) + factor(g) + poly(o, 3) + x
    ),
    c(y ~ x * factor(year) | g, y ~ factor(g) + x * factor(year)),
    c(y ~ x + factor(year) | f + g, y ~ f + factor(g) + x + factor(year)),
    c(y ~ 1 | g + year, y ~ factor(g) + factor(year))
  )
  for (seed in seq_along(pairs)) {
    rows <- ragged_panel(seed)
    pair <- pairs[[seed]]
    expect_as_dummies(likelm(pair[[1L]], rows), lm(pair[[2L]], rows), rows)
    expect_as_dummies(
      likelm(pair[[1L]], rows, z > 0.05, w), lm(pair[[2L]], rows, z > 0.05, w),
      rows
    )
  }
})

test_that("the rank is exact with separate sets, nesting and singletons", {
  rows <- na.omit(ragged_panel(1L, 600L, 200L))
  rows$firm <- rows$year %% 6L + 6L * (rows$g %% 9L)
  rows$region <- rows$g %% 11L
  fit <- likelm(y ~ x | g + firm + region, rows, weights = w + 0.1)
  dummies <- lm(
    y ~ factor(g) + factor(firm) + factor(region) + x, rows,
    weights = w + 0.1
  )
  expect_identical(fit$rank, dummies$rank)
  expect_equal(vcov(fit)[[1L]], vcov(dummies)["x", "x"])
  expect_equal(hatvalues(fit), hatvalues(dummies))
  for (part in c("r.squared", "adj.r.squared", "fstatistic")) {
    expect_equal(summary(fit)[[part]], summary(dummies)[[part]])
  }
  new <- rows[c(1L, 1L, 1L), ]
  new$firm[2L] <- rows$firm[rows$g %% 9L != new$g[1L] %% 9L][1L]
  new$g[3L] <- -1L
  expect_warning(
    expect_warning(found <- predict(fit, new), "\"-1\" in `g`"), "an effect"
  )
  expect_equal(unname(found), c(fitted(dummies)[[1L]], NA, NA))
})

test_that("a column that the effects explain is NA, and is named", {
  rows <- transform(ragged_panel(2L), size = sqrt(g), age = year - g / 3)
  fit <- likelm(y ~ size + x + age | g + year, rows, weights = w)
  expected <- lm(y ~ x + factor(g) + factor(year), rows, weights = w)
  expect_equal(coef(fit), c(size = NA, coef(expected)["x"], age = NA))
  expect_match(
    toString(capture_output_lines(print(fit))), "absorbed eff.*`size`.*`age`"
  )
  expect_warning(likelm(size ~ x | g, rows), class = "likelm_exact_fit")
})

test_that("groups 1e12 apart keep every digit", {
  rows <- far_panel(3L, 40L, 6L)
  near <- likelm(y ~ x + factor(g) + factor(t), rows$near, weights = w)
  far <- likelm(y ~ x | g + t, rows$far, weights = w)
  expect_equal(coef(far), coef(near)["x"], tolerance = 1e-14)
  expect_equal(vcov(far)[[1L]], vcov(near)["x", "x"], tolerance = 1e-14)
  expect_equal(residuals(far), residuals(near), tolerance = 1e-14)
  expect_equal(hatvalues(far), hatvalues(near), tolerance = 1e-13)
  own <- rows$far$g == 3L
  expect_equal(
    predict(far, rows$far[own, ]), fitted(near)[own],
    tolerance = 1e-14
  )
})

test_that("robust errors are those of the dummies", {
  rows <- na.omit(ragged_panel(4L, 600L, 12L))
  rows <- rows[rows$g > 3L, ]
  for (vcov in list("HC0", "HC1", "HC2", "HC3", ~g, ~f)) {
    fit <- likelm(y ~ x + o | g + year, rows, z > 0.1, w, vcov = vcov)
    dummies <- likelm(
      y ~ x + o + factor(g) + factor(year), rows, z > 0.1, w,
      vcov = vcov
    )
    expect_equal(vcov(fit), vcov(dummies)[2:3, 2:3])
    expect_equal(confint(reloaded(fit)), confint(dummies)[2:3, ])
    expect_equal(vcov(update(fit, vcov = NULL), vcov = vcov), vcov(fit))
  }
  lone <- rbind(rows, transform(rows[1L, ], g = 99L))
  expect_equal(
    vcov(likelm(y ~ x | g, lone, vcov = "HC3")),
    vcov(likelm(y ~ x | g, rows, vcov = "HC3"))
  )
  explained <- likelm(y ~ sqrt(g) | g, rows, vcov = ~f)
  expect_true(all(is.na(confint(explained))))
  expect_likelm_error(predict(fit, rows, se.fit = TRUE), "only the slopes")
})

test_that("group_effects() are the dummies' coefficients", {
  rows <- ragged_panel(5L)
  effects <- group_effects(likelm(y ~ x + offset(o) | f + g, rows))
  expected <- coef(lm(y ~ 0 + f + factor(g) + x + offset(o), rows))
  expect_named(effects$f, c("a", "b", "c"))
  expect_equal(
    unname(c(effects$f, effects$g[-1L])), unname(head(expected, -1L))
  )
  expect_identical(effects$g[[1L]], 0)
  expect_likelm_error(group_effects(olympic_line()), "absorbed")
})

test_that("update() changes each side of the bar", {
  fit <- likelm(mpg ~ wt | cyl, mtcars)
  expect_equal(formula(update(fit, . ~ . + hp)), mpg ~ wt + hp | cyl)
  expect_equal(formula(update(fit, ~ . | . + am)), mpg ~ wt | cyl + am)
  fit <- likelm(mpg ~ wt | cyl + am, mtcars)
  expect_equal(formula(update(fit, ~ . | . - am)), mpg ~ wt | cyl)
  expect_identical(nobs(update(fit, subset = am == 1)), 13L)
})

test_that("a factor too wide for columns is pointed to `|`, and fits there", {
  rows <- data.frame(id = factor(rep(1:20000, 2L)), x = cos(1:40000))
  rows$y <- 2 * rows$x + as.integer(rows$id) + sin(7 * 1:40000)
  expect_likelm_error(likelm(y ~ x + id, rows), "y ~ x | g", fixed = TRUE)
  steps <- rows[1:20000, -1L] - rows[20001:40000, -1L]
  expect_equal(coef(likelm(y ~ x | id, rows)), coef(lm(y ~ 0 + x, steps)))
  expect_likelm_error(likelm(y ~ x | id + rev(id), rows), "any number")
})

test_that("every function gives the dummies' answer or refuses by name", {
  fit <- likelm(mpg ~ wt | cyl, mtcars)
  dummies <- likelm(mpg ~ wt + factor(cyl), mtcars)
  expect_equal(predictive_variance(fit), predictive_variance(dummies))
  expect_equal(cooks.distance(fit), cooks.distance(dummies))
  expect_equal(rstudent(fit), rstudent(dummies))
  refusing <- c(
    anova, drop1, simulate, cross_validate, compare_models, sample_coef, as_lm,
    loglik_at, loglik_hessian, lack_of_fit, sampling_distribution,
    function(fit) logLik(fit, REML = TRUE),
    function(fit) predict(fit, type = "terms"),
    function(fit) add_rows(fit, mtcars)
  )
  for (f in refusing) expect_likelm_error(f(fit), "absorbed")
  refused <- list(
    "random effects" = mpg ~ wt + (1 | cyl), "use `by`" = mpg ~ wt | cyl[hp],
    "more than one" = mpg ~ wt | cyl | am, "must name" = mpg ~ wt | 0,
    "matrix response" = cbind(mpg, hp) ~ wt | cyl
  )
  for (cause in names(refused)) {
    expect_likelm_error(likelm(refused[[cause]], mtcars), cause)
  }
  expect_likelm_error(update(fit, noise = ~wt), "factors with `noise`")
  expect_likelm_error(likelm_ridge(mpg ~ wt | cyl, mtcars), "likelm.. itself")
})

test_that("a logical column is absorbed after terms of any kind", {
  rows <- transform(mtcars, manual = am == 1, cyl = factor(cyl))
  for (terms in c("wt * cyl", "cyl / wt", "cyl - 1")) {
    expect_equal(
      coef(likelm(paste("mpg ~", terms, "| manual"), rows)),
      coef(likelm(paste("mpg ~", terms, "| am"), rows))
    )
  }
})
