# Each type of plot, to a PNG file, beside the same picture made by hand from an
# lm() fit with base graphics or ggplot2.

on_png <- function(drawing) {
  file <- tempfile(fileext = ".png")
  png(file, width = 800, height = 600)
  on.exit({
    dev.off()
    unlink(file)
  })
  force(drawing)
  NULL
}

grid_of <- function(model) {
  data.frame(x = seq(min(model$model$x), max(model$model$x), length.out = 301))
}

by_hand <- list(
  fit = function(model) {
    grid <- grid_of(model)
    plot(y ~ x, model$model, pch = 19)
    for (kind in c("confidence", "prediction")) {
      band <- predict(model, grid, interval = kind)
      polygon(
        c(grid$x, rev(grid$x)), c(band[, "lwr"], rev(band[, "upr"])),
        col = "#0072B230", border = NA
      )
    }
    lines(grid$x, band[, "fit"])
    legend("topleft", c("data", "fit", "confidence", "prediction"), lty = 1)
  },
  samples = function(model) {
    grid <- grid_of(model)
    plot(y ~ x, model$model, pch = 19)
    draws <- MASS::mvrnorm(30, coef(model), vcov(model))
    matlines(grid$x, cbind(1, grid$x) %*% t(draws), lty = 1)
    legend("topleft", c("data", "draws"), lty = 1)
  },
  density = function(model) {
    grid <- grid_of(model)
    t <- seq(min(model$model$y), max(model$model$y), length.out = 300)
    density <- dnorm(outer(predict(model, grid), t, "-"), sd = sigma(model))
    image(grid$x, t, density, useRaster = TRUE)
    points(y ~ x, model$model, pch = 21, bg = "white")
    legend("topleft", c("low", "high"), fill = 1:2)
  },
  slices = function(model) {
    plot(y ~ x, model$model, pch = 19)
    abline(model)
    z <- seq(-3.5, 3.5, length.out = 141)
    for (x in -1:1) {
      polygon(x + dnorm(z), predict(model, data.frame(x)) + z * sigma(model))
    }
    legend("topleft", c("data", "fit", "density"), lty = 1)
  },
  sigma = function(model) {
    s <- sigma(model) * seq(0.5, 2, length.out = 401)
    plot(s, -nobs(model) * log(s) - deviance(model) / (2 * s^2), type = "l")
    legend("topright", "maximum", pch = 19)
  },
  surface = function(model) {
    steps <- lapply(sqrt(diag(vcov(model))), `*`, seq(-4, 4, length.out = 100))
    grid <- as.matrix(expand.grid(steps))
    fall <- matrix(mahalanobis(grid, c(0, 0), vcov(model)), 100)
    contour(steps[[1L]], steps[[2L]], -fall / 2)
    legend("topright", "maximum", pch = 3)
  },
  noise = function(model) {
    hist(residuals(model), freq = FALSE)
    curve(dnorm(x, sd = sigma(model)), add = TRUE)
    legend("topright", c("residuals", "Gaussian"), lty = 1)
  }
)

line_data <- function(n) {
  x <- rnorm(n)
  data.frame(x, y = x + rnorm(n))
}

sizes <- c("small 27" = 27, "medium 1e4" = 1e4, "large 1e6" = 1e6)
for (type in names(by_hand)) {
  for (size in names(sizes)) {
    bench_case(
      paste0("plot, ", type), size,
      setup = {
        data <- line_data(sizes[[size]])
        fit <- likelm(y ~ x, data)
        model <- lm(y ~ x, data)
      },
      ours = on_png(plot(fit, type)),
      peers = list(`lm, by hand` = on_png(by_hand[[type]](model))),
      target = 1
    )
  }
}

for (p in c(1, 20)) {
  bench_figure(
    "plot, time", paste("large 1e6 x", p),
    value = {
      fit <- likelm(X1 ~ ., data.frame(matrix(rnorm(1e6 * (p + 1)), 1e6)))
      system.time(on_png(plot(fit)))[["elapsed"]]
    },
    "s", at_most = 1
  )
}

ggplot_by_hand <- function(model) {
  grid <- grid_of(model)
  band <- function(kind) {
    cbind(grid, predict(model, grid, interval = kind), kind)
  }
  bands <- rbind(band("confidence"), band("prediction"))
  aes <- function(...) do.call(ggplot2::aes, lapply(list(...), str2lang))
  ggplot2::ggplot(bands, aes(x = "x")) +
    ggplot2::geom_ribbon(
      aes(ymin = "lwr", ymax = "upr", fill = "kind"),
      alpha = 0.3
    ) +
    ggplot2::geom_line(aes(y = "fit", colour = "'fit'")) +
    ggplot2::geom_point(aes(y = "y", colour = "'data'"), model$model) +
    ggplot2::theme_classic()
}

for (size in names(sizes)[1:2]) {
  bench_case(
    "plot, ggplot2", size,
    setup = {
      data <- line_data(sizes[[size]])
      fit <- likelm(y ~ x, data)
      model <- lm(y ~ x, data)
    },
    ours = on_png(print(ggplot2::autoplot(fit))),
    peers = list(`lm, by hand` = on_png(print(ggplot_by_hand(model)))),
    target = 1
  )
}
