# A model's training rows. Those of positive weight alone enter the likelihood.

has_rows <- function(fit) !is.null(fit$frame)

check_keeps_rows <- function(fit) {
  if (!has_rows(fit)) {
    abort(
      "This needs the rows, and a fit from moments or chunks keeps none, nor ",
      "does add_rows() past `keep`. Give rows as `newdata` where that is an ",
      "argument, or fit in memory."
    )
  }
}

# The fit's frame, once it is known to be what was fitted.
training_frame <- function(fit) {
  check_keeps_rows(fit)
  unchanged_frame(fit$frame)
}

# The columns that `newdata` needs, as they were in the rows in use.
training_symbols <- function(fit) {
  frame <- training_frame(fit)
  prototypes <- fit$recipe$prototypes
  values <- c(frame$values, if (!is.null(frame$weights)) list(frame$weights))
  columns <- c(setNames(values, bare_symbols(fit$recipe)), frame$symbols)
  columns <- columns[match(names(prototypes), names(columns), 0L)]
  as_data_frame(take_each(columns, frame$used), frame_row_names(frame))
}

# The positions, among the rows in use, of those with a positive weight.
positive_positions <- function(fit) {
  fit$frame$positive %||% seq_len(count_used(fit$frame))
}

# The names of the rows at `positions` among those of positive weight.
positive_names <- function(fit, positions) {
  if (!is.null(fit$frame$positive)) positions <- fit$frame$positive[positions]
  row_names(fit$frame, positions) %||% as.character(positions)
}

positive_response <- function(fit) {
  rows <- positive_frame(fit$frame)
  rows$training <- TRUE
  row_response(fit, rows)
}

# The weights of the rows of positive weight; NULL if they are equal.
positive_weights <- function(fit) take_rows(fit$weights, fit$frame$positive)

# The positions, among the rows in use, of those; NULL if that is all of them.
positive_rows <- function(fit) fit$frame$positive

# The numbers that the rows in use had in the data, and its `height`.
origin_of <- function(fit) data_rows(fit$frame)

# Row names for a data frame of fitted values; NULL if they are just 1, 2, ...
padded_names <- function(fit) {
  frame <- fit$frame
  if (!isFALSE(frame$names) && length(c(frame$names, frame$used))) {
    make.unique(names(padded_fitted(fit)))
  }
}

has_repeated_rows <- function(fit) {
  anyDuplicated(fit$frame$used) || anyDuplicated(fit$frame$names)
}

# A slice of the response, which has its class and units.
response_prototype <- function(fit) {
  fit$frame$values[[1L]] %||% fit$recipe$prototypes[[response_name(fit)]] %||% 0
}

# These three have a place for each row that na.exclude() left out too.
padded_fitted <- function(fit) {
  check_keeps_rows(fit)
  fitted <- fit$fitted.values
  # See delayed_fitted().
  if (is.na(fitted[1L]) && all(is.na(fitted))) unchanged_frame(fit$frame)
  napredict(fit$na.action, fitted)
}

padded_weights <- function(fit) {
  if (is_weighted(fit)) {
    check_keeps_rows(fit)
    napredict(fit$na.action, fit$weights)
  }
}

# The places that are not of weight 0; NULL if that is all of them.
padded_positive <- function(fit) {
  if (!is.null(fit$frame$positive)) which(!padded_weights(fit) %in% 0)
}
