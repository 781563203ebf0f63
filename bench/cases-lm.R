# lm's methods, on a fit from likelm() and on the same fit from lm(). Half of
# the predictors have an effect.

# marginaleffects uses an operator that base R has had only since 4.4.
assign("%||%", likelm:::`%||%`, globalenv())

lm_rows <- function(n, p) {
  rows <- as.data.frame(matrix(rnorm(n * p), n))
  rows$y <- rowSums(rows[seq_len(ceiling(p / 2))]) + rnorm(n)
  rows
}

# Declares `code`, in which `fit` is each of the two fits in turn, and `smaller`
# that fit without `V1`.
lm_case <- function(name, code, size, target = 1, work = NULL) {
  with_fits <- function(fit, smaller) {
    do.call(substitute, list(code, list(fit = fit, smaller = smaller)))
  }
  eval(bquote(bench_case(
    name, size$label,
    setup = {
      rows <- lm_rows(size$n, size$p)
      fit <- likelm(y ~ ., rows)
      model <- lm(y ~ ., rows)
      smaller_fit <- likelm(y ~ . - V1, rows)
      smaller_model <- lm(y ~ . - V1, rows)
    },
    ours = .(with_fits(quote(fit), quote(smaller_fit))),
    peers = list(lm = .(with_fits(quote(model), quote(smaller_model)))),
    target = target, work = work
  )))
}

lm_size <- function(label, n, p) list(label = label, n = n, p = p)
small <- lm_size("small 27 x 3", 27, 3)
medium <- lm_size("medium 1e4 x 10", 1e4, 10)
large <- lm_size("large 1e6 x 20", 1e6, 20)
# For what takes lm, or another package, minutes on a million rows.
less_large <- lm_size("large 1e5 x 30", 1e5, 30)

by_rows <- alist(
  hatvalues = hatvalues(fit), cooks.distance = cooks.distance(fit),
  rstandard = rstandard(fit), rstudent = rstudent(fit), dfbeta = dfbeta(fit),
  dfbetas = dfbetas(fit), influence = influence(fit), anova = anova(fit),
  `anova, two fits` = anova(smaller, fit), extractAIC = extractAIC(fit),
  `predict, terms` = predict(fit, type = "terms", se.fit = TRUE),
  `residuals, partial` = residuals(fit, "partial"),
  labels = labels(fit), variable.names = variable.names(fit),
  case.names = case.names(fit), family = family(fit),
  `sandwich::vcovHC` = sandwich::vcovHC(fit)
)
by_terms <- alist(
  step = step(fit, trace = 0), drop1 = drop1(fit),
  add1 = add1(smaller, ~ . + V1 + V2:V3),
  `MASS::stepAIC` = MASS::stepAIC(fit, trace = 0),
  `plot, which = 1:6` = withr::with_pdf(NULL, plot(fit, which = 1:6)),
  `sandwich::vcovCL` = sandwich::vcovCL(fit, rows$V1 > 0, "HC1"),
  `lmtest::coeftest` = lmtest::coeftest(fit),
  `lmtest::waldtest` = lmtest::waldtest(smaller, fit),
  `lmtest::coefci` = lmtest::coefci(fit),
  `car::Anova` = car::Anova(fit), `car::vif` = car::vif(fit),
  `car::hccm` = car::hccm(fit),
  `MASS::addterm` = MASS::addterm(smaller, ~ . + V1),
  `marginaleffects::avg_predictions` = marginaleffects::avg_predictions(fit),
  `modelsummary::modelsummary` = modelsummary::modelsummary(fit, "data.frame"),
  `car::linearHypothesis` = car::linearHypothesis(fit, "V1 = V2"),
  `multcomp::glht` = multcomp::glht(fit, "V1 - V2 = 0"),
  `emmeans::emmeans` = emmeans::emmeans(fit, "V1"),
  `broom::tidy` = broom::tidy(fit), `broom::glance` = broom::glance(fit),
  `broom::augment` = broom::augment(fit)
)

for (name in c(names(by_rows), names(by_terms))) {
  code <- c(by_rows, by_terms)[[name]]
  lm_case(name, code, small)
  lm_case(name, code, medium)
  lm_case(
    name, code, if (name %in% names(by_rows)) large else less_large,
    target = if (name %in% c("hatvalues", "cooks.distance", "step")) 5 else 1,
    work = if (name %in% c("hatvalues", "cooks.distance")) {
      1e6 * c(bytes = 8 * 21, flops = 21^2)
    }
  )
}

# as_lm() does the work of lm() and then checks it, so it has no target.
for (size in list(small, medium, large)) {
  bench_case(
    "as_lm", size$label,
    setup = {
      rows <- lm_rows(size$n, size$p)
      fit <- likelm(y ~ ., rows)
    },
    ours = as_lm(fit), peers = list(lm = lm(y ~ ., rows))
  )
}
