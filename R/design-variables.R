# A *design* says what the model's columns are, with no reference to rows:
#
#   variables  for each: its `kind`, its count of `pieces`, and how to code it
#   pattern    variables by terms: 1 for contrasts, 2 for a column each level
#   intercept, response, offsets
#   products   sets of variables that the engine multiplies before it centres
#   keys       the variables that only label groups (data-groups.R)
#   names, assign, contrasts   as in model.matrix(), once coded
#   scaling    the engine's shifts and scales, once it has seen rows
#
# It may be up to `most` columns wide.
new_design <- function(terms, variables, offsets, most = most_columns()) {
  intercept <- attr(terms, "intercept") == 1L
  pattern <- coded_pattern(attr(terms, "factors"), variables, intercept)
  design <- list(
    variables = variables, pattern = pattern, intercept = intercept,
    response = 1L, offsets = offsets
  )
  design$products <- lone_products(design, attr(terms, "order"))
  check_width(design, most = most)
  design
}

# From the `factors` of some terms.
coded_pattern <- function(pattern, variables, intercept) {
  if (!length(pattern)) {
    return(matrix(0L, 0L, 0L))
  }
  if (!intercept) {
    # The first factor stands in for the intercept.
    is_factor <- vapply(variables, function(v) v$kind == "factor", NA)
    first <- match(TRUE, pattern > 0L & is_factor[seq_len(nrow(pattern))])
    if (!is.na(first)) pattern[first] <- 2L
  }
  pattern
}

# Centring each of k columns in a product takes the products of all 2^k subsets.
# Where the model has few of those, the product is centred as one variable.
# `order` is how many variables each term has.
lone_products <- function(design, order) {
  least <- 5L
  if (!any(order >= least)) {
    return(NULL)
  }
  single <- vapply(design$variables, function(v) {
    v$kind == "numeric" && v$pieces == 1L
  }, NA, USE.NAMES = FALSE)
  uses <- unname(design$pattern) > 0L & single[seq_len(nrow(design$pattern))]
  sizes <- colSums(uses)
  sets <- unique(lapply(which(sizes >= least), function(t) which(uses[, t])))
  is_lone <- function(set) {
    margins <- colSums(uses[set, , drop = FALSE]) == sizes & sizes > 0
    sum(margins) < 2^length(set) / 4
  }
  sets <- Filter(is_lone, sets)
  if (length(sets)) sets
}

describe_variables <- function(frame, polynomials, keys = NULL) {
  values <- frame$values
  variables <- slots <- vector("list", length(values))
  names(variables) <- names(values)
  for (i in seq_along(values)) {
    x <- values[[i]]
    is_factor <- inherits(x, "factor") ||
      i > 1L && is.logical(x) && NCOL(x) == 1L
    if (any(i == keys)) {
      variables[[i]] <- list(kind = "key", pieces = 0L)
    } else if (is_factor) {
      variables[[i]] <- describe_factor(x, frame$used)
      slots[[i]] <- level_slots(x, variables[[i]]$levels)
    } else if (is.null(polynomials[[i]])) {
      variables[[i]] <- describe_variable(x)
    } else {
      variables[[i]] <- polynomials[[i]]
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
check_width <- function(design, labels = colnames(design$pattern),
                        most = most_columns()) {
  pieces <- numeric(length(design$variables))
  for (i in seq_along(pieces)) pieces[i] <- design$variables[[i]]$pieces
  if (prod(pieces + 1) <= most || !length(design$pattern)) {
    return(invisible())
  }
  is_additive <- sum(design$pattern) == ncol(design$pattern)
  if (is_additive && sum(pieces) < most) {
    return(invisible())
  }
  widths <- term_widths(design, pieces)
  width <- max(sum(widths$own), widths$with_margins)
  if (width > most) {
    cause <- paste0("`", labels[which.max(widths$with_margins)], "`")
    if (max(widths$with_margins) < width / 10) cause <- "The number of terms"
    abort_too_wide(cause, width)
  }
}

term_widths <- function(design, pieces) {
  uses <- which(design$pattern > 0L) - 1
  height <- nrow(design$pattern)
  members <- split(uses %% height + 1, as.integer(uses %/% height))
  with_margins <- function(own) {
    spared <- 1
    for (set in design$products) {
      if (all(set %in% own)) spared <- max(spared, 2^(length(set) - 1))
    }
    prod(pieces[own] + 1) / spared
  }
  list(
    own = vapply(members, function(own) prod(pmax.int(pieces[own], 1)), 0),
    with_margins = vapply(members, with_margins, 0)
  )
}

# Which variables the mean depends on: not the response, nor one in `. - z`.
in_mean <- function(design) {
  pattern <- design$pattern
  used <- logical(length(design$variables))
  used[c(.row(dim(pattern))[pattern > 0L], design$offsets, design$keys)] <- TRUE
  used
}
