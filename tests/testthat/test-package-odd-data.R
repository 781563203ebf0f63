# LIKELM_SEEDS=1000 tries that many cases.
seeds <- seq_len(as.integer(Sys.getenv("LIKELM_SEEDS", "16")))
runs <- lapply(seeds, run_odd_case, probes = odd_probes())
gathered <- function(field) unlist(lapply(runs, `[[`, field))

test_that("on odd data, each call gives the right answer or a likelm_error", {
  expect_identical(as.character(gathered("faults")), character())
  expect_gt(mean(gathered("sound")), 0.4)
})

test_that("every exported function and method answers on some odd data", {
  expect_identical(setdiff(odd_exports(), gathered("answered")), character())
})

test_that("a wrong answer, a needless refusal or a bare error is a fault", {
  seed <- seeds[gathered("sound")][1L]
  faults <- run_odd_case(seed, list(
    probe(identity(sigma(fit, "ml")), sigma(peer)),
    probe(identity(sigma(fit, "neither"))),
    probe(identity(fit + 1)),
    probe(sqrt(-1)),
    probe(identity(sigma(fit)), sigma(peer))
  ))$faults
  expect_identical(
    sub(".*\\): (gives|refuses|unclassed).*", "\\1", faults),
    c("gives", "refuses", "unclassed", "unclassed")
  )
})
