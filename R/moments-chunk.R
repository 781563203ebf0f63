# The moments of no rows. With those that rows add, the saved fields are:
#
#   model      the formula, weights and offset, as calls
#   dot        if the formula had a `.`, the names of the data's columns
#   constants  the values of the calls' other symbols
#   columns    the types of the columns that they read (moments-columns.R)
#   powers     what orthogonal polynomials are made from (polynomial.R)
#   dropped, used   how many rows were incomplete, and how many were left
#
# and, once some are left:
#
#   terms, recipe, design, moments   as in a model, with no contrasts yet
#   orders     how to order each factor's levels (moments-levels.R)
#   settled    whether `recipe` was made with a value in every column
no_moments <- function(request, formula = request$formula) {
  attributes(formula) <- NULL
  model <- list(
    formula = formula, weights = request$weights, offset = request$offset
  )
  structure(
    list(model = model, dropped = 0, used = 0, format = saved_format),
    class = "likelm_moments"
  )
}

# The moments of one data frame. `known` are those of some earlier ones.
chunk_moments <- function(request, data, known) {
  if (!is.data.frame(data)) {
    abort("It is of class ", class(data)[1L], ", and must be a data frame.")
  }
  if (nrow(data) == 0L) {
    # With other columns, it is more likely a file that was misread.
    wanted <- if (length(data)) names(known$columns$types)
    check_has_columns(names(data), wanted, "data")
    return(no_moments(request))
  }
  request$data <- conform_chunk(data, known)
  found <- evaluate_request(request, evaluate_rowwise)
  if (!is.null(found$subset) && !is.logical(found$subset)) {
    abort("`subset` must be TRUE or FALSE for each row, as `x > 0` is.")
  }
  found <- with_level_orders(found)
  model <- checking_text(
    evaluate_model(request, found, whole = FALSE), found$orders, nrow(data)
  )
  part <- no_moments(request, found$terms)
  if (has_dot(request$formula)) part$dot <- names(request$data)
  with_rows(part, model, found)
}

with_rows <- function(part, model, found) {
  labels <- names(found$calls)
  part$model[!c(TRUE, c("(weights)", "(offset)") %in% labels)] <- list(NULL)
  idle <- labels[which(!in_mean(model$design))[-1L]]
  model <- without_variables(model, idle)
  part$constants <- model_constants(found)
  part$columns <- describe_columns(found$calls[!labels %in% idle], found$data)
  part$powers <- power_moments(model)
  part$dropped <- as.double(length(model$frame$omitted))
  part$used <- as.double(count_used(model$frame))
  if (part$used == 0) {
    return(part)
  }
  model <- summarize_rows(model, counted_frame(model$frame))
  model$recipe$prototypes <- list()
  model$orders <- found$orders[!names(found$orders) %in% idle]
  model$settled <- !anyNA(part$columns$types)
  part[row_fields] <- model[row_fields]
  part
}

row_fields <- c("terms", "recipe", "design", "moments", "orders", "settled")

model_constants <- function(found) {
  kept <- new_scope(found$scopes[[1L]])
  for (i in which(!vapply(found$calls, is.name, NA))) {
    columns <- intersect(free_symbols(found$calls[[i]]), names(found$data))
    capture(found$calls[[i]], found$scopes[[i]], kept, columns)
  }
  as.list(kept, all.names = TRUE, sorted = TRUE)
}

# A variable that is in no term, as `id` in `. - id`, may have a level for each
# row. It becomes one with no columns.
without_variables <- function(model, labels) {
  at <- match(labels, names(model$design$variables))
  model$design$variables[at] <- list(list(kind = "numeric", pieces = 0L))
  model$frame$values[at] <- model$frame$slots[at] <- list(NULL)
  model
}

describe_model <- function(model) {
  extra <- function(name) {
    if (!is.null(model[[name]])) paste(",", name, "=", deparse1(model[[name]]))
  }
  paste0(deparse1(model$formula), extra("weights"), extra("offset"))
}
