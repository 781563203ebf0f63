# The rows that *count* are those in use with a positive weight. They alone
# enter the likelihood.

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

has_rows <- function(fit) !is.null(fit$frame)

check_keeps_rows <- function(fit) {
  if (!has_rows(fit)) {
    abort(
      "This needs the rows, and a fit from moments or chunks keeps none. ",
      "Give rows as `newdata` where that is an argument, or fit in memory."
    )
  }
}

# The fit's frame, once it is known to be what was fitted.
training_frame <- function(fit) {
  check_keeps_rows(fit)
  frame <- fit$frame
  if (is.null(frame$labels)) {
    return(frame)
  }
  columns <- frame_columns(frame)
  checksums <- engine(cpp_survey(columns, frame$height))$checksums
  changed <- checksums != frame$checksums |
    !mapply(identical, lapply(columns, levels), frame$labels)
  if (any(changed)) {
    abort(
      enumerate(names(columns)[changed]), " changed in place after the fit, ",
      "so its rows cannot be read again. Refit, or give `newdata`."
    )
  }
  frame
}

# The columns that `newdata` needs, as they were in the rows in use.
training_symbols <- function(fit) {
  frame <- training_frame(fit)
  prototypes <- fit$recipe$prototypes
  direct <- vapply(fit$recipe$calls, function(call) {
    if (is.name(call)) as.character(call) else ""
  }, "")
  values <- c(frame$values, if (!is.null(frame$weights)) list(frame$weights))
  columns <- c(setNames(values, direct), frame$symbols)
  columns <- columns[intersect(names(prototypes), names(columns))]
  as_data_frame(lapply(columns, take_rows, frame$used), frame_row_names(frame))
}

is_weighted <- function(fit) {
  !is.null(fit$weights) || !is.null(fit$recipe$calls[["(weights)"]])
}

total_weight <- function(fit) {
  fit$moments$sums$hi[1L] * fit$moments$weight_scale
}

kept_names <- function(fit) fit$design$names[!fit$solution$aliased]

response_name <- function(fit) names(fit$design$variables)[fit$design$response]

# In a fit to a matrix, each column is a term.
term_labels <- function(fit) {
  attr(fit$terms, "term.labels") %||% fit$design$names
}

is_exact <- function(fit) {
  fit$solution$residual_norm == 0 && is.null(fit$known_sigma)
}

exact_fit_note <- function(fit) {
  paste0(
    "The fit is exact: ",
    if (fit$df.residual == 0) {
      "there are as many coefficients as rows"
    } else {
      "the residuals are no larger than the rounding of the data"
    },
    ". The likelihood has no maximum, and there are no tests."
  )
}

# What a reader of the estimates must also know.
fit_notes <- function(fit) {
  aliased <- fit$design$names[fit$solution$aliased]
  dropped <- fit$dropped %||% length(fit$na.action)
  weightless <- fit$weightless %||%
    if (is.null(fit$frame$positive)) 0 else sum(fit$weights == 0)
  c(
    rows_note(dropped, "dropped for missing values."),
    rows_note(weightless, "of weight 0 not counted."),
    if (length(aliased)) aliased_note(aliased),
    if (inherits(fit, "likelm") && is_exact(fit)) exact_fit_note(fit)
  )
}

rows_note <- function(count, fate) {
  if (count > 0) paste(count_of(count, "row"), fate)
}

aliased_note <- function(names) {
  paste0(
    "Aliased with earlier columns, and so NA: ", enumerate(names), ".",
    if (any(grepl("^I\\(.*\\^", names, useBytes = TRUE))) {
      " R has rounded these powers; poly(x, k, raw = TRUE) keeps them exact."
    }
  )
}
