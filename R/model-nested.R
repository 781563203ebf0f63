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
    axes = map_outputs(directions(nested)$spread, varies),
    effects = nested$effects[varies],
    shares = nested$drops[varies, , drop = FALSE]
  )
  errors <- path_errors(largest, path, base)$errors
  lost <- if (anyNA(errors)) counted_names(largest, which(base$slack == 0))
  list(mse = errors, lost = lost)
}
