# Five points whose line can be found by hand: y ~ x has the coefficients
# (0.6, 0.8) and RSS 3.6, and predicts 5.4 at x = 6.
d5 <- data.frame(x = 1:5, y = c(1, 3, 2, 5, 4))
d5_weighted <- cbind(d5, w = c(1, 2, 1, 2, 4))
d5_offset <- cbind(d5, o = c(0, 1, 0, 2, 1))

expect_likelm_error <- function(expr, regexp = NULL, ...) {
  testthat::expect_error({{ expr }}, regexp, class = "likelm_error", ...)
}

# As after saveRDS() and readRDS().
reloaded <- function(object) unserialize(serialize(object, NULL))

at_six <- function(fit) unname(predict(fit, data.frame(x = 6)))
