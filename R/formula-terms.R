# A formula's terms and variables.

# A `.` leaves out the keys of the `groups`. Absorbed ones hold the intercept.
model_terms <- function(formula, data, groups = NULL) {
  keep_order <- FALSE
  if (inherits(formula, "terms")) {
    keep_order <- is.unsorted(attr(formula, "order"))
    formula <- formula(formula)
  }
  # terms() makes a data frame of `data`, which a list need not fit.
  columns <- if (has_dot(formula)) data
  if (!is.null(columns)) {
    keys <- unlist(lapply(groups$keys, all.vars))
    if (length(keys) && is.list(columns)) {
      columns <- .subset(columns, !names(columns) %in% keys)
    }
    least <- least_terms(formula[[3L]], length(columns) - 1L)
    if (least > most_columns()) abort_too_wide("The `.` in `formula`", least)
  }
  terms <- with_context(
    terms.formula(formula, data = columns, keep.order = keep_order),
    "Cannot read `formula`"
  )
  if (!is.null(groups$bar)) attr(terms, "intercept") <- 1L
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
    labels[i] <- if (is.name(call)) {
      as.character(call)
    } else {
      # Left to choose `backtick` itself, deparse() takes three times as long.
      paste(deparse(call, 500L, backtick = TRUE), collapse = " ")
    }
  }
  labels
}

# At least how many terms a `.` of `count` columns makes. terms() takes minutes
# and gigabytes to find that there are too many.
least_terms <- function(part, count) {
  if (count < 1L || !is.call(part)) {
    return(if (identical(part, quote(.))) count else 0)
  }
  sides <- vapply(as.list(part)[-1L], least_terms, 0, count)
  switch(function_name(part),
    `^` = if (is.numeric(part[[3L]])) {
      sum(choose(sides[1L], seq_len(min(part[[3L]], count))))
    },
    `-` = if (length(sides) == 2L) sides[1L] - sides[2L],
    `(` = , `+` = , `*` = , `:` = max(sides)
  ) %||% 0
}

# The terms as if their idle_variables() had never been written.
without_idle <- function(terms) {
  idle <- idle_variables(terms)
  if (!length(idle)) {
    return(terms)
  }
  parts <- attributes(terms)
  parts$variables <- parts$variables[-(idle + 1L)]
  parts$predvars <- parts$predvars[-(idle + 1L)]
  parts$dataClasses <- parts$dataClasses[-idle] # nolint: object_name_linter.
  if (length(parts$factors)) {
    parts$factors <- parts$factors[-idle, , drop = FALSE]
  }
  if (!is.null(parts$offset)) {
    parts$offset <- parts$offset - findInterval(parts$offset, idle)
  }
  attributes(terms) <- parts
  terms
}
