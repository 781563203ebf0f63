replicated <- withr::with_seed(1, {
  x <- sample(rep(c(-2, -1, 1, 2, 4, 7), c(3, 1, 2, 4, 3, 5)))
  data.frame(
    x, y = x + x^2 / 9 + rnorm(18), g = gl(2, 1, 18), o = rnorm(18),
    w = replace(runif(18), 2, 0)
  )
})

expect_tests_against <- function(fit, smaller, larger) {
  peer <- anova(smaller, larger)
  found <- lack_of_fit(fit)
  expect_equal(found$Df, c(peer$Df[2], peer$Res.Df[2]))
  expect_equal(found$`Sum Sq`, c(peer$`Sum of Sq`[2], peer$RSS[2]))
  expect_equal(unlist(found[1, 4:5]), unlist(peer[2, 5:6]), ignore_attr = TRUE)
}

test_that("it is the F test against a mean for each set of replicates", {
  pairs <- list(
    c(y ~ x, y ~ factor(x)), c(y ~ poly(x, 2), y ~ factor(x)),
    c(y ~ 0 + I(x^2), y ~ factor(x)), c(y ~ x + g, y ~ factor(x) * g),
    c(y ~ x + I(2 * x), y ~ factor(x)),
    c(y ~ x + offset(o), y ~ factor(x) + offset(o))
  )
  for (pair in pairs) {
    peers <- lapply(pair, lm, replicated)
    expect_tests_against(likelm(pair[[1]], replicated), peers[[1]], peers[[2]])
    peers <- lapply(pair, function(f) lm(f, replicated, weights = w))
    fit <- likelm(pair[[1]], replicated, weights = w)
    expect_tests_against(fit, peers[[1]], peers[[2]])
  }
})

test_that("a matrix, missing rows and a known sigma give the same test", {
  right <- c(lack_of_fit(likelm(y ~ x, replicated)))
  fits <- list(
    likelm_fit(cbind(1, replicated$x), replicated$y),
    likelm(y ~ x, rbind(NA, replicated), na.action = na.exclude),
    likelm(y ~ x, replicated, sigma = 3), likelm(replicated$y ~ replicated$x)
  )
  for (fit in fits) expect_equal(c(lack_of_fit(fit)), right)
})

test_that("varying noise serves as weights, and the table says so", {
  fit <- likelm(dist ~ speed, cars, noise = ~ log(speed))
  w <- cars$speed^(-2 * noise_coef(fit)[2, 1])
  peer <- anova(
    lm(dist ~ speed, cars, weights = w),
    lm(dist ~ factor(speed), cars, weights = w)
  )
  expect_equal(lack_of_fit(fit)$`Pr(>F)`[1], peer$`Pr(>F)`[2])
  expect_output(print(lack_of_fit(fit)), "Approximate")
})

test_that("what has no such test is refused with the reason", {
  refused <- function(fit, why) expect_likelm_error(lack_of_fit(fit), why)
  data <- transform(replicated, time = 1:18)
  refused(likelm(y ~ o, data), "No two rows")
  refused(likelm(y ~ factor(x), data), "each of its 6 sets")
  refused(likelm(exp(x) ~ x, data, weights = w), "agree exactly")
  refused(likelm(y ~ x, data, vcov = "HC3"), "`vcov`")
  refused(likelm(y ~ x, data, noise = ~ ar(time)), "independent")
  refused(likelm_chunks(y ~ x, list(data)), "keeps none")
  refused(likelm_ridge(y ~ x, data), "must be a fit from likelm")
})
