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
      variables[[i]] <- describe_factor(x, names(values)[i], frame$used)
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
describe_factor <- function(x, label, used) {
  levels <- c("FALSE", "TRUE")
  own <- attr(x, "contrasts")
  if (is.factor(x)) {
    present <- tabulate(take_rows(x, used), nlevels(x)) > 0L
    levels <- levels(x)[present]
    if (!all(present) && is.matrix(own)) {
      warn("The contrasts of `", label, "` are dropped: it has unused levels.")
      own <- NULL
    }
  }
  list(
    kind = "factor", pieces = max(length(levels) - 1L, 0L), levels = levels,
    ordered = is.ordered(x), own_contrasts = own
  )
}

level_slots <- function(x, levels) {
  labels <- if (is.factor(x)) c(levels[1L], levels(x)) else c("FALSE", "TRUE")
  match(labels, levels, nomatch = 1L) - 1L
}

# Refuses a design whose square matrices would not fit in memory.
check_width <- function(design, labels = colnames(design$pattern)) {
  memory <- getOption("likelm.memory", 4e9)
  check_positive(memory, "options(likelm.memory)")
  bytes_each <- 80
  pieces <- vapply(design$variables, `[[`, 0, "pieces")
  pieces <- pieces[seq_len(nrow(design$pattern))]
  uses <- design$pattern > 0L
  own <- exp(colSums(uses * log(pmax(pieces, 1))))
  with_margins <- exp(colSums(uses * log(pieces + 1)))
  width <- max(sum(own), with_margins)
  if (bytes_each * width^2 > memory) {
    abort(
      "`", labels[which.max(with_margins)], "` makes the design about ",
      count_of(round(width), "column"), " wide, which needs ",
      signif(bytes_each * width^2 / 1e9, 2), " GB. Simplify it, raise ",
      "`options(likelm.memory)`, or use likelm_descent() on a sparse matrix."
    )
  }
}

# Gives each factor its contrasts, and the columns their names.
code_design <- function(design, contrasts = NULL) {
  pattern <- design$pattern
  is_factor <- vapply(design$variables, function(v) v$kind == "factor", NA)
  check_contrasts(contrasts, names(which(is_factor)))
  for (i in which(is_factor)) {
    if (i > nrow(pattern) || !any(pattern[i, ] > 0L)) next
    label <- names(is_factor)[i]
    coded <- code_factor(design$variables[[i]], label, contrasts[[label]])
    design$variables[[i]] <- coded$variable
    design$contrasts[[label]] <- coded$contrasts
  }
  names <- lapply(seq_len(ncol(pattern)), term_names, design)
  design$names <- c(if (design$intercept) "(Intercept)", unlist(names), character())
  design$assign <- c(if (design$intercept) 0L, rep(seq_along(names), lengths(names)))
  design
}

check_contrasts <- function(contrasts, factors) {
  if (is.null(contrasts)) {
    return(invisible())
  }
  if (!is.list(contrasts) || length(contrasts) && is.null(names(contrasts))) {
    abort("`contrasts` must be a named list, as in `list(g = \"contr.sum\")`.")
  }
  unknown <- setdiff(names(contrasts), factors)
  if (length(unknown)) {
    # A warning, since update() and step() keep the argument as they drop terms.
    warn("`contrasts` for ", enumerate(unknown), " are unused: no such factor.")
  }
}

code_factor <- function(variable, label, given) {
  levels <- variable$levels
  if (length(levels) < 2L) {
    abort(
      "`", label, "` has only the level \"", levels, "\" in the rows used, so ",
      "it has no effect to estimate. Remove it from the formula."
    )
  }
  contrasts <- given %||% variable$own_contrasts %||%
    as.character(getOption("contrasts"))[[1L + variable$ordered]]
  if (identical(contrasts, "contr.treatment")) {
    variable$columns <- levels[-1L]
    return(list(variable = variable, contrasts = contrasts))
  }
  empty <- structure(integer(), levels = levels, class = "factor")
  matrix <- with_context(
    {
      contrasts(empty, if (is.matrix(contrasts)) ncol(contrasts)) <- contrasts
      as.matrix(contrasts(empty))
    },
    paste0("Cannot use the contrasts of `", label, "`")
  )
  variable$contrast <- unname(matrix) + 0
  variable$columns <- colnames(matrix) %||% seq_len(ncol(matrix))
  list(variable = variable, contrasts = attr(empty, "contrasts"))
}

term_names <- function(term, design) {
  uses <- design$pattern[, term]
  names <- NULL
  for (i in which(uses > 0L)) {
    variable <- design$variables[[i]]
    suffixes <- if (variable$kind == "factor") {
      if (uses[i] == 2L) variable$levels else variable$columns
    } else if (variable$pieces > 1L) {
      variable$columns %||% seq_len(variable$pieces)
    }
    own <- paste0(rownames(design$pattern)[i], suffixes)
    names <- if (is.null(names)) {
      own
    } else {
      paste(names, rep(own, each = length(names)), sep = ":")
    }
  }
  names
}
