# With the powers last, each order is the leading `columns` of one `solution`.
# It `drops` the later effects, which add to its residual `norms`.
nested_fits <- function(largest, orders) {
  is_power <- largest$design$assign == 1L
  order <- order(is_power)
  solution <- largest$solution
  if (is.unsorted(order)) solution <- solve_columns(largest, order)
  widths <- sum(!is_power) + orders
  kept <- which(!solution$aliased)
  nested <- list(
    solution = solution, effects = solution$effects[kept],
    columns = lapply(widths, function(width) order[seq_len(width)]),
    drops = outer(kept, widths, ">") + 0,
    residual_norm = largest$solution$residual_norm
  )
  nested$ranks <- length(kept) - colSums(nested$drops)
  nested$norms <- if (nested$residual_norm > 0) {
    misfit_norms(nested, nested$drops)
  } else {
    # Only the aliasing test can say at which order the fit becomes exact.
    vapply(nested$columns, function(columns) {
      solve_columns(largest, columns)$residual_norm
    }, 0)
  }
  nested
}

nested_loo <- function(largest, nested) {
  base <- row_deletions(largest)
  varies <- which(nested$drops[, 1L] > 0)
  path <- list(
    axes = map_outputs(least_squares_root(nested$solution)$root, varies),
    effects = nested$effects[varies],
    shares = nested$drops[varies, , drop = FALSE]
  )
  errors <- path_errors(largest, path, base)$errors
  lost <- if (anyNA(errors)) {
    positive_names(largest, which(base$one_minus_h == 0))
  }
  list(mse = errors, lost = lost)
}

# The model of one order, ready to fit, on the rows that the largest keeps.
order_model <- function(largest, formula, order) {
  model <- unclass(largest)[c("recipe", "design", "home", "data", "locals")]
  model$frame <- training_frame(largest)
  terms <- model_terms(formula, NULL)
  variables <- model$design$variables
  variables[[2L]]$pieces <- max(order, 1L)
  label <- variable_labels(list(attr(terms, "variables")[[3L]]))
  names(variables)[2L] <- names(model$frame$values)[2L] <- label
  names(model$recipe$calls)[2L] <- label
  polynomials <- lapply(variables, function(v) if (v$kind == "polynomial") v)
  values <- model$frame$values
  model$terms <- portable_terms(terms, model$recipe, values, polynomials)
  design <- new_design(terms, variables, model$design$offsets)
  model$design <- code_design(design, largest$contrasts)
  model
}

# The `columns` of each order, solved from `moments`: by default the model's.
nested_models <- function(largest, nested, moments = largest$moments) {
  lapply(nested$columns, refit_model, fit = largest, moments = moments)
}
