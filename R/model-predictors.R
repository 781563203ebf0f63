# Rows for `newdata`, whose column `along` may run past where the formula is
# defined. Where one of the `parts` is infinite, as log(x) is at 0, the row is
# incomplete rather than an error.
defined_rows <- function(fit, newdata, along, parts = term_parts(fit, along)) {
  for (part in c(as.name(along), parts)) {
    value <- unclass(try_quietly(eval(part, newdata, fit$recipe$scope)))
    if (!is.double(value) || NROW(value) != nrow(newdata)) next
    infinite <- (which(is.infinite(value)) - 1) %% nrow(newdata) + 1
    if (length(infinite)) newdata[[along]][infinite] <- NA
  }
  suppressWarnings(rows_for(fit, newdata))
}

# Each call in the mean's terms that depends on `along`, the innermost first.
term_parts <- function(fit, along) {
  calls <- fit$recipe$calls[mean_variables(fit)]
  unique(unlist(lapply(calls, calls_on, along)))
}

# All of a fit's predictors (data-predictors.R), for a plot:
#
#   fit      the fit, made able to predict from them
#   columns  their values in the rows in use
#   inputs   for each column of `newdata`, the names of its predictors
#   coded    the names of numbers that the formula turns into a factor
#   offsets  the names of those that only an offset or the noise uses
plot_predictors <- function(fit) {
  if (is.null(fit$terms)) {
    return(matrix_predictors(fit))
  }
  used <- mean_variables(fit)
  fit$recipe <- with_opaque_variables(fit$recipe, used, fit$frame$values)
  needs <- fit$recipe$needs
  symbols <- as.list(training_symbols(fit))[unique(unlist(needs[used]))]
  noise <- sd_symbols(fit)
  symbols <- c(symbols, noise[setdiff(names(noise), names(symbols))])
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
