test_that("away from the maximum, derivatives are the numerical ones", {
  skip_if_not_installed("numDeriv")
  formulas <- c(y ~ x, y ~ 0 + g:x, y ~ g + poly(x, 3), y ~ x + offset(w))
  for (seed in 1:12) {
    set.seed(seed)
    d <- data.frame(x = rnorm(30, 1), g = gl(3, 10), w = rexp(30))
    d$y <- rnorm(30)
    formula <- formulas[[seed %% 4 + 1]]
    frame <- model.frame(formula, d)
    x <- model.matrix(formula, frame)
    p <- ncol(x)
    loglik <- function(at) {
      mean <- x %*% at[1:p] + (model.offset(frame) %||% 0)
      sum(dnorm(d$y, mean, at[p + 1] / sqrt(d$w), log = TRUE))
    }
    fit <- likelm(formula, d, weights = w)
    at <- c(rnorm(p), runif(1, 0.5, 3))
    gradient <- loglik_gradient(fit, at[1:p], at[p + 1])
    hessian <- loglik_hessian(fit, at[1:p], at[p + 1])
    expect_equal(unname(gradient), numDeriv::grad(loglik, at), tolerance = 1e-7)
    expect_equal(
      unname(hessian), numDeriv::hessian(loglik, at),
      tolerance = 1e-6
    )
  }
})

test_that("at the maximum the gradient is 0 and the information is -Hessian", {
  fit <- likelm(mpg ~ wt + I(2 * wt) + factor(cyl), mtcars, weights = gear)
  information <- fisher_information(fit)
  expect_named(loglik_gradient(fit), c(names(coef(fit))[-3], "sigma"))
  expect_lt(max(abs(loglik_gradient(fit))), 1e-12)
  expect_equal(information, -loglik_hessian(fit))
  expect_equal(
    solve(information),
    vcov(fit, complete = FALSE, variance = "ml", sigma = TRUE)
  )
})

test_that("the information at any sigma is X'X and 2n over its square", {
  x <- cbind(1, d5$x)
  right <- rbind(cbind(crossprod(x), 0), c(0, 0, 10)) / 9
  expect_equal(unname(fisher_information(likelm(y ~ x, d5), 3)), right)
})

test_that("a derivative is taken at one set of parameters", {
  fit <- likelm(y ~ x, d5)
  expect_likelm_error(loglik_gradient(fit, diag(2)), "one set of coefficients")
  expect_likelm_error(loglik_hessian(fit, sigma = 1:2), "one positive number")
  expect_likelm_error(loglik_gradient(d5), "must be a fit")
})
