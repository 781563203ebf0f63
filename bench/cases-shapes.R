# Shapes at which square matrices of the columns would cost far too much.

source("bench/problems.R", local = TRUE)

saved_size <- function(x) length(serialize(x, NULL)) / 1e6

wide_problem <- function(columns) {
  x <- matrix(rnorm(100 * columns), 100L)
  list(x = x, y = x[, 1L] + rnorm(100L))
}
for (columns in c(4000, 50000)) {
  size <- paste("large 100 x", columns)
  bench_case(
    "likelm_ridge, wide", size,
    setup = {
      data <- wide_problem(columns)
      lambda <- 10^seq(0, 6, length.out = 100L)
    },
    ours = c(coef(likelm_ridge(y ~ x, data, lambda), 1)),
    peers = list(
      lm.ridge = coef(MASS::lm.ridge(y ~ x, data, lambda = lambda))[1L, ]
    ),
    target = 1
  )
  bench_case(
    "likelm_bayes, wide", size,
    setup = data <- wide_problem(columns),
    ours = likelm_bayes(y ~ x, data),
    peers = list(lm.ridge = MASS::lm.ridge(y ~ x, data, lambda = 1:100)),
    target = 1
  )
}

# With 237 levels of `b`, there are 2,844 columns. lm() takes half a minute.
nested_frame <- function() {
  b <- c(1:237, sample(237L, 763L, replace = TRUE))
  data.frame(a = factor(b %% 12L), b = factor(b), y = rnorm(1000L))
}
nested <- new.env()
methods <- list(
  summary = summary, confint = confint, hatvalues = hatvalues,
  predict = function(fit) suppressWarnings(predict(fit, nested$data))
)
for (name in names(methods)) {
  bench_case(
    paste0(name, ", aliased"), "large 1000 x 2844",
    setup = {
      if (is.null(nested$data)) {
        nested$data <- nested_frame()
        nested$ours <- likelm(y ~ a / b, nested$data)
        nested$lm <- lm(y ~ a / b, nested$data)
      }
      method <- methods[[name]]
    },
    ours = method(nested$ours), peers = list(lm = method(nested$lm)),
    target = 1
  )
}
# lm's fit is 23 MB.
bench_figure(
  "saved fit, aliased", "large 1000 x 2844",
  value = saved_size(likelm(y ~ a / b, nested_frame())), "MB", at_most = 23
)

bench_case(
  "add1, many candidates", "large 2000 x 1000",
  setup = {
    data <- normal_frame(2000, 1000)
    scope <- reformulate(setdiff(names(data), "y"))
    fit <- likelm(y ~ 1, data)
    peer <- lm(y ~ 1, data)
  },
  ours = add1(fit, scope)$RSS, peers = list(lm = add1(peer, scope)$RSS),
  target = 1, tolerance = 1e-10
)

bench_case(
  "step, forward", "large 2000 x 300",
  setup = {
    data <- normal_frame(2000, 300)
    scope <- reformulate(setdiff(names(data), "y"))
    forward <- function(fit) {
      coef(step(fit, scope, direction = "forward", steps = 10L, trace = 0))
    }
  },
  ours = forward(likelm(y ~ 1, data)),
  peers = list(lm = forward(lm(y ~ 1, data))), target = 1, tolerance = 1e-10
)

for (count in c(12L, 20L)) {
  bench_case(
    "likelm, one product", paste("large 1e5 x", count),
    setup = {
      data <- normal_frame(1e5, count)
      product <- paste(setdiff(names(data), "y"), collapse = ":")
      formula <- reformulate(product, "y")
    },
    ours = coef(likelm(formula, data)),
    peers = list(lm = coef(lm(formula, data))),
    target = 1, tolerance = 1e-8
  )
}
