# A complete fit and its robust covariance. With 1e4 firms and 100 years in
# random order, most pairs that occur have one or two rows.

source("bench/problems.R", local = TRUE)

covariances <- list(
  HC1 = "HC1", `1e4 clusters` = ~firm, `two-way clusters` = ~ firm + year
)
for (name in names(covariances)) {
  bench_case(
    paste0("likelm, ", name), "large 1e6 x 10",
    setup = {
      data <- normal_frame(1e6, 10)
      formula <- reformulate(setdiff(names(data), "y"), "y")
      data$firm <- sample(1e4, 1e6, replace = TRUE)
      data$year <- sample(100, 1e6, replace = TRUE)
      wanted <- covariances[[name]]
    },
    ours = c(vcov(likelm(formula, data, vcov = wanted))),
    peers = list(
      feols = c(vcov(fixest::feols(formula, data, vcov = wanted, nthreads = 2)))
    ),
    target = 5, tolerance = 1e-8
  )
}
