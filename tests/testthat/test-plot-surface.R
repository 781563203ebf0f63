# The fit of the other coefficients, with those of wt and hp held.
refit_holding <- function(pair) {
  lm(mpg ~ qsec + offset(pair[["wt"]] * wt + pair[["hp"]] * hp), mtcars)
}

test_that("each contour has its log-likelihood when the rest are refitted", {
  local_canvas()
  fit <- likelm(mpg ~ wt + qsec + hp, mtcars)
  for (sigma in list(NULL, 3)) {
    contours <- plot(
      fit, "surface",
      parm = c("hp", "wt"), sigma = sigma
    )$contours
    expect_gte(length(contours), 4L)
    for (contour in contours) {
      r <- residuals(refit_holding(contour$coef[20L, ]))
      sd <- if (is.null(sigma)) sqrt(mean(r^2)) else sigma
      expect_equal(contour$loglik, sum(dnorm(r, sd = sd, log = TRUE)))
    }
  }
})

test_that("the ellipse is where the F test just rejects", {
  local_canvas()
  fit <- likelm(mpg ~ wt + qsec + hp, mtcars)
  ellipse <- plot(fit, "surface", parm = c(2, 4), level = 0.9)$ellipse
  for (i in c(1L, 50L, 100L)) {
    test <- anova(refit_holding(ellipse[i, ]), lm(mpg ~ wt + qsec + hp, mtcars))
    expect_equal(test$`Pr(>F)`[2L], 0.1)
  }
})

test_that("nearly dependent coefficients still fill the plot", {
  local_canvas()
  # The share of the plot that the first polygon covers.
  covered <- function() {
    ring <- marks_of("C_polygon")[[1L]]
    x <- grconvertX(ring[[1L]], "user", "npc")
    y <- grconvertY(ring[[2L]], "user", "npc")
    abs(sum(diff(x) * (y[-1L] + y[-length(y)]))) / 2
  }
  expect_equal(plot(olympic_line(), "surface")$shear, 1952)
  expect_gt(covered(), 0.6)
  plot(olympic_line(), "surface", shear = FALSE)
  expect_lt(covered(), 0.02)
  plot(likelm(time ~ I(year + 1.7e9), olympic100m), "surface")
  expect_gt(covered(), 0.6)
})

test_that("a surface needs two estimated coefficients", {
  local_canvas()
  expect_likelm_error(plot(likelm(mpg ~ 1, mtcars), "surface"), "needs two")
  fit <- likelm(mpg ~ wt + I(2 * wt) + hp, mtcars)
  expect_named(plot(fit, "surface")$maximum, c("wt", "hp"))
  for (parm in list(2:3, c(2, 2), "wt")) {
    expect_likelm_error(plot(fit, "surface", parm = parm), "two different")
  }
})
