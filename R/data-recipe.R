# A *recipe* computes a model's variables for new rows, so that a row's answer
# depends on that row alone:
#
#   calls       one a variable, then the offset's and the weights'; whatever
#               they took from the training rows as a whole is frozen in them
#   needs       the symbols of each call that have a value for each row
#   portable    whether each call gives a row the same value in any company
#   prototypes  a zero-row slice of each of those symbols
#   scope       copies of all the other symbols
#   outside     the per-row symbols that did not come from `data`
#   symbols     the values of those that are not variables themselves, until the
#               frame takes them
#   maker       added afterwards: where the formula was written (refit.R)
new_recipe <- function(calls, values, data, scopes, height) {
  needs <- vector("list", length(calls))
  portable <- rep(TRUE, length(calls))
  kept <- new_scope(scopes[[1L]])
  columns <- list()
  bare <- NULL
  for (i in seq_along(calls)) {
    if (is.name(calls[[i]])) {
      needs[[i]] <- as.character(calls[[i]])
      bare <- c(bare, needs[[i]])
      columns[[needs[[i]]]] <- values[[i]]
      next
    }
    own <- row_symbols(calls[[i]], data, scopes[[i]], height)
    scope <- constant_scope(calls[[i]], own, data, scopes[[i]])
    frozen <- freeze(calls[[i]], own, scope, values[[i]])
    calls[i] <- list(frozen$call)
    portable[i] <- length(own) > 0L &&
      (frozen$trusted || is_rowwise(frozen$call, own, scope, values[[i]]))
    needs[i] <- list(intersect(names(own), free_symbols(frozen$call)))
    columns[names(own)] <- own
    capture(frozen$call, scope, kept, names(own))
  }
  symbols <- names(columns) %||% character()
  is_vector <- vapply(columns, is_column, NA)
  list(
    calls = calls, needs = needs, portable = portable,
    prototypes = lapply(columns[is_vector], prototype_of), scope = kept,
    outside = symbols[is.na(match(symbols, names(data)))],
    symbols = columns[is_vector & is.na(match(symbols, bare))]
  )
}

# `[` drops a class's units unless the package that defines it is loaded.
prototype_of <- function(x) {
  if (is_plain_numbers(x)) {
    return(x[0L])
  }
  prototype <- take_rows(x, 0L)
  attr(prototype, "units") <- attr(x, "units")
  prototype
}

# The symbols of `call` that have a value for each row, with those values. With
# no `height`, as for a chunk of rows, they are just the columns of `data`.
row_symbols <- function(call, data, scope, height) {
  symbols <- free_symbols(call)
  values <- lapply(symbols, look_up, data, scope)
  names(values) <- symbols
  if (is.null(height)) {
    return(values[symbols %in% names(data)])
  }
  per_row <- !vapply(values, is.function, NA) &
    vapply(values, NROW, 0) == height
  # In data of one row, a constant has a value for each row too.
  if (height == 1L && any(symbols %in% names(data))) {
    per_row <- per_row & symbols %in% names(data)
  }
  values[per_row]
}

# Where the other symbols are. A list may hold constants beside its columns.
constant_scope <- function(call, columns, data, scope) {
  if (is.environment(data)) {
    return(data)
  }
  symbols <- free_symbols(call)
  constants <- symbols[symbols %in% names(data) & !symbols %in% names(columns)]
  if (length(constants)) list2env(data[constants], parent = scope) else scope
}

# Terms that model.frame() and other packages can use on new data.
portable_terms <- function(terms, recipe, values, polynomials) {
  count <- length(attr(terms, "variables")) - 1L
  calls <- recipe$calls[seq_len(count)]
  classes <- vapply(values, data_class, "")
  for (i in seq_along(polynomials)) {
    if (is.null(polynomials[[i]])) next
    calls[[i]] <- polynomial_call(calls[[i]], polynomials[[i]])
    classes[i] <- paste0("nmatrix.", polynomials[[i]]$pieces)
  }
  attr(terms, "predvars") <- as.call(c(quote(list), calls, use.names = FALSE))
  attr(terms, "dataClasses") <- classes # nolint: object_name_linter.
  environment(terms) <- recipe$scope
  terms
}

data_class <- function(x) if (is_plain_numbers(x)) "numeric" else .MFclass(x)

# The poly() call that gives a polynomial's columns from the call for its `x`.
polynomial_call <- function(x, polynomial) {
  call <- as.call(list(quote(stats::poly), x, degree = polynomial$pieces))
  if (polynomial$raw) call$raw <- TRUE
  if (!is.null(polynomial$alpha)) call$coefs <- polynomial[c("alpha", "norm2")]
  call
}
