# Groups of 1 to about 40 rows in random order, with weights of which some are
# 0, missing values, and a column that is constant in some groups.
ragged_panel <- function(seed, n = 400L, groups = 30L) {
  withr::with_seed(seed, {
    g <- sample(groups, n, replace = TRUE, prob = seq_len(groups)^2)
    rows <- data.frame(
      g = g, year = sample(2001:2012, n, replace = TRUE), x = rnorm(n),
      z = ifelse(g %% 5L == 0L, g, runif(n)), o = rnorm(n),
      f = factor(sample(c("a", "b", "c"), n, replace = TRUE)),
      w = sample(c(0, 0.5, 1, 3), n, replace = TRUE, prob = c(1, 5, 5, 5))
    )
    rows$y <- rows$x * (1 + g / 10) + rnorm(groups)[g] + rnorm(n)
    rows$y2 <- rows$z - rows$x + rnorm(n)
    rows$y[sample(n, 9L)] <- NA
    rows$x[sample(n, 9L)] <- NA
    rows
  })
}

without_incomplete_warning <- function(expr) {
  suppressWarnings(expr, classes = "likelm_incomplete_fits")
}

# Whole numbers, so that moving a group by 1e12 rounds nothing.
far_panel <- function(seed, groups = 6L, size = 12L) {
  withr::with_seed(seed, {
    n <- groups * size
    near <- data.frame(
      g = sample(rep(seq_len(groups), size)), t = sample(12L, n, TRUE),
      x = round(rnorm(n, sd = 20)), w = sample(c(0.3, 1.7), n, TRUE)
    )
    near$y <- 3 * near$x + round(rnorm(n, sd = 9))
    far <- near
    far$x <- far$x + 1e12 * (far$g - 1)
    far$y <- far$y - 1e12 * (far$g %% 3)
    list(near = near, far = far)
  })
}
