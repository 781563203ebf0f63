# All of a fit's predictors (predictors.R), for a plot:
#
#   fit      the fit, made able to predict from them
#   columns  their values in the rows in use
#   inputs   for each column of `newdata`, the names of its predictors
#   coded    the names of numbers that the formula turns into a factor
#   offsets  the names of those that only an offset uses
plot_predictors <- function(fit) {
  if (is.null(fit$terms)) {
    return(matrix_predictors(fit))
  }
  used <- which(in_mean(fit$design))
  fit$recipe <- with_opaque_variables(fit$recipe, used, fit$frame$values)
  needs <- fit$recipe$needs
  symbols <- as.list(training_symbols(fit))[unique(unlist(needs[used]))]
  parts <- Map(split_symbol, symbols, names(symbols))
  list(
    fit = fit, columns = as.list(do.call(c, unname(parts))),
    inputs = lapply(parts, names),
    coded = unlist(lapply(fit$recipe$calls[used], factored_symbols)),
    offsets = setdiff(
      names(symbols), unlist(needs[setdiff(used, fit$design$offsets)])
    )
  )
}

matrix_predictors <- function(fit) {
  frame <- training_frame(fit)
  x <- frame$values$x
  columns <- lapply(seq_len(ncol(x)), function(j) as.double(x[, j]))
  names(columns) <- fit$design$names
  columns$offset <- frame$values$offset %||% columns[["offset"]]
  inputs <- as.list(setNames(nm = names(columns)))
  offsets <- if (length(fit$design$offsets)) "offset"
  list(fit = fit, columns = columns, inputs = inputs, offsets = offsets)
}

# A variable that new rows cannot be made for, such as rank(x) or d$x, becomes a
# predictor in its own right. So does factor(x %% 7), which has no level for
# most values of x.
with_opaque_variables <- function(recipe, used, values) {
  for (i in used) {
    known <- all(recipe$needs[[i]] %in% names(recipe$prototypes))
    call <- recipe$calls[[i]]
    derived <- makes_factor(call) && is.call(call$x)
    if (recipe$portable[i] && known && !derived) next
    # A polynomial's values are those of its argument, which is its call.
    label <- names(recipe$calls)[i]
    if (startsWith(label, "poly(")) label <- deparse1(call)
    recipe$calls[[i]] <- as.name(label)
    recipe$needs[[i]] <- label
    recipe$portable[i] <- TRUE
    recipe$prototypes[[label]] <- take_rows(values[[i]], 0L)
  }
  recipe
}

split_symbol <- function(x, symbol) {
  if (inherits(x, "POSIXlt")) x <- as.POSIXct(x)
  if (!is.matrix(x)) {
    return(setNames(list(unname(x)), symbol))
  }
  suffixes <- if (ncol(x) > 1L) colnames(x) %||% seq_len(ncol(x))
  columns <- lapply(seq_len(ncol(x)), function(j) as.vector(x[, j]))
  setNames(columns, make.unique(paste0(symbol, suffixes)))
}

is_discrete <- function(predictors, name) {
  x <- predictors$columns[[name]]
  is.factor(x) || is.logical(x) || name %in% predictors$coded
}

# The first that varies: a number before a factor, and an offset last of all.
default_predictor <- function(predictors, candidates) {
  discrete <- vapply(candidates, is_discrete, NA, predictors = predictors)
  ranked <- candidates[order(candidates %in% predictors$offsets, discrete)]
  Find(function(name) !is_constant(predictors$columns[[name]]), ranked)
}

# The value at which to hold each of `names`: as in `hold`, or else one that the
# data has, the commonest level or the lower median.
held_values <- function(predictors, names, hold, counted) {
  if (length(hold) && is.null(names(hold))) {
    abort("`hold` must be a named list, as in `list(weight = 3)`.")
  }
  for (name in names(hold)) check_predictor(name, names, "hold")
  lapply(setNames(nm = names), function(name) {
    x <- take_rows(predictors$columns[[name]], counted)
    discrete <- is_discrete(predictors, name)
    if (name %in% names(hold)) {
      predictor_value(hold[[name]], x, discrete, paste0("hold$", name))
    } else if (discrete) {
      levels <- sort(unique(x))
      levels[which.max(tabulate(match(unclass(x), unclass(levels))))]
    } else {
      median <- quantile(as.double(unclass(x)), 0.5, TRUE, FALSE, type = 1L)
      as_type_of(median, x)
    }
  })
}

predictor_value <- function(value, x, discrete, name) {
  if (length(value) != 1L) abort("`", name, "` must be one value.")
  predictor_values(value, x, discrete, name)
}

# `newdata` of `count` rows, from a value or a column for each predictor.
assemble_newdata <- function(predictors, values, count) {
  full <- function(x) if (length(x) == count) x else rep(x, count)
  columns <- lapply(predictors$inputs, function(names) {
    parts <- lapply(unname(values[names]), full)
    if (length(parts) == 1L) parts[[1L]] else do.call(cbind, parts)
  })
  as_data_frame(columns, .set_row_names(count))
}
