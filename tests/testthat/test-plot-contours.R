test_that("a prior's and a posterior's contours are those of their Gaussians", {
  local_canvas()
  prior <- list(mean = c(30, -3, 0), cov = diag(c(25, 4, 1)) + 0.3)
  fit <- likelm_bayes(mpg ~ wt + qsec, mtcars, prior$mean, prior$cov, 3)
  x <- cbind(1, mtcars$wt, mtcars$qsec)
  cov <- solve(crossprod(x) / 9 + solve(prior$cov))
  pull <- crossprod(x, mtcars$mpg) / 9 + solve(prior$cov, prior$mean)
  posterior <- list(mean = cov %*% pull, cov = cov)
  beliefs <- list(prior = prior, posterior = posterior)
  for (from in names(beliefs)) {
    cov <- beliefs[[from]]$cov[2:3, 2:3]
    squares <- function(at) mahalanobis(at, beliefs[[from]]$mean[2:3], cov)
    drawn <- plot(fit, "surface", from = from, level = 0.9)
    expect_equal(squares(drawn$ellipse), rep(qchisq(0.9, 2), 181L))
    for (contour in drawn$contours) {
      right <- exp(-squares(contour$coef) / 2) / (2 * pi * sqrt(det(cov)))
      expect_equal(rep(contour$density, 181L), right)
    }
  }
})

test_that("with unknown noise, the ellipse holds its share of the draws", {
  local_canvas()
  fit <- likelm_bayes(mpg ~ wt, mtcars[1:8, ])
  drawn <- plot(fit, "surface", level = 0.8)
  set.seed(1)
  squares <- function(at) mahalanobis(at, coef(fit), vcov(fit))
  draws <- squares(sample_coef(fit, 4e4))
  expect_equal(mean(draws < squares(drawn$ellipse)[1L]), 0.8, tolerance = 0.02)
})

test_that("limits keep a posterior's axes unsheared, and the truth is marked", {
  fit <- likelm_bayes(y ~ x, d5[5L, ], prior_cov = 100, sigma = 0.1)
  layers <- plot_data(fit, "surface", ylim = c(-9, 9), truth = c(2, 1))
  expect_equal(unlist(layers$centre), rev(coef(fit)), ignore_attr = TRUE)
  expect_equal(layers$truth, data.frame(x = 1, y = 2))
  expect_likelm_error(plot_data(fit, "surface", truth = sin), "2 true coef")
})

test_that("a belief that cannot be drawn is refused", {
  fit <- likelm_bayes(y ~ x, d5, prior_cov = c(Inf, 1), sigma = 1)
  expect_likelm_error(plot_data(fit, "surface", from = "prior"), "is flat")
  expect_likelm_error(plot_data(fit, "surface", sigma = 2), "fixed by the fit")
  expect_likelm_error(
    plot_data(olympic_line(), "surface", from = "prior"), "has a prior"
  )
})
