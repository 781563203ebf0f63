# What each of many candidate terms would add to a fit. No candidate needs its
# products with another, so the rows are summed for a batch of them at a time.

# For the fit and then each candidate in `scope`: the `rank`, the residuals'
# `norm`, and the root of the `change` in the RSS. All are for the same `count`
# of rows, those in which no candidate is missing.
added_sizes <- function(fit, scope) {
  larger <- if (has_rows(fit)) {
    call_with_terms(fit, scope, "+", read_only)
  } else {
    fit_with_terms(fit, scope)
  }
  patterns <- candidate_patterns(fit, scope)
  base <- patterns[1L]
  size <- if (has_rows(fit)) max(32L, length(term_labels(fit))) else Inf
  batches <- split(patterns[-1L], (seq_along(scope) - 1L) %/% size)
  found <- lapply(unname(batches), function(batch) {
    solve_patterns(larger, c(base, batch))
  })
  of_each <- function(get) unlist(lapply(found, get))
  norm <- of_each(function(x) x$norm[-1L])
  # The same moments round the same way, so each batch has its own base.
  before <- rep(of_each(function(x) x$norm[1L]), lengths(batches))
  first <- found[[1L]]
  omitted <- larger$frame$omitted
  check_same_data(fit, first$count, length(omitted), first$norm[1L])
  list(
    rank = c(first$rank[1L], of_each(function(x) x$rank[-1L])),
    norm = c(first$norm[1L], norm), count = first$count,
    change = c(NA, sqrt(abs(before - norm)) * sqrt(before + norm))
  )
}

# Stands in for likelm() in a fit's call.
read_only <- function(formula, data, subset, weights,
                      na.action, # nolint: object_name_linter.
                      offset, contrasts = NULL, ...) {
  read_model(environment(), parent.frame(), match.call())
}

# The `factors` of the fit's terms, and then of those with each candidate. A
# factor's coding in a term depends on the other terms, so each is found afresh.
candidate_patterns <- function(fit, scope) {
  own <- as.call(as.list(formula(fit_terms(fit))))
  with_label <- function(label) {
    own[[3L]] <- call("+", own[[3L]], str2lang(label))
    own
  }
  with_context(
    lapply(c(own, lapply(scope, with_label)), function(formula) {
      attr(terms.formula(formula), "factors")
    }),
    "Cannot use `scope`"
  )
}

# The `rank` and residual `norm` for each of `patterns`, which are of some terms
# of `larger`, and the `count` of rows.
solve_patterns <- function(larger, patterns) {
  design <- larger$design
  names <- rownames(design$pattern)
  if (has_rows(larger)) {
    used <- match(unlist(lapply(patterns, rownames)), names)
    places <- sort(unique(c(design$response, design$offsets, used)))
    names <- names[places]
    design$variables <- design$variables[places]
    design$offsets <- match(design$offsets, places)
  }
  models <- lapply(patterns, function(own) {
    pattern <- matrix(0L, length(names), length(colnames(own)))
    pattern[match(rownames(own), names), ] <- own
    pattern <- coded_pattern(pattern, design$variables, design$intercept)
    list(pattern = pattern, intercept = design$intercept)
  })
  if (has_rows(larger)) {
    design$pattern <- distinct_terms(models, patterns, length(names))
    design$products <- lone_products(design, colSums(design$pattern > 0L))
    larger <- fit_model(list(design = design, frame = rows_of(larger, places)))
  }
  found <- engine(cpp_solve_terms(larger$design, larger$moments, models))
  list(rank = found[1L, ], norm = found[2L, ], count = row_count(larger))
}

# One pattern that has each term of the `models` once.
distinct_terms <- function(models, patterns, height) {
  all <- matrix(unlist(lapply(models, `[[`, "pattern")), height)
  all[, !duplicated(unlist(lapply(patterns, colnames))), drop = FALSE]
}

# The rows of positive weight, for the variables at `places`.
rows_of <- function(model, places) {
  rows <- engine_rows(positive_frame(model$frame))
  rows$values <- rows$values[places]
  rows$slots <- rows$slots[places]
  c(rows, list(names = FALSE))
}

# `norm` is that of the fit's residuals on the `count` rows that were read.
check_same_data <- function(fit, count, omitted, norm) {
  if (omitted > length(fit$na.action) && count < row_count(fit)) {
    return(warn(
      "The terms in `scope` have missing values, so the table uses ", count,
      " of the fit's ", count_of(row_count(fit), "row"), "."
    ))
  }
  moved <- abs(norm - fit$solution$residual_norm) > 1e-8 * norm
  if (moved || count != row_count(fit)) {
    abort("The data has changed since the fit. Fit again, then add terms.")
  }
}
