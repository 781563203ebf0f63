# Tables of tests for a fit with robust errors or a `noise` formula.

# `tests` has a column from wald_f() for each row of the table.
wald_columns <- function(tests) {
  list(
    Df = tests[2L, ], Den.Df = tests[3L, ], `F value` = tests[1L, ],
    `Pr(>F)` = f_tail(tests[1L, ], tests[2L, ], tests[3L, ])
  )
}

wald_heading <- function(fit) {
  errors_note(fit) %||%
    "With the REML noise, and Satterthwaite's degrees of freedom."
}

wald_anova_within <- function(fit, scale) {
  check_no_scale(scale)
  assign <- fit$assign[!is_aliased(fit)]
  terms <- setdiff(assign, 0L)
  tests <- vapply(terms, function(term) {
    wald_f_of(fit, assign == term, sequential = TRUE)
  }, numeric(3L))
  anova_table(
    wald_columns(tests), term_labels(fit)[terms],
    "Wald tests of each term, after those before it", wald_heading(fit),
    paste("\nResponse:", response_name(fit))
  )
}

wald_anova_between <- function(fits, scale, test) {
  check_no_scale(scale)
  for (i in seq_along(fits)[-1L]) {
    check_comparable(fits[[1L]], fits[[i]], paste("Model", c(1L, i)))
  }
  noises <- vapply(fits, noise_label, "")
  alike <- all(
    noises == noises[1L], length(unique(lapply(fits, noise_names))) == 1L,
    vapply(fits, same_weights, NA, fits[[1L]])
  )
  test <- test %||% if (alike) "F" else "LRT"
  robust <- any(lengths(lapply(fits, errors_note)) > 0L)
  if (!(test == "F" && alike || test == "LRT" && !robust)) {
    abort(
      "These fits cannot have `test = \"", test, "\"`. \"F\" needs the same ",
      "`weights`, `noise` and `vcov` in all, and \"LRT\" needs no `vcov`."
    )
  }
  models <- paste0(vapply(fits, model_label, ""), noises)
  anova_table(
    if (test == "F") nested_wald_tests(fits) else ratio_tests(fits),
    as.character(seq_along(fits)),
    if (test == "F") "Wald tests\n" else "Likelihood ratio tests\n",
    paste0("Model ", format(seq_along(fits)), ": ", models, collapse = "\n")
  )
}

noise_label <- function(fit) {
  label <- varying_label(fit) %||% robust_label(fit)
  if (is.null(label)) "" else paste0(", ", label)
}

# Of fit `i` and the one before: the `larger`, and the `directions` in which its
# mean goes beyond the other's.
nested_pair <- function(fits, i) {
  sizes <- vapply(fits[i - 1:0], function(x) attr(logLik.likelm(x), "df"), 0)
  pair <- fits[(i - 1:0)[order(sizes)]]
  directions <- directions_beyond(pair[[1L]], pair[[2L]]) %||% abort(
    "Models ", i - 1L, " and ", i, " are not nested. Use compare_models()."
  )
  list(larger = pair[[2L]], directions = directions)
}

# Each pair is tested with the covariance of its larger fit.
nested_wald_tests <- function(fits) {
  tests <- vapply(seq_along(fits)[-1L], function(i) {
    pair <- nested_pair(fits, i)
    wald_f(pair$larger, pair$directions)
  }, numeric(3L))
  c(
    list(Res.Df = vapply(fits, `[[`, 0, "df.residual")),
    wald_columns(cbind(NA, tests))
  )
}

ratio_tests <- function(fits) {
  for (i in seq_along(fits)[-1L]) {
    pair <- fits[i - 1:0]
    if (all(vapply(pair, has_rows, NA)) && do.call(same_weights, pair)) {
      nested_pair(fits, i)
    }
  }
  logliks <- lapply(fits, logLik.likelm)
  counts <- vapply(logliks, attr, 0, "df")
  values <- vapply(logliks, c, 0)
  df <- c(NA, diff(counts))
  # A fit that is larger and yet worse is not nested, and has no test.
  ratio <- c(NA, 2 * diff(values)) * sign(df)
  ratio[which(df == 0 | ratio < -1e-6 | is.infinite(ratio))] <- NA
  list(
    Parameters = counts, logLik = values, AIC = 2 * (counts - values), Df = df,
    LRT = ratio, `Pr(>Chi)` = chisq_tail(ratio, abs(df))
  )
}
