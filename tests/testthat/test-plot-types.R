test_that("every type fills one panel, silently, and leaves par() as it was", {
  local_canvas()
  par(mfrow = c(2, 4), mar = c(3, 3, 2, 1), las = 2, cex = 0.7)
  of_the_panel <- c("usr", "xaxp", "yaxp", "mfg", "fig")
  settings <- setdiff(names(par(no.readonly = TRUE)), of_the_panel)
  plot.new()
  before <- par(settings)
  for (i in seq_along(plot_types)) {
    expect_silent(shown <- withVisible(plot(olympic_line(), plot_types[i])))
    expect_false(shown$visible)
    expect_equal(par("mfg")[1:2], c(i %/% 4 + 1, i %% 4 + 1))
    expect_equal(par(settings), before)
  }
})

test_that("every type states the log-likelihood of the parameters on trial", {
  local_canvas()
  mean <- 30 - 0.01 * olympic100m$year
  right <- sum(dnorm(olympic100m$time, mean, 0.3, log = TRUE))
  for (type in plot_types) {
    drawn <- plot(olympic_line(), type, coef = c(30, -0.01), sigma = 0.3)
    expect_equal(drawn$loglik, right)
    expect_match(page_text(), sprintf("log-likelihood %.2f", right))
    expect_null(plot(olympic_line(), type)$loglik)
  }
})

test_that("every type takes graphical arguments, and can drop its key", {
  local_canvas()
  for (type in plot_types) {
    plot(
      olympic_line(), type,
      xlim = c(0.1, 2000), ylim = c(0, 50), xaxs = "i", yaxs = "i",
      main = "Title", xlab = quote(alpha), col = "red", lwd = 3, legend = FALSE
    )
    expect_equal(par("usr"), c(0.1, 2000, 0, 50))
    titles <- unlist(lapply(marks_of("C_title"), `[`, 1:3))
    expect_true(all(c("Title", "alpha") %in% as.character(titles)))
    expect_no_match(page_text(), "data|maximum|Gaussian")
  }
})

test_that("`which`, or a number, gives the diagnostic panels", {
  local_canvas()
  fit <- olympic_line()
  expect_named(plot_data(fit, which = 2), "quantiles")
  expect_identical(plot_data(fit, 2), plot_data(fit, which = 2))
  expect_length(plot_data(fit, id.n = 0), 4L)
  expect_likelm_error(plot(fit, "noise", which = 1), "not both")
})

test_that("a fit from moments draws its likelihood, and asks for rows", {
  local_canvas()
  fit <- likelm(likelm_moments(time ~ year, olympic100m))
  for (type in plot_types) {
    if (type %in% c("sigma", "surface")) {
      expect_equal(plot(fit, type), plot(olympic_line(), type))
    } else {
      expect_likelm_error(plot(fit, type), "needs the rows")
    }
  }
})

test_that("an exact fit asks for the sigma that it lacks", {
  local_canvas()
  for (rows in list(1:2, 1:5)) {
    fit <- suppressWarnings(likelm(y ~ x, data.frame(x = rows, y = 2 * rows)))
    expect_named(plot(fit)$curve, c("x", "mean", "outside"))
    expect_likelm_error(plot(fit, "sigma"), "grows without limit")
    for (type in setdiff(plot_types, c("fit", "sigma"))) {
      expect_likelm_error(plot(fit, type), "exact")
      right <- length(rows) * dnorm(0, log = TRUE)
      expect_equal(plot(fit, type, sigma = 1)$loglik, right)
    }
  }
})

test_that("ridge and Bayes fits are drawn as they predict", {
  local_canvas()
  for (fitter in list(likelm_ridge, likelm_bayes)) {
    fit <- fitter(time ~ poly(year, 4), olympic100m)
    curve <- plot(fit)$curve
    right <- predict(fit, data.frame(year = curve$x), interval = "prediction")
    expect_equal(curve$prediction_upper, unname(right[, "upr"]))
    expect_equal(plot(fit, "samples")$curve$mean, curve$mean)
    expect_equal(
      plot(fit, "density", sigma = 0.3)$loglik,
      sum(dnorm(residuals(fit), sd = 0.3, log = TRUE))
    )
    expect_likelm_error(plot(fit, "sigma"), "`type` must be one of")
  }
})

test_that("an argument that cannot be honoured is refused", {
  local_canvas()
  fit <- olympic_line()
  expect_likelm_error(plot(fit, "pie"), "`type` must be one of")
  expect_likelm_error(plot(fit, at = 1950), "but for \"slices\"")
  expect_likelm_error(plot(fit, colour = 2), "Unknown argument `colour`")
  expect_likelm_error(plot(fit, "fit", 3), "unnamed")
  expect_likelm_error(plot(fit, coef = diag(2)), "one set")
  expect_likelm_error(plot(fit, sigma = -1), "`sigma` must be")
})
