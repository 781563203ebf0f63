skip_if_not_installed("gmp")
skip_if_not_installed("withr")

two_scales <- function(s) {
  withr::local_seed(1)
  y <- sin(1:50 / 8) + rnorm(100) / 100
  data.frame(g = gl(2, 50), x = c(1:50, s * 1:50), y = y)
}

test_that("polynomials by group are right when the groups' scales differ", {
  cases <- data.frame(
    k = c(3, 3, 5, 5, 5), s = c(1e4, 1e5, 1e3, 100, 1e-8),
    rss = c(0.4369689, 0.4369689, 0.009952137, 0.009952137, 0.009952137)
  )
  for (i in seq_len(nrow(cases))) {
    k <- cases$k[i]
    d <- two_scales(cases$s[i])
    x <- gmp::as.bigq(model.matrix(~g, d)[, ])
    for (power in seq_len(k)) {
      for (level in 1:2) x <- cbind(x, gmp::as.bigq(d$x)^power * (d$g == level))
    }
    exact <- exact_fit(x, d$y)
    expect_equal(exact$rss, cases$rss[i], tolerance = 1e-6)
    formula <- y ~ g / poly(x, k, raw = TRUE)
    expect_exact(expect_no_warning(likelm(formula, d)), exact)
    expect_exact(likelm_chunks(formula, cut_rows(d, 7L)), exact)
  }
})

test_that("one far value costs a polynomial neither rank nor digits", {
  withr::local_seed(2)
  d <- data.frame(x = c(runif(199), 9999999), y = rnorm(200))
  for (k in c(3, 6)) {
    powers <- exact_powers(d$x, k)
    exact <- exact_fit(powers, d$y)
    for (formula in c(y ~ poly(x, k), y ~ poly(x, k, raw = TRUE))) {
      chunks <- cut_rows(d, 30L)
      fits <- list(
        likelm(formula, d), likelm_chunks(formula, chunks),
        likelm_chunks(formula, rev(chunks))
      )
      for (fit in fits) {
        expect_equal(fit$rank, k + 1)
        expect_lt(relative_error(deviance(fit), exact$rss), 1e-13)
        expect_lt(max(abs(predict(fit, d) - exact$mean(powers))), 1e-13)
      }
    }
  }
  cubic <- likelm(y ~ poly(x, 3, raw = TRUE), d)
  expect_exact(cubic, exact_fit(exact_powers(d$x, 3), d$y))
})

test_that("columns that are aliased stay so when the groups' scales differ", {
  withr::local_seed(3)
  d <- expand.grid(row = 1:6, g = gl(3, 1), h = gl(3, 1))
  cell <- as.integer(interaction(d$g, d$h))
  d$y <- rnorm(54)
  d$x <- replace(rnorm(54), cell == 1L, c(0.3, 0.1 + 0.2))
  d$x[cell == 5L] <- 1:2
  d <- d[cell != 9L, ]
  far <- transform(d, x = x * 10^runif(9, 0, 8)[interaction(g, h)])
  formulas <- c(
    y ~ g * h * poly(x, 3, raw = TRUE), y ~ g:h + x + g:h:x,
    y ~ g * x + I(2 * x)
  )
  for (formula in formulas) {
    rank <- lm(formula, d)$rank
    expect_equal(likelm(formula, far)$rank, rank)
    expect_equal(likelm_chunks(formula, cut_rows(far, 5L))$rank, rank)
  }
})

test_that("what follows from a fit by cell is as in each group's own fit", {
  d <- two_scales(1e5)
  fit <- likelm(y ~ g / poly(x, 3, raw = TRUE) + offset(0 * x), d)
  own <- lm(y ~ g / poly(rep(1:50, 2), 3), d)
  expect_equal(hatvalues(fit), hatvalues(own))
  expect_equal(anova(fit)$`Sum Sq`, anova(own)$`Sum Sq`)
  expect_equal(model.matrix(fit), model.matrix(terms(fit), d))
  folds <- rep(1:5, 20)
  same <- likelm(y ~ g / poly(x, 3, raw = TRUE), two_scales(1))
  expect_equal(cross_validate(fit, folds)$mse, cross_validate(same, folds)$mse)
})

test_that("crossed polynomials are right whichever group is the larger", {
  for (s in c(1e4, 1e8, 1e20, 1e-8)) {
    for (coding in c("contr.treatment", "contr.sum")) {
      d <- two_scales(s)[seq(1, 100, 5), ]
      contrasts <- list(g = coding)
      powers <- exact_powers(d$x, 5)
      g <- model.matrix(~g, d, contrasts)[, 2L]
      x <- cbind(powers, powers * rep(g, 6L))[, c(1, 7, 2:6, 8:12)]
      exact <- exact_fit(x, d$y)
      formula <- y ~ g * poly(x, 5, raw = TRUE)
      expect_exact(likelm(formula, d, contrasts = contrasts), exact)
      chunks <- cut_rows(d, 7L)
      expect_exact(likelm_chunks(formula, chunks, contrasts = contrasts), exact)
    }
  }
})

test_that("an aliased column costs a crossed polynomial no digits", {
  d <- two_scales(1e8)
  d$z <- cos(1:100)
  own <- likelm(y ~ z + g * poly(x, 5, raw = TRUE), d)
  fit <- likelm(y ~ z + I(2 * z) + g * poly(x, 5, raw = TRUE), d)
  expect_lt(relative_error(coef(fit)[-3L], coef(own)), 1e-13)
  expect_lt(relative_error(diag(vcov(fit))[-3L], diag(vcov(own))), 1e-13)
})

test_that("groups too far apart for any precision at hand are refused", {
  expect_error(
    likelm(y ~ g * poly(x, 5, raw = TRUE), two_scales(1e30)),
    "rescale the variable within each group",
    class = "likelm_error"
  )
})

test_that("a dummy's polynomial is refused if rounding hides one group", {
  formula <- y ~ d * poly(x, 3, raw = TRUE)
  for (s in c(1e4, 1e8)) {
    d <- transform(two_scales(s), d = as.double(g == 2))
    expect_error(likelm(formula, d), "a factor", class = "likelm_error")
    expect_error(likelm_chunks(formula, cut_rows(d, 7L)), "a factor")
    expect_equal(likelm(y ~ d + d:poly(x, 3, raw = TRUE), d)$rank, 5)
  }
  # Controls at one dose, or at two, are aliased in truth.
  for (doses in list(0, 0:1)) {
    d$x <- c(rep_len(doses, 50), 20 * 1:50)
    expect_equal(coef(likelm(formula, d)), coef(lm(formula, d)))
  }
})

test_that("a chunk that has only a group's small rows hides no other rows", {
  withr::local_seed(4)
  d <- expand.grid(row = 1:6, d = 0:1, g = gl(2, 1))
  d$x <- rnorm(24) * ifelse(d$d == 0, 1e7, 1)
  d$y <- rnorm(24)
  formula <- y ~ g * d * poly(x, 3, raw = TRUE)
  fit <- likelm_chunks(formula, split(d, d$g == 2 & d$d == 0))
  expect_equal(coef(fit), coef(lm(formula, d)), tolerance = 1e-10)
})

test_that("a dummy may pick out small rows in any one level of a factor", {
  withr::local_seed(5)
  d <- expand.grid(row = 1:6, d = 0:1, g = gl(3, 1))
  d$y <- rnorm(36)
  formula <- y ~ g / (d * poly(x, 3, raw = TRUE))
  for (level in 1:3) {
    d$x <- rnorm(36) * ifelse(d$g == level & d$d == 1, 1e-8, 1)
    right <- coef(lm(formula, d))
    expect_lt(relative_error(coef(likelm(formula, d)), right), 1e-9)
    fit <- likelm_chunks(formula, cut_rows(d, 7L))
    expect_lt(relative_error(coef(fit), right), 1e-9)
  }
})

test_that("groups up to 1e8 apart keep 12 digits, or are refused as lm fails", {
  routes <- character()
  for (seed in 1:50) {
    case <- group_case(seed)
    label <- paste("Seed", seed, deparse1(case$formula))
    fits <- tryCatch(group_fits(case), likelm_error = conditionMessage)
    if (is.character(fits)) {
      expect_match(fits, "numeric 0 or 1", label = label)
      expect_true(anyNA(coef(group_lm(case))), label = label)
      next
    }
    routes <- c(routes, route_of(fits$large))
    expect_lt(max(abs(group_errors(case, fits))), 1e-12, label = label)
  }
  expect_setequal(routes, c("plain", "extended"))
})
