# A null device that keeps a display list, until the calling test ends.
local_canvas <- function(..., frame = parent.frame()) {
  testthat::skip_if_not_installed("withr")
  withr::local_pdf(NULL, ..., .local_envir = frame)
  grDevices::dev.control("enable")
}

# The arguments of each call on the page to one of the graphics routines, such
# as "C_text".
marks_of <- function(routine) {
  calls <- lapply(grDevices::recordPlot()[[1L]], function(x) as.list(x[[2L]]))
  is_wanted <- function(call) {
    is.list(call[[1L]]) && identical(call[[1L]]$name, routine)
  }
  lapply(Filter(is_wanted, calls), `[`, -1L)
}

# The words of the key and the notes.
page_text <- function() {
  paste(unlist(lapply(marks_of("C_text"), `[[`, 2L)), collapse = " ")
}

plot_types <- c(
  "fit", "samples", "density", "slices", "sigma", "surface", "noise"
)

olympic_line <- function(...) likelm(time ~ year, olympic100m, ...)

# The arguments of a plot of each type and class, and of each kind of axis.
every_plot <- function() {
  fit <- olympic_line()
  ridge <- likelm_ridge(mpg ~ wt + hp, mtcars)
  bayes <- likelm_bayes(y ~ x, d5[1L, ], prior_cov = 4, sigma = 1)
  orders <- compare_orders(time ~ year, olympic100m, 1:3)
  trees <- likelm(circumference ~ age, Orange, by = ~Tree)
  days <- data.frame(x = as.Date("2024-01-01") + d5$x, y = d5$y)
  c(lapply(c(plot_types, "sd", "acf"), function(type) list(fit, type)), list(
    list(fit, which = 1:6), list(fit, bars = 2020, noise_bars = TRUE),
    list(fit, log = "xy", coef = c(30, -0.01), col = 1:27),
    list(likelm(y ~ x, days)), list(likelm(mpg ~ wt * factor(am), mtcars)),
    list(likelm(breaks ~ wool * tension, warpbreaks), "samples", n = 2L),
    list(ridge, "path"), list(ridge, "error"), list(bayes),
    list(bayes, "surface", truth = 0:1), list(bayes, "samples", from = "prior"),
    list(orders), list(orders, "fits"), list(compare_models(fit)),
    list(profile(fit)), list(sampling_distribution(fit, 50L)),
    list(bias_variance(sin, 1:9, 1, 0:3)),
    list(likelm_descent(cbind(1, d5$x), d5$y)), list(trees),
    list(trees, "coef"), list(likelm(mpg ~ wt | cyl, mtcars))
  ))
}
