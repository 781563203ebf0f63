# Many fits at once, and absorbed factors. Rows are in random order. Ours always
# includes the standard errors.

panel <- function(n, groups, p) {
  data <- as.data.frame(matrix(rnorm(n * p), n))
  names(data) <- paste0("x", seq_len(p))
  data$g <- sample(rep_len(seq_len(groups), n))
  data$y <- rowSums(data[seq_len(p)]) + rnorm(groups)[data$g] + rnorm(n)
  data
}

by_group <- function(data) {
  data.table::setDTthreads(2L)
  table <- data.table::as.data.table(data)
  code <- quote(table[, as.list(.lm.fit(cbind(1, x1, x2), y)$coefficients), g])
  function() eval(code, list(table = table), globalenv())
}

for (groups in c("1e5", "1e4")) {
  bench_case(
    "likelm, by", paste("large 1e6 x 2,", groups, "groups"),
    setup = {
      data <- panel(1e6, as.numeric(groups), 2)
      data_table <- by_group(data)
    },
    ours = likelm(y ~ x1 + x2, data, by = ~g),
    peers = list(`data.table and .lm.fit` = data_table()),
    target = if (groups == "1e5") 10 else 3
  )
}

grouped_slopes <- function(data) {
  g <- collapse::GRP(data$g)
  x <- collapse::fwithin(data$x1, g)
  collapse::fsum(x * data$y, g, use.g.names = FALSE) /
    collapse::fsum(x * x, g, use.g.names = FALSE)
}

bench_case(
  "likelm, a line by group", "large 1e6, 1e5 groups",
  setup = data <- panel(1e6, 1e5, 1),
  ours = coef(likelm(y ~ x1, data, by = ~g))$x1,
  peers = list(`collapse by hand` = grouped_slopes(data)),
  target = 1, tolerance = 1e-8
)

bench_case(
  "likelm, by", "small ChickWeight, 50 groups",
  ours = suppressWarnings(likelm(weight ~ Time, ChickWeight, by = ~Chick)),
  peers = list(lmList = nlme::lmList(weight ~ Time | Chick, ChickWeight)),
  target = 2
)

bench_case(
  "likelm, by", "large nycflights13, 4,037 aircraft",
  setup = flights <- as.data.frame(nycflights13::flights),
  ours = suppressWarnings(
    likelm(arr_delay ~ dep_delay + distance, flights, by = ~tailnum)
  ),
  peers = list(lm = {
    rows <- na.omit(flights[c("arr_delay", "dep_delay", "distance", "tailnum")])
    lapply(split(rows, rows$tailnum), function(own) {
      lm(arr_delay ~ dep_delay + distance, own)
    })
  }),
  target = 2
)

bench_case(
  "likelm_fit, responses", "large 200 x 6, 5e4 responses",
  setup = {
    x <- cbind(1, matrix(rnorm(1000), 200))
    y <- matrix(rnorm(1e7), 200)
  },
  ours = unname(deviance(likelm_fit(x, y))),
  peers = list(.lm.fit = colSums(.lm.fit(x, y)$residuals^2)),
  target = 4, tolerance = 1e-10
)

bench_case(
  "likelm, responses", "large 200 x 6, 5e4 responses",
  setup = {
    x <- matrix(rnorm(1000), 200)
    y <- matrix(rnorm(1e7), 200)
  },
  ours = coef(likelm(y ~ x)), peers = list(lm = coef(lm(y ~ x))),
  target = 4, tolerance = 1e-10
)

within_flm <- function(data) {
  columns <- collapse::fwithin(data[c("y", paste0("x", 1:4))], data$g)
  columns <- collapse::qM(columns)
  collapse::flm(columns[, 1L], columns[, -1L], method = "chol")
}

feols <- function(formula, data) {
  fixest::feols(formula, data, vcov = "iid", nthreads = 2, notes = FALSE)
}

bench_case(
  "likelm, absorbed", "large 1e6 x 4, 1e5 levels",
  setup = {
    data <- panel(1e6, 1e5, 4)
    formula <- y ~ x1 + x2 + x3 + x4 | g
  },
  ours = vcov(likelm(formula, data)),
  peers = list(
    `fwithin and flm` = within_flm(data), feols = vcov(feols(formula, data))
  ),
  target = 2
)

bench_case(
  "likelm, absorbed", "large 1e6 x 4, 1e5 and 500 levels",
  setup = {
    data <- panel(1e6, 1e5, 4)
    data$h <- sample(500L, 1e6, replace = TRUE)
    formula <- y ~ x1 + x2 + x3 + x4 | g + h
  },
  ours = c(vcov(likelm(formula, data))),
  peers = list(feols = c(vcov(feols(formula, data)))),
  target = 2, tolerance = 1e-6
)

bench_case(
  "likelm, absorbed", "large nycflights13, aircraft and destination",
  setup = {
    flights <- as.data.frame(nycflights13::flights)
    formula <- arr_delay ~ dep_delay + air_time | tailnum + dest
  },
  ours = c(vcov(likelm(formula, flights))),
  peers = list(feols = c(vcov(feols(formula, flights)))),
  target = 1.5, tolerance = 1e-3
)

# The cost at ten times the size, over ten times the cost: 1 if it is linear.
growth <- function(make, fit, measure) {
  costs <- vapply(c(1, 10), function(scale) {
    data <- make(scale)
    min(replicate(5L, measure(function() fit(data))))
  }, 0)
  costs[2L] / (10 * costs[1L])
}

measures <- list(
  time = function(run) {
    start <- Sys.time()
    run()
    as.numeric(Sys.time() - start, units = "secs")
  },
  memory = function(run) {
    before <- gc(reset = TRUE)[2L, "used"]
    run()
    gc()[2L, "max used"] - before
  }
)
growing <- list(
  groups = list(
    make = function(scale) panel(1e6 * scale, 1e5 * scale, 2),
    fit = function(data) likelm(y ~ x1 + x2, data, by = ~g)
  ),
  responses = list(
    make = function(scale) matrix(rnorm(4e6 * scale), 200),
    fit = function(y) likelm_fit(cos(outer(1:200, 0:5)), y)
  ),
  levels = list(
    make = function(scale) panel(1e6 * scale, 1e5 * scale, 2),
    fit = function(data) likelm(y ~ x1 + x2 | g, data)
  )
)
for (what in names(growing)) {
  for (measure in names(measures)) {
    bench_figure(
      paste0("many fits, ", measure, " for each of ten times the ", what),
      "large",
      value = growth(
        growing[[what]]$make, growing[[what]]$fit, measures[[measure]]
      ),
      "times", at_most = 1.5
    )
  }
}
