# A *recipe* computes a model's variables for new rows, so that a row's answer
# depends on that row alone:
#
#   calls       one a variable, then the offset's and the weights'; whatever
#               they took from the training rows as a whole is frozen in them
#   needs       the symbols of each call that have a value for each row
#   portable    whether each call can be used on new rows
#   examples    for each call that is not plain arithmetic, a few `rows` and its
#               `value` for them, by which to notice that it has changed
#   prototypes  a zero-row slice of each of those symbols
#   scope       copies of all the other symbols
#   outside     the per-row symbols that did not come from `data`
#   symbols     the values of those that are not variables themselves, until the
#               frame takes them
#
# `found` is an evaluated request, and `frame` says which rows are in use. If
# they are not the `whole` of the data, the examples are made up.
new_recipe <- function(found, frame, whole) {
  calls <- found$calls
  needs <- examples <- vector("list", length(calls))
  portable <- rep(TRUE, length(calls))
  kept <- new_scope(found$scopes[[1L]])
  columns <- list()
  bare <- NULL
  for (i in seq_along(calls)) {
    if (is.name(calls[[i]])) {
      needs[[i]] <- as.character(calls[[i]])
      bare <- c(bare, needs[[i]])
      x <- found$values[[i]]
      columns[[needs[[i]]]] <- if (isS4(x)) as_stored(x) else x
      next
    }
    step <- recipe_step(
      calls[[i]], found$values[[i]], found$data, found$scopes[[i]], frame, whole
    )
    calls[i] <- list(step$call)
    portable[i] <- step$portable
    examples[i] <- list(step$example)
    needs[i] <- list(names(step$columns))
    columns[names(step$columns)] <- step$columns
    if (!is.null(step$scope)) capture(step$call, step$scope, kept, needs[[i]])
  }
  symbols <- as.character(names(columns))
  outside <- symbols[is.na(match(symbols, names(found$data)))]
  for (name in symbols[which_not_plain(columns)]) {
    if (!is_column(columns[[name]])) columns[[name]] <- NULL
  }
  if (!is.null(frame$used)) {
    columns <- without_excluded_labels(columns, calls, frame$used)
  }
  list(
    calls = calls, needs = needs, portable = portable, examples = examples,
    prototypes = lapply(columns, prototype_of), scope = kept, outside = outside,
    symbols = columns[is.na(match(names(columns), bare))]
  )
}

# It has a `scope` if the call needs copies of anything there.
recipe_step <- function(call, value, data, scope, frame, whole) {
  columns <- row_symbols(call, data, scope, if (whole) frame$height)
  scope <- constant_scope(call, columns, data, scope)
  # R's own arithmetic on columns alone has nothing to freeze, check or copy.
  only_columns <- identical(names(columns), free_symbols(call))
  if (only_columns && is_elementwise(call, columns, scope)) {
    return(list(call = call, columns = columns, portable = TRUE))
  }
  frozen_step(call, value, columns, scope, frame, whole)
}

frozen_step <- function(call, value, columns, scope, frame, whole) {
  fixed <- with_constants(call, names(columns), scope)
  frozen <- freeze(fixed, columns, scope, value)
  columns <- columns[match(names(columns), free_symbols(frozen$call), 0L) > 0L]
  # A constant that was computed again may have come out differently.
  certain <- frozen$trusted && identical(fixed, call)
  portable <- length(columns) > 0L &&
    (certain || is_rowwise(frozen$call, columns, scope, value))
  if (!portable) {
    return(
      list(call = without_values(call), columns = columns, portable = FALSE)
    )
  }
  example <- if (!frozen$trusted && all(vapply(columns, is_column, NA))) {
    in_use <- take_each(columns, frame$used)
    new_example(frozen$call, in_use, scope, whole)
  }
  list(
    call = frozen$call, columns = columns, portable = TRUE, example = example,
    scope = scope
  )
}

# For each call, the symbol that it is, or "".
bare_symbols <- function(recipe) {
  symbols <- character(length(recipe$calls))
  for (i in seq_along(symbols)) {
    call <- recipe$calls[[i]]
    if (is.name(call)) symbols[i] <- as.character(call)
  }
  symbols
}

# NULL if there are no rows on which the call works.
new_example <- function(call, columns, scope, real) {
  if (!NROW(columns[[1L]])) {
    return(NULL)
  }
  if (real) {
    spaced <- round(seq.int(1, NROW(columns[[1L]]), length.out = 9L))
    rows <- unique.default(c(telling_rows(columns), spaced))
  } else {
    columns <- trial_rows(lapply(columns, made_up))
    rows <- working_rows(call, columns, scope)
  }
  rows <- take_each(columns, rows)
  value <- try_quietly(eval_rows(call, rows, scope))
  if (length(value)) list(rows = rows, value = value)
}

# A label that only rows out of use have is no part of the model, unless a call
# may count it among a factor's levels.
without_excluded_labels <- function(columns, calls, used) {
  for (name in names(columns)[which_not_plain(columns)]) {
    x <- columns[[name]]
    if (is.factor(x) && is_read_by_label(calls, name)) {
      seen <- tabulate(.subset(x, used), nlevels(x)) > 0L
      if (!all(seen)) {
        columns[[name]] <- factor(x, levels(x)[seen], exclude = NULL)
      }
    }
  }
  columns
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
  in_data <- match(symbols, names(data), 0L) > 0L
  # In data of one row, a constant has a value for each row too.
  if (is.null(height) || height == 1L && any(in_data)) {
    symbols <- symbols[in_data]
  }
  columns <- list()
  for (symbol in symbols) {
    x <- look_up(symbol, data, scope)
    per_row <- is.null(height) || !is.function(x) && NROW(x) == height
    if (per_row) columns[symbol] <- list(x)
  }
  columns
}

# Where the other symbols are. A list may hold constants beside its columns.
constant_scope <- function(call, columns, data, scope) {
  if (is.environment(data)) {
    return(data)
  }
  symbols <- free_symbols(call)
  others <- symbols[is.na(match(symbols, names(columns)))]
  constants <- others[match(others, names(data), 0L) > 0L]
  if (length(constants)) list2env(data[constants], parent = scope) else scope
}

# Terms that model.frame() and other packages can use on new data.
portable_terms <- function(terms, recipe, values, polynomials) {
  count <- length(attr(terms, "variables")) - 1L
  calls <- recipe$calls[seq_len(count)]
  classes <- rep("numeric", length(values))
  names(classes) <- names(values)
  for (i in which_not_plain(values)) {
    classes[i] <- .MFclass(as_stored(values[[i]]))
  }
  for (i in seq_len(count)) {
    if (is.null(polynomials[[i]])) next
    calls[[i]] <- polynomial_call(calls[[i]], polynomials[[i]])
    classes[i] <- paste0("nmatrix.", polynomials[[i]]$pieces)
  }
  attr(terms, "predvars") <- as.call(c(quote(list), calls, use.names = FALSE))
  attr(terms, "dataClasses") <- classes # nolint: object_name_linter.
  environment(terms) <- recipe$scope
  terms
}

# The poly() call that gives a polynomial's columns from the call for its `x`.
polynomial_call <- function(x, polynomial) {
  call <- as.call(list(quote(stats::poly), x, degree = polynomial$pieces))
  if (polynomial$raw) call$raw <- TRUE
  if (!is.null(polynomial$alpha)) call$coefs <- polynomial[c("alpha", "norm2")]
  call
}
