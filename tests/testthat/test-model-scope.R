test_that("update() finds the variables of the function that calls it", {
  grow <- function() {
    x <- d5$x
    y <- d5$y
    square <- x^2
    update(likelm(y ~ x), . ~ . + square)
  }
  expect_equal(unname(coef(grow())), unname(coef(lm(y ~ x + I(x^2), d5))))
})

test_that("update() works after the function that held the variables ends", {
  make <- function(u, v) likelm(v ~ u + I(u^2))
  smaller <- update(make(d5$x, d5$y), . ~ u)
  expect_equal(unname(coef(smaller)), c(0.6, 0.8))
})

test_that("a fit from moments is never refitted to namesakes of its columns", {
  fit <- likelm(likelm_moments(y ~ x + w, d5_weighted))
  x <- y <- c(1, 4, 2, 8)
  expect_likelm_error(update(fit, . ~ x), "keeps no rows to fit again")
  expect_equal(unname(coef(update(fit, . ~ x, data = d5))), c(0.6, 0.8))
})

# These run at the top level, as a user's code does.
at_top <- function(code) {
  before <- ls(globalenv())
  on.exit(rm(list = setdiff(ls(globalenv()), before), envir = globalenv()))
  eval(substitute(code), globalenv())
}

test_that("a function's constants outlive it, whatever has their names", {
  found <- at_top(lapply(c(likelm, lm), function(fitter) {
    assign("fitter", fitter, globalenv())
    make <- function(k, m) {
      fitter(
        mpg ~ poly(wt, k) + splines::ns(hp, df = k) + drat, mtcars,
        subset = cyl > m
      )
    }
    environment(make) <- globalenv()
    fit <- make(2, 4)
    list2env(list(k = 4, m = 6), globalenv())
    k <- 3
    coef(update(fit, . ~ . - drat))
  }))
  expect_length(found[[1L]], 5L)
  expect_equal(found[[1L]], found[[2L]])
})

test_that("update() sees a constant change while its function runs", {
  grow <- function(k) {
    fit <- likelm(y ~ poly(x, k), d5)
    k <- k + 1
    update(fit, . ~ .)
  }
  expect_length(coef(grow(1)), 3L)
})

test_that("a function's data outlives it, whatever has its name", {
  skip_if_not_installed("sandwich")
  fit_both <- function(d) list(likelm(mpg ~ wt, d), lm(mpg ~ wt, d))
  fits <- fit_both(mtcars)
  d <- transform(mtcars, hp = rev(hp), cyl = gear)
  expect_equal(add1(fits[[1L]], ~ . + hp), add1(fits[[2L]], ~ . + hp))
  clustered <- lapply(fits, sandwich::vcovCL, ~cyl, type = "HC1")
  expect_equal(clustered[[1L]], clustered[[2L]])
})

test_that("a function's other variables last until the fit is saved", {
  make <- function(z) likelm(y ~ x, d5)
  fit <- make(c(1, 1, 0, 3, 1))
  gc()
  z <- c(2, 7, 1, 8, 2)
  right <- lm(y ~ x + z, cbind(d5, z = c(1, 1, 0, 3, 1)))
  expect_equal(coef(update(fit, . ~ . + z)), coef(right))
  loaded <- reloaded(fit)
  expect_likelm_error(update(loaded, . ~ . + z), "`z` was a variable of the")
  again <- update(loaded, . ~ . + z, data = model.frame(right))
  expect_equal(coef(again), coef(right))
})

test_that("a function's frame goes when its fit does", {
  gone <- FALSE
  make <- function() {
    reg.finalizer(environment(), function(frame) gone <<- TRUE)
    fit <- likelm(y ~ x, d5)
    fit
  }
  fit <- make()
  for (i in 1:3) gc()
  expect_false(gone)
  rm(fit)
  for (i in 1:3) gc()
  expect_true(gone)
})

test_that("add1() in a later call of one function reads the fit's own data", {
  work <- function(d, fit = NULL) {
    if (is.null(fit)) likelm(y ~ x, d) else add1(fit, ~ . + z)
  }
  d <- cbind(d5, z = c(2, 7, 1, 8, 2))
  fit <- work(d)
  gc()
  for (i in 1:20) found <- work(transform(d, z = y), fit)
  expect_equal(found, add1(lm(y ~ x, d), ~ . + z))
})

test_that("values that do.call() wrote into the call are not saved", {
  fit <- do.call(likelm, list(y ~ x, d5_weighted, weights = d5_weighted$w))
  right <- lm(y ~ 1, d5_weighted, weights = w)
  expect_equal(coef(update(fit, . ~ 1)), coef(right))
  expect_likelm_error(update(reloaded(fit), . ~ 1), "Give `data` again")
  again <- update(reloaded(fit), . ~ 1, data = d5_weighted, weights = w)
  expect_equal(coef(again), coef(right))
})

test_that("a loaded fit takes no namesake for its weights, subset or offset", {
  found <- at_top({
    make <- function(d) {
      w <- 1 / d$Temp^4
      keep <- d$Month > 6
      list(
        likelm(Ozone ~ Wind + Day, d, weights = w),
        likelm(Ozone ~ Wind + Day, d, subset = keep),
        likelm(Ozone ~ Wind + Day, d, offset = w)
      )
    }
    fits <- unserialize(serialize(make(airquality), NULL))
    d <- airquality
    w <- rep(1, 153L)
    keep <- rep(TRUE, 153L)
    lapply(fits, function(fit) {
      tryCatch(update(fit, . ~ . - Day), likelm_error = conditionMessage)
    })
  })
  expect_match(unlist(found), "`(w|keep)` was a variable of the function")
})

test_that("nor does it when they have the name of a function", {
  make <- function(weights) likelm(Ozone ~ Wind, airquality, weights = weights)
  fit <- reloaded(make(airquality$Temp))
  refit <- function(weights) update(fit, . ~ 1)
  expect_likelm_error(refit(rep(1, 153L)), "`weights` has one value where")
})

test_that("weights that were NULL stay so, whatever has their name", {
  found <- at_top({
    make <- function(w = NULL) likelm(mpg ~ wt + hp, mtcars, weights = w)
    w <- 1:32
    coef(update(make(), . ~ wt))
  })
  expect_equal(found, coef(lm(mpg ~ wt, mtcars)))
})
