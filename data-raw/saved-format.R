# Saves one object of each class, with its answers, for test-model-format.R.
# Run it once for each new format, with that version of likelm installed, and
# never again for an old one.
#
#   Rscript data-raw/saved-format.R

library(likelm)
source("tests/testthat/helper-format.R")

formula <- mpg ~ poly(wt, 2) + log(hp) * factor(am) + factor(round(qsec))
x <- model.matrix(~ wt + hp, mtcars)
# Long enough to be shared under a checksum, and yet small when compressed.
long <- data.frame(mpg = rep_len(c(1, 4, 2), 60000L), wt = rep_len(1:2, 60000L))
gaps <- transform(mtcars, hp = replace(hp, 3L, NA), row = 1:32)
local_fit <- function(rows, k) {
  bend <- function(x) sqrt(x + k) # nolint: object_usage_linter.
  likelm(mpg ~ bend(hp) + poly(wt, k), rows, na.action = na.exclude)
}
objects <- list(
  formula = likelm(formula, mtcars, weights = gear, offset = drat),
  aliased = likelm(mpg ~ wt + I(2 * wt), mtcars, sigma = 3),
  long = likelm(mpg ~ wt, long),
  local = local_fit(gaps, 2),
  nested = likelm(mpg ~ factor(am) / poly(wt, 2, raw = TRUE), mtcars),
  chunks = likelm_chunks(mpg ~ factor(am) * wt, split(mtcars, mtcars$cyl)),
  varying = likelm(mpg ~ wt, gaps, noise = ~ log(hp) + am),
  assay = likelm(disp ~ wt, mtcars, noise = ~ proportional(cyl - 4)),
  series = likelm(mpg ~ wt, gaps, hp > 60, noise = ~ ar(row, by = am)),
  robust = likelm(mpg ~ wt + hp, mtcars, vcov = ~carb),
  matrix = likelm_fit(x, mtcars$mpg),
  ridge = likelm_ridge(mpg ~ wt + hp, mtcars),
  bayes = likelm_bayes(mpg ~ wt + hp, mtcars),
  learned = likelm_bayes(mpg ~ wt + hp, mtcars, prior_scale = "learned"),
  given = likelm_bayes(mpg ~ wt + hp, mtcars, c(0, -3, 0), c(Inf, 1, 1), 2.5),
  descent = likelm_descent(x, mtcars$mpg),
  moments = likelm_moments(formula, mtcars, weights = gear),
  groups = likelm(mpg ~ hp, gaps, weights = gear, by = ~ am + vs),
  responses = likelm(cbind(mpg, qsec) ~ hp + offset(wt), gaps),
  absorbed = likelm(mpg ~ wt | cyl + am, mtcars, weights = gear, vcov = ~carb),
  grown = add_rows(likelm_bayes(mpg ~ rbf(wt, 3), head(gaps)), gaps[-1:-6, ]),
  empty = likelm(mpg ~ factor(cyl) / factor(gear) + wt, mtcars),
  product = likelm(mpg ~ wt:hp:qsec:drat:disp, mtcars),
  wide = likelm_ridge(mpg ~ .^2, mtcars[1:12, ])
)

# Objects that the format's file lacks go into a second one.
file <- paste0("tests/testthat/saved/format-", objects$moments$format, ".rds")
if (file.exists(file)) {
  objects[names(readRDS(file)$objects)] <- NULL
  file <- sub(".rds", "-more.rds", file, fixed = TRUE)
}
stopifnot(!file.exists(file))
saveRDS(
  list(objects = objects, answers = lapply(objects, answers_of)), file,
  compress = "xz"
)
