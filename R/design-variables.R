# A *design* says what the model's columns are, with no reference to rows:
#
#   variables  for each: its `kind`, its count of `pieces`, and how to code it
#   pattern    variables by terms: 1 for contrasts, 2 for a column each level
#   intercept, response, offsets
#   names, assign, contrasts   as in model.matrix(), once coded
#   scaling    the engine's shifts and scales, once it has seen rows
new_design <- function(terms, variables, offsets) {
  pattern <- attr(terms, "factors")
  if (!length(pattern)) pattern <- matrix(0L, 0L, 0L)
  intercept <- attr(terms, "intercept") == 1L
  if (!intercept) {
    # The first factor stands in for the intercept.
    is_factor <- vapply(variables, function(v) v$kind == "factor", NA)
    first <- match(TRUE, pattern > 0L & is_factor[seq_len(nrow(pattern))])
    if (!is.na(first)) pattern[first] <- 2L
  }
  design <- list(
    variables = variables, pattern = pattern, intercept = intercept,
    response = 1L, offsets = offsets
  )
  check_width(design)
  design
}

describe_variables <- function(frame, polynomials) {
  values <- frame$values
  variables <- slots <- vector("list", length(values))
  names(variables) <- names(values)
  for (i in seq_along(values)) {
    x <- values[[i]]
    is_factor <- is.factor(x) || i > 1L && is.logical(x) && NCOL(x) == 1L
    if (is_factor) {
      variables[[i]] <- describe_factor(x, frame$used)
      slots[[i]] <- level_slots(x, variables[[i]]$levels)
    } else {
      variables[[i]] <- polynomials[[i]] %||% describe_variable(x)
    }
  }
  list(variables = variables, slots = slots)
}

describe_variable <- function(x) {
  if (!is.matrix(x)) {
    return(list(kind = "numeric", pieces = 1L))
  }
  list(kind = "numeric", pieces = ncol(x), columns = colnames(x))
}

# Levels that no row in use has are dropped.
describe_factor <- function(x, used) {
  levels <- if (is.factor(x)) {
    levels(x)[tabulate(take_rows(x, used), nlevels(x)) > 0L]
  } else {
    c("FALSE", "TRUE")
  }
  variable <- list(
    kind = "factor", ordered = is.ordered(x),
    own_contrasts = attr(x, "contrasts")
  )
  with_levels(variable, levels)
}

with_levels <- function(variable, levels) {
  variable$levels <- levels
  variable$pieces <- max(length(levels) - 1L, 0L)
  variable
}

# Refuses a design whose square matrices would not fit in memory.
check_width <- function(design, labels = colnames(design$pattern)) {
  pieces <- vapply(design$variables, `[[`, 0, "pieces")
  if (prod(pieces + 1) <= most_columns()) {
    return(invisible())
  }
  pieces <- pieces[seq_len(nrow(design$pattern))]
  uses <- design$pattern > 0L
  own <- exp(colSums(uses * log(pmax(pieces, 1))))
  with_margins <- exp(colSums(uses * log(pieces + 1)))
  width <- max(sum(own), with_margins)
  if (width > most_columns()) {
    cause <- paste0("`", labels[which.max(with_margins)], "`")
    if (max(with_margins) < width / 10) cause <- "The number of terms"
    abort_too_wide(cause, width)
  }
}

# Which variables the mean depends on: not the response, nor one in `. - z`.
in_mean <- function(design) {
  pattern <- design$pattern
  used <- logical(length(design$variables))
  used[c(.row(dim(pattern))[pattern > 0L], design$offsets)] <- TRUE
  used
}
