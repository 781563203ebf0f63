# Fits ridge and Bayes in the span of the rows (model-span.R), where that pays.

# Up to this many columns, square matrices cost little and keep more digits.
most_narrow <- 256L

# Gives a model, which need only have been read, the `prior` that `prior_of()`
# makes for it, and its `spectrum`.
# Only a `diagonal` prior allows a wide model.
under_prior <- function(model, prior_of, diagonal = TRUE) {
  with_spectrum <- function(model) {
    model$prior <- prior_of(model)
    model$spectrum <- own_spectrum(model)
    model[["matrix"]] <- NULL
    model
  }
  if (!is.null(model$solution)) {
    return(with_spectrum(model))
  }
  count <- if (has_rows(model)) count_used(positive_frame(model$frame)) else Inf
  if (diagonal && length(coef_names(model)) > max(count, most_narrow)) {
    wide <- with_spectrum(as_wide(model))
    if (!is_blurred(wide)) {
      return(wide)
    }
  }
  check_width(model$design)
  with_spectrum(fit_model(model))
}

own_spectrum <- function(model) {
  (if (is_wide(model)) wide_spectrum else spectrum_of)(model, model$prior)
}

# The span is that of the model matrix in doubles. That is the data itself but
# for products and powers, whose rounding moments avoid.
is_blurred <- function(model) {
  design <- model$design
  if (model$spectrum$span$growth < 1e4 ||
        length(design$names) > most_columns()) {
    return(FALSE)
  }
  kinds <- vapply(design$variables, `[[`, "", "kind")
  numeric <- kinds[seq_len(nrow(design$pattern))] == "numeric"
  any(kinds == "polynomial") || any(colSums(design$pattern * numeric) > 1)
}

# A loaded fit is solved from its rows, so it keeps a copy that cannot change.
as_wide <- function(model) {
  if (!is.null(model$frame$labels)) {
    model$frame <- cpp_copy(compact_frame(model$frame, model$design$variables))
  }
  found <- engine(
    cpp_model_matrix(model$design, engine_rows(positive_frame(model$frame)))
  )
  model$design$scaling <- found$scaling
  model$matrix <- found$x
  weights <- wide_weights(model)
  model$moments <- list(
    sums = list(hi = matrix(sum(weights))), count = as.double(nrow(found$x)),
    log_weight = sum(log(weights)), weight_scale = 1,
    columns = engine(cpp_matrix_norms(found$x, weights))
  )
  model
}

wide_weights <- function(model) {
  rows <- positive_frame(model$frame)
  frame_weights(rows) %||% rep(1, count_used(rows))
}

wide_spectrum <- function(model, prior) {
  rows <- positive_frame(model$frame)
  x <- model[["matrix"]] %||% wide_matrix(model, rows)
  span <- sorted_columns(model, prior)
  offsets <- lapply(rows$values[model$design$offsets], take_rows, rows$used)
  if (any(prior$mean != 0)) {
    mean <- replace(numeric(ncol(x)), span$columns, prior$mean)
    offsets <- c(offsets, list(drop(x %*% mean)))
  }
  fit_to <- function(x) {
    offset <- if (length(offsets)) Reduce(`+`, lapply(offsets, as.double))
    y <- positive_response(model)
    fit_model(matrix_model(x, y, frame_weights(rows), offset))
  }
  flat <- x[, span$flat, drop = FALSE]
  span$inverse <- matrix(0, 0L, 0L)
  if (ncol(flat)) {
    span$inverse <- least_squares_coef_root(fit_to(flat)$solution)$hi
  }
  found <- engine(cpp_span(shrunk_rows(span, x), wide_weights(model)))
  if (!ncol(flat) && !ncol(found$basis)) {
    # Every column is zero, but the reduced model needs one.
    found$basis <- diag(1, ncol(x), 1L)
    found$coordinates <- matrix(0, nrow(x), 1L)
  }
  rank <- ncol(found$basis)
  span <- c(span, found[c("along", "basis", "growth")], list(
    unseen = length(span$columns) - rank,
    model = fit_to(cbind(flat, found$coordinates)),
    prior = list(
      flat = rep(c(TRUE, FALSE), c(ncol(flat), rank)), mean = numeric(rank),
      root = rep(1, rank)
    )
  ))
  c(spectrum_of(span$model, span$prior), list(span = span))
}

# The span's `columns`, `flat` and `idle`.
sorted_columns <- function(model, prior) {
  centred <- model$design$intercept && prior$flat[1L]
  idle <- which(prior$flat & column_sizes(model, centred) == 0)
  idle <- setdiff(idle, match(TRUE, prior$flat))
  list(
    columns = which(!prior$flat), root = prior$root, idle = idle,
    flat = setdiff(which(prior$flat), idle)
  )
}

# Completes a wide model that has its reduced model's solution.
widened <- function(fit) {
  fit$solution <- widened_solution(fit)
  spectrum <- fit$spectrum
  span <- spectrum$span
  spectrum$span <- NULL
  span$model$weights <- frame_weights(span$model$frame)
  fit$reduced <- as_kind(
    span$model, fit$kind,
    prior = replace(fit$prior, names(span$prior), span$prior),
    spectrum = spectrum, sigma = fit[["sigma"]]
  )
  fit
}
