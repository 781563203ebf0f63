# A *recipe* computes a model's variables for new rows, so that a row's answer
# depends on that row alone:
#
#   calls       one a variable, then the offset's and the weights'; whatever they
#               took from the training rows as a whole is frozen in them
#   needs       the symbols of each call that have a value for each row
#   portable    whether each call gives a row the same value in any company
#   prototypes  a zero-row slice of each of those symbols
#   scope       copies of all the other symbols
#   local       whether the formula was written inside a function
#   outside     the per-row symbols that did not come from `data`
new_recipe <- function(calls, values, data, scopes, height) {
  needs <- vector("list", length(calls))
  portable <- rep(TRUE, length(calls))
  kept <- new_scope(scopes[[1L]])
  columns <- list()
  direct <- vapply(calls, is.name, NA)
  for (i in seq_along(calls)) {
    if (direct[i]) {
      needs[[i]] <- as.character(calls[[i]])
      columns[[needs[[i]]]] <- values[[i]]
      next
    }
    scope <- if (is.environment(data)) data else scopes[[i]]
    own <- row_symbols(calls[[i]], data, scope, height)
    frozen <- freeze(calls[[i]], own, scope, values[[i]])
    calls[i] <- list(frozen$call)
    portable[i] <- length(own) > 0L &&
      (frozen$trusted || is_rowwise(frozen$call, own, scope, values[[i]]))
    needs[i] <- list(intersect(names(own), free_symbols(frozen$call)))
    columns[names(own)] <- own
    capture(frozen$call, scope, kept, names(own))
  }
  vectors <- columns[vapply(columns, function(x) is.atomic(x) || inherits(x, "POSIXlt"), NA)]
  list(
    calls = calls, needs = needs, portable = portable,
    prototypes = lapply(vectors, take_rows, 0L), scope = kept,
    local = !identical(scopes[[1L]], parent.env(kept)),
    outside = setdiff(names(columns), names(data)),
    symbols = vectors[setdiff(names(vectors), unlist(needs[direct]))]
  )
}

row_symbols <- function(call, data, scope, height) {
  symbols <- free_symbols(call)
  values <- lapply(symbols, look_up, data, scope)
  names(values) <- symbols
  per_row <- vapply(values, function(x) !is.function(x) && NROW(x) == height, NA)
  # In data of one row, a constant has a value for each row too.
  if (height == 1L && any(symbols %in% names(data))) {
    per_row <- per_row & symbols %in% names(data)
  }
  values[per_row]
}

elementwise <- c(
  "(", "I", "offset", "+", "-", "*", "/", "^", "%%", "%/%", "<", "<=", ">", ">=",
  "==", "!=", "&", "|", "!", "abs", "sign", "sqrt", "exp", "expm1", "log",
  "log1p", "log2", "log10", "sin", "cos", "tan", "asin", "acos", "atan", "tanh",
  "floor", "ceiling", "round", "pmin", "pmax", "ifelse", "as.numeric",
  "as.double", "as.integer", "is.na"
)

# Writes into `call` what it learnt from the rows as a whole: mean(x) becomes a
# number, ns(x, 3) gets its knots, and an inner factor(x) its levels. It is
# `trusted` if it is then known to work row by row.
freeze <- function(call, columns, scope, value = NULL) {
  if (!any(free_symbols(call) %in% names(columns))) {
    constant <- if (is.name(call)) look_up(as.character(call), NULL, scope) else call
    return(list(call = call, trusted = is.atomic(constant) && length(constant) == 1L))
  }
  if (is.name(call)) {
    return(list(call = call, trusted = TRUE))
  }
  name <- function_name(call)
  standard <- nzchar(name) && identical(
    get0(name, scope, mode = "function"), get0(name, asNamespace("stats"))
  )
  trusted <- standard && name %in% elementwise
  if (!trusted) {
    inner <- is.null(value)
    value <- value %||% try_quietly(eval(call, columns, scope))
    if (is.atomic(value) && length(value) && NROW(value) != NROW(columns[[1L]])) {
      return(list(call = value, trusted = length(value) == 1L))
    }
    if (standard && name %in% c("factor", "as.factor", "ordered")) {
      return(freeze_factor(call, columns, scope, inner))
    }
    learnt <- try_quietly(makepredictcall(value, call)) %||% call
    trusted <- !identical(learnt, call)
    call <- learnt
  }
  if (name %in% c("$", "@", "function", "~", "quote", "with")) {
    return(list(call = call, trusted = FALSE))
  }
  for (i in seq_along(call)[-1L]) {
    if (!length(free_symbols(call[[i]])) && !name %in% elementwise) next
    part <- freeze(call[[i]], columns, scope)
    call[i] <- list(part$call)
    trusted <- trusted && part$trusted
  }
  list(call = call, trusted = trusted)
}

# A variable's levels are matched by label, so its own factor(x) can stay. Where
# codes or other labels are taken from a factor, its levels must be written in.
freeze_factor <- function(call, columns, scope, inner) {
  if (function_name(call) == "as.factor") call[[1L]] <- quote(factor)
  call <- match.call(factor, call)
  if (inner || length(call) > 2L) {
    call$levels <- try_quietly(eval(
      call$levels %||% bquote(levels(factor(.(call$x)))), columns, scope
    ))
  }
  part <- freeze(call$x, columns, scope)
  call$x <- part$call
  list(call = call, trusted = part$trusted && length(call) == 2L)
}

try_quietly <- function(expr) {
  tryCatch(suppressWarnings(expr), error = function(e) NULL)
}

# Whether a few rows, alone and in a new order, get the values that they got
# among all the rows.
is_rowwise <- function(call, columns, scope, value) {
  height <- NROW(value)
  rows <- unique(round(seq(1, height, length.out = min(height, 5L))))
  plain <- function(x) if (is.factor(x)) as.character(x) else as.vector(unclass(x))
  for (probe in c(as.list(rows), list(c(rev(rows), rows)))) {
    again <- try_quietly(eval(call, lapply(columns, take_rows, probe), scope))
    expected <- plain(take_rows(value, probe))
    again <- plain(again)
    same <- identical(again, expected) ||
      is.numeric(again) && isTRUE(all.equal(expected, again, tolerance = 1e-10, scale = 1e-300 + max(abs(expected), 0, na.rm = TRUE)))
    if (!same) {
      return(FALSE)
    }
  }
  TRUE
}

# Terms that model.frame() and other packages can use on new data.
portable_terms <- function(terms, recipe, values, polynomials) {
  count <- length(attr(terms, "variables")) - 1L
  calls <- unname(recipe$calls[seq_len(count)])
  classes <- vapply(values, .MFclass, "")
  for (i in which(lengths(polynomials) > 0L)) {
    calls[[i]] <- polynomial_call(calls[[i]], polynomials[[i]])
    classes[i] <- paste0("nmatrix.", polynomials[[i]]$pieces)
  }
  attr(terms, "predvars") <- as.call(c(quote(list), calls))
  attr(terms, "dataClasses") <- classes # nolint: object_name_linter.
  environment(terms) <- recipe$scope
  terms
}
