test_that("noise models are compared by their likelihoods", {
  plain <- olympic_line()
  varying <- olympic_line(noise = ~year)
  ratio <- 2 * c(logLik(varying) - logLik(plain))
  table <- anova(plain, varying)
  expect_equal(table$LRT[2L], ratio)
  expect_equal(table$`Pr(>Chi)`[2L], pchisq(ratio, 1, lower.tail = FALSE))
  expect_likelm_error(anova(plain, varying, test = "F"), "the same")
  compared <- compare_models(plain, varying)
  expect_setequal(compared$AIC, c(AIC(plain), AIC(varying)))
})

test_that("every table gives one term the same F test", {
  d <- noisy_panel()
  fits <- list(
    likelm(y ~ x + g, d, noise = ~ x + ar(day, by = g)),
    likelm(y ~ x + g, d, vcov = "HC3"), likelm(y ~ x + g, d, vcov = ~step)
  )
  for (fit in fits) {
    own <- coef(fit)[3:4]
    wald <- drop(own %*% solve(vcov(fit)[3:4, 3:4], own)) / 2
    single <- drop1(fit, test = "F")
    pair <- anova(update(fit, . ~ x), fit)
    expect_equal(single["g", "F value"], wald)
    expect_equal(pair$`F value`[2L], wald)
    expect_equal(pair$`Pr(>F)`[2L], single["g", "Pr(>F)"])
    expect_equal(anova(fit)["g", "Pr(>F)"], single["g", "Pr(>F)"])
    expect_equal(single["x", "Pr(>F)"], coef(summary(fit))["x", 4L])
  }
  expect_likelm_error(anova(fit, update(fit, . ~ z)), "not nested")
})

test_that("noise models differ by their parameters, and means must nest", {
  fits <- lapply(1:2, function(k) {
    likelm(level ~ year, lake, noise = ~ ar(year, order = k))
  })
  expect_equal(
    anova(fits[[1L]], fits[[2L]])$LRT[2L], 2 * diff(vapply(fits, logLik, 0))
  )
  expect_likelm_error(
    anova(likelm(mpg ~ qsec, mtcars), likelm(mpg ~ wt, mtcars, noise = ~hp)),
    "not nested"
  )
})

test_that("terms are not dropped from data or noise that has changed", {
  d <- mtcars
  noise <- ~hp
  fit <- likelm(mpg ~ wt + qsec, d, noise = noise)
  expect_equal(drop1(fit)["qsec", "AIC"], AIC(update(fit, . ~ wt)))
  noise <- ~disp
  expect_likelm_error(drop1(fit), "has changed")
  noise <- ~hp
  d$wt <- log(d$wt)
  expect_likelm_error(add1(fit, ~ . + am), "has changed")
})
