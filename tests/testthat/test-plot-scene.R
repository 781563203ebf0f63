test_that("other predictors are held at stated typical values", {
  local_canvas()
  model <- mpg ~ factor(cyl) + log(wt) * hp
  drawn <- plot(likelm(model, mtcars))
  expect_equal(drawn$held, list(cyl = 8, hp = 123))
  expect_match(page_text(), "at cyl = 8 and hp = 123")
  oracle <- lm(model, mtcars)
  at <- function(wt) unname(predict(oracle, data.frame(wt, cyl = 8, hp = 123)))
  expect_equal(drawn$curve$mean, at(drawn$curve$x))
  expect_equal(drawn$points$y, at(mtcars$wt) + unname(residuals(oracle)))
})

test_that("each group has a curve over its own data", {
  local_canvas()
  model <- Sepal.Length ~ Petal.Length * Species + Sepal.Width
  curve <- plot(
    likelm(model, iris),
    by = "Species", hold = list(Sepal.Width = 2.5)
  )$curve
  newdata <- data.frame(
    Petal.Length = curve$x, Species = curve$group, Sepal.Width = 2.5
  )
  expect_equal(curve$mean, unname(predict(lm(model, iris), newdata)))
  expect_equal(
    tapply(curve$x, curve$group, range),
    tapply(iris$Petal.Length, iris$Species, range)
  )
})

test_that("a discrete axis shows the mean of each level that has rows", {
  local_canvas()
  data <- data.frame(y = c(1, 3, 5, 7, 9, 13), code = rep(c(2, 4, 8), each = 2))
  data$text <- letters[data$code]
  data$level <- factor(data$text, letters)
  for (model in c(y ~ text, y ~ level, y ~ factor(code), y ~ as.factor(code))) {
    expect_equal(plot(likelm(model, data))$curve$mean, c(2, 6, 11))
  }
  data$high <- data$code > 2
  curve <- plot(likelm(y ~ high, data))$curve
  expect_equal(curve[1:2], data.frame(x = c(FALSE, TRUE), mean = c(2, 8.5)))
})

test_that("dates, times and durations keep their class", {
  local_canvas()
  starts <- list(
    as.Date("2024-01-01"), as.POSIXct("2024-01-01", "Asia/Tokyo"),
    as.difftime(0, units = "mins")
  )
  for (start in starts) {
    data <- data.frame(x = start + 1:5, y = c(1, 3, 2, 5, 4))
    curve <- plot(likelm(y ~ x, data), xlim = start + c(1, 6))$curve
    expect_equal(curve$x[301L], start + 6)
    expect_equal(curve$mean[301L], 5.4)
  }
})

test_that("a transformed response is drawn as modelled, where it is defined", {
  local_canvas()
  fit <- likelm(log(dist) ~ log(speed), cars)
  expect_silent(drawn <- plot(fit, xlim = c(-5, 25)))
  expect_equal(drawn$points$y, log(cars$dist))
  expect_equal(is.na(drawn$curve$mean), drawn$curve$x <= 0)
  x <- plot(fit, log = "x")$curve$x
  expect_equal(diff(log(x)), rep(log(25 / 4) / 300, 300))
  expect_likelm_error(plot(fit, log = "x", xlim = 0:1), "positive limits")
})

test_that("matrices and terms without a recipe plot as plain columns do", {
  local_canvas()
  right <- plot(likelm(mpg ~ wt + hp, mtcars))[c("curve", "points")]
  x <- as.matrix(mtcars[c("wt", "hp")])
  fits <- list(
    likelm_fit(cbind(1, x), mtcars$mpg), likelm(mtcars$mpg ~ x),
    likelm(mtcars$mpg ~ mtcars$wt + mtcars$hp),
    likelm(mpg ~ rev(wt) + hp, transform(mtcars, wt = rev(wt)))
  )
  for (fit in fits) expect_equal(plot(fit)[c("curve", "points")], right)
})

test_that("a season that is computed from the axis is held at one level", {
  local_canvas()
  data <- data.frame(day = 1:9, y = 2 * (1:9) + c(1, 0, 0, 0, 2, 0, 0, 0, 3))
  drawn <- plot(likelm(y ~ day + factor(day %% 4), data))
  expect_equal(as.character(drawn$held$`factor(day%%4)`), "1")
  right <- coef(lm(y ~ day + factor(day %% 4), data))
  expect_equal(drawn$curve$mean, c(cbind(1, drawn$curve$x, 1) %*% right[1:3]))
})

test_that("an offset is held, as any other predictor is", {
  local_canvas()
  data <- data.frame(x = 1:5, y = c(1, 3, 2, 5, 4), o = c(0, 1, 0, 2, 1))
  fits <- list(
    likelm(y ~ offset(o) + x, data), likelm(y ~ x, data, offset = o),
    likelm_fit(cbind(1, data$x), data$y, offset = data$o)
  )
  for (fit in fits) {
    curve <- plot(fit)$curve
    expect_equal(curve$mean, 0.7 + 0.5 * curve$x + 1)
  }
})

test_that("with no predictor, the rows are drawn in order", {
  local_canvas()
  y <- c(1, 3, 2, 5, 4)
  for (fit in list(likelm(y ~ 1), likelm_fit(rep(1, 5), y))) {
    drawn <- plot(fit)
    expect_equal(drawn$points, data.frame(x = 1:5, y))
    expect_equal(range(drawn$curve$mean), c(3, 3))
  }
})

test_that("rows that did not count are not drawn, nor are their colours", {
  local_canvas()
  data <- data.frame(x = c(1:3, NA, 5, 60), y = c(1, 3, 2, 5, 4, 100))
  fit <- likelm(
    y ~ x, data,
    weights = c(1, 1, 1, 1, 1, 0), na.action = na.exclude
  )
  drawn <- plot(fit, col = 1:6, legend = FALSE)
  expect_equal(drawn$points, data[c(1:3, 5), ], ignore_attr = TRUE)
  points <- Filter(function(mark) mark[[2L]] == "p", marks_of("C_plotXY"))
  expect_equal(points[[1L]][[5L]], c(1:3, 5))
})

test_that("what the data cannot estimate is left out, or the plot says why", {
  local_canvas()
  data <- data.frame(x = 1:5, y = c(1, 3, 2, 5, 4), z = 2 * 1:5)
  curve <- plot(likelm(y ~ x + z, data))$curve
  expect_equal(curve$mean, 0.6 + 0.8 * curve$x)
  expect_match(page_text(), "without the aliased z")

  fit <- likelm(breaks ~ wool * tension, warpbreaks[1:45, ])
  curve <- plot(fit, along = "tension", by = "wool")$curve
  expect_equal(is.na(curve$mean), curve$x == "H" & curve$group == "B")
  plot(fit, along = "tension", hold = list(wool = "B"))
  expect_match(page_text(), "9 rows with no estimate")
})

test_that("a predictor or a value that the fit lacks is refused", {
  local_canvas()
  fit <- likelm(mpg ~ wt + hp + factor(cyl), mtcars)
  expect_likelm_error(plot(fit, along = "disp"), "\"wt\", \"hp\" and \"cyl\"")
  expect_likelm_error(plot(fit, along = "cyl", by = "cyl"), "`along` must name")
  expect_likelm_error(plot(likelm(mpg ~ 1, mtcars), by = "am"), "there is none")
  expect_likelm_error(plot(fit, by = "hp"), "22 curves")
  expect_likelm_error(plot(fit, hold = 3), "named list")
  expect_likelm_error(plot(fit, hold = list(wt = 3)), "`hold` must name")
  expect_likelm_error(plot(fit, hold = list(hp = 1:2)), "one value")
  expect_likelm_error(plot(fit, hold = list(hp = "a")), "but was numeric")
  expect_likelm_error(plot(fit, hold = list(cyl = 5)), "must be among")
})

test_that("a factor that interacts with the axis gets a line for each level", {
  model <- mpg ~ wt * factor(cyl)
  layers <- plot_data(likelm(model, mtcars))
  expect_equal(layers$data$y, mtcars$mpg)
  line <- layers$fit
  expect_equal(levels(line$group), c("4", "6", "8"))
  right <- predict(lm(model, mtcars), list(wt = line$x, cyl = line$group))
  expect_equal(line$y, unname(right))
  expect_null(plot_data(likelm(model, mtcars), hold = list(cyl = 6))$fit$group)
  expect_null(plot_data(likelm(mpg ~ wt + factor(cyl), mtcars))$fit$group)
})

test_that("a Bayesian fit to one row is drawn against its predictor", {
  row <- data.frame(x = 2, y = 3)
  fit <- likelm_bayes(y ~ x, row, prior_cov = 1, sigma = 1)
  layers <- plot_data(fit)
  expect_equal(layers$data, row)
  # The posterior mean is (1, 2) times 3 / (1 + 4 + 1).
  line <- layers$extrapolated
  expect_equal(line$y, 0.5 + line$x)
  expect_true(min(line$x) < 1.5 && max(line$x) > 2.5)
})
