test_that("a name is offered only if it is near", {
  names <- c("(Intercept)", "year", "weight", "x2")
  near <- function(name) nearest_name(name, names)
  expect_identical(near("intercept"), "(Intercept)")
  expect_identical(near("yaer"), "year")
  expect_identical(near(c("year", "Weights")), "weight")
  for (name in list("x1", "time", "year", NA, NA_character_, "", 1, "\xff")) {
    expect_null(near(name))
  }
  expect_null(near(c("years", "year")))
})

test_that("every message about a wrong name offers the nearest right one", {
  local_canvas()
  fit <- likelm(Sepal.Length ~ Petal.Width + Species, iris)
  offers <- function(code, name) {
    expect_error(code, paste0("(mean|It has) .", name, ".[?:]"))
  }
  offers(predict(fit, newdta = iris), "newdata")
  offers(predict(fit, interval = "predcition"), "prediction")
  offers(predict(fit, transform(iris, Species = "setossa")), "setosa")
  offers(predict(fit, type = "terms", terms = "species"), "Species")
  offers(likelm(dist ~ sped, cars), "speed")
  offers(confint(fit, "Petal.Widht"), "Petal.Width")
  offers(profile(fit, "sigam"), "sigma")
  offers(vcov(fit, varience = "ml"), "variance")
  offers(vcov(fit, vcov = "hc3"), "HC3")
  offers(drop1(fit, "Specie"), "Species")
  offers(plot(fit, along = "PetalWidth"), "Petal.Width")
  offers(plot(fit, hold = list(Species = "Setosa")), "setosa")
  offers(plot(fit, intervals = "none"), "interval")
  offers(plot(fit, xlabs = "x"), "xlab")
  line <- likelm(dist ~ speed, cars)
  offers(loglik_at(line, c(`(Intercept)` = 1, sped = 1)), "speed")
  offers(
    likelm_bayes(dist ~ 0 + speed, cars, prior_mean = c(Speed = 1)), "speed"
  )
  expect_warning(
    update(fit, contrasts = list(species = "contr.sum")), "mean `Species`"
  )
})
