# Leave-one-out errors with no refit (src/core/model/deletion.h). Every vector
# here has a value for each row of positive weight.

# Each row's least-squares `residuals`, and `one_minus_h`. That keeps its
# digits however small, and is 0 if the other rows cannot predict the row.
row_deletions <- function(model) {
  rows <- engine_rows(positive_frame(model$frame))
  solution <- model$solution
  effects <- lapply(solution$precise$effects, take_rows, !solution$aliased)
  engine(cpp_deletions(model$design, rows, kept_factor(solution), effects))
}

# The weighted mean squared `errors` of the fits on a `path`, which are NA where
# a row cannot be predicted. `by_row` adds the last one's deletions.
path_errors <- function(model, path, base = row_deletions(model),
                        by_row = FALSE) {
  rows <- engine_rows(positive_frame(model$frame))
  found <- engine(cpp_path_errors(model$design, rows, base, path, by_row))
  found$errors <- nan_to_na(found$errors)
  found
}
