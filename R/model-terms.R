# Each term's part of the mean, as rows by terms: its `mean` and, if asked, its
# `unit_variance`. With an intercept the parts are centred on the training rows,
# which count equally, and `constant` is what that takes from their sum.
predict_terms <- function(fit, rows, terms, uncertain, warn = TRUE) {
  labels <- term_labels(fit)
  chosen <- match_parm(terms %||% seq_along(labels), labels, name = "terms")
  basis <- centring_basis(fit)
  assign <- fit$design$assign
  coef <- precise_coef(fit)
  parts <- lapply(coef, function(plane) c(plane) * outer(assign, chosen, "=="))
  map <- column_map(basis$design, NULL, parts)
  found <- list(mean = row_values(basis, rows, centred_map(map, basis)))
  if (uncertain) found$unit_variance <- term_variances(fit, basis, rows, chosen)

  lost <- if (any(fit$solution$aliased)) {
    is.na(predict_rows(fit, rows, warn = warn)$mean)
  }
  found <- lapply(found, function(x) {
    x[lost, ] <- NA
    dimnames(x) <- list(rows$names, labels[chosen])
    x
  })
  whole <- column_map(basis$design, NULL, coef)
  c(found, list(constant = sum(map_means(whole, basis))))
}

# A `design` to read rows with and, if the fit has an intercept, the `means` of
# the engine's form of a row. A wide fit gives its `rows` in their place.
centring_basis <- function(fit) {
  basis <- list(
    design = fit$design, moments = fit$moments,
    planes = names(fit$solution$mean_map)
  )
  if (!fit$design$intercept) {
    return(basis)
  }
  if (is_wide(fit)) {
    return(c(basis, list(rows = positive_frame(rows_for(fit)))))
  }
  if (is_weighted(fit)) {
    if (!has_rows(fit)) {
      abort(
        "Terms are centred on unweighted means, which weighted moments do not ",
        "hold. Fit in memory."
      )
    }
    rows <- positive_frame(rows_for(fit))
    rows$weights <- NULL
    basis <- summarize_rows(basis, rows)
  }
  sums <- basis$moments$sums$hi[, 1L]
  c(basis, list(means = sums / sums[1L]))
}

# Of each output, over the training rows; NULL if nothing is to be centred.
map_means <- function(map, basis) {
  if (!is.null(basis$rows)) {
    colMeans(row_values(basis, basis$rows, map))
  } else if (!is.null(basis$means)) {
    basis$means %*% map$hi
  }
}

# The engine's form of a row starts with the constant 1, so a map's first row is
# its intercept.
centred_map <- function(map, basis) {
  if (basis$design$intercept) {
    map$hi[1L, ] <- map$lo[1L, ] <- 0
    map$hi[1L, ] <- -map_means(map, basis)
  }
  map[basis$planes]
}

# The coefficients with all the digits that are known, and 0 where aliased.
precise_coef <- function(fit) {
  if (traits(fit)$is_ml && at_solution(fit)) {
    return(fit$solution$precise$coef)
  }
  list(hi = cbind(replace(unname(fit$coefficients), fit$solution$aliased, 0)))
}

term_variances <- function(fit, basis, rows, chosen) {
  inverse <- coef_root(fit)
  variances <- vapply(chosen, function(term) {
    own <- which(fit$design$assign == term)
    map <- column_map(basis$design, own, lapply(inverse, take_rows, own))
    row_squares(basis, rows, narrowed(centred_map(map, basis)))
  }, numeric(rows$count))
  matrix(variances, rows$count, length(chosen))
}

# A map with the same sums of squares, and no more outputs than it has inputs.
narrowed <- function(map) {
  inputs <- c(1L, which(rowSums(map$hi != 0) > 0))
  turn <- svd(take_rows(map$hi, unique(inputs)), nu = 0L)$v
  map_product(map, turn)
}
