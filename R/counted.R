# The rows that *count* are those in use with a positive weight. They alone
# enter the likelihood.

# The frame cut down to the rows that enter the likelihood.
counted_frame <- function(frame) {
  if (!is.null(frame$positive)) {
    frame$used <- used_rows(frame)[frame$positive]
  }
  frame
}

# The positions, among the rows in use, of those with a positive weight.
counted_positions <- function(fit) {
  fit$frame$positive %||% seq_len(count_used(fit$frame))
}

# The names of the rows at `positions` among those of positive weight.
counted_names <- function(fit, positions) {
  if (!is.null(fit$frame$positive)) positions <- fit$frame$positive[positions]
  row_names(fit$frame, positions) %||% as.character(positions)
}

counted_response <- function(fit) {
  rows <- counted_frame(fit$frame)
  rows$training <- TRUE
  row_response(fit, rows)
}

# The weights of the rows that count; NULL if they are equal.
counted_weights <- function(fit) take_rows(fit$weights, fit$frame$positive)
