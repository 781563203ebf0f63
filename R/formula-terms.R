# A formula's terms and variables.

model_terms <- function(formula, data) {
  keep_order <- FALSE
  if (inherits(formula, "terms")) {
    keep_order <- is.unsorted(attr(formula, "order"))
    formula <- formula(formula)
  }
  # terms() makes a data frame of `data`, which a list need not fit.
  columns <- if (has_dot(formula)) data
  terms <- with_context(
    terms.formula(formula, data = columns, keep.order = keep_order),
    "Cannot read `formula`"
  )
  pattern <- attr(terms, "factors")
  itself <- if (length(pattern)) pattern[1L, ] > 0L & attr(terms, "order") == 1L
  if (any(itself)) {
    abort(
      "The response `", colnames(pattern)[itself], "` is also a predictor. ",
      "Remove it from the right of `formula`."
    )
  }
  terms
}

has_dot <- function(formula) any(all.vars(formula) == ".")

# The names that model.frame() gives its columns.
variable_labels <- function(calls) {
  labels <- character(length(calls))
  for (i in seq_along(calls)) {
    call <- calls[[i]]
    labels[i] <- if (is.name(call)) as.character(call) else deparse1(call)
  }
  labels
}
