#' Summarise rows, to merge and fit later
#'
#' Every result of a fit that is not about single rows is a function of
#' \deqn{X^T A X, \quad X^T A t, \quad t^T A t, \quad \sum_i \log a_i, \quad n,}
#' and these *moments* add over rows. `likelm_moments()` takes them, in about
#' 32 digits. `merge()` gives those of the union of the rows, in any order and
#' grouping. [likelm()], [likelm_ridge()] and [likelm_bayes()] take them in
#' place of a formula and data; `contrasts` and `sigma` are given there.
#'
#' Moments are plain R data of size \eqn{O(p^2)}, which [saveRDS()] keeps whole.
#' They hold the constants and functions that the formula uses, but no rows.
#' Their fit has no residuals or fitted values, and whatever needs those says
#' so.
#'
#' @inheritSection likelm_chunks The cuts do not matter
#' @inheritSection likelm_chunks Errors and interrupts
#' @inheritParams likelm_chunks
#' @param data A data frame, or any `source` of [likelm_chunks()].
#' @param x,y Moments of one model, on rows that do not overlap.
#' @param ... For `merge()`, more moments. For `print()`, not used.
#' @return An object of class `likelm_moments`. Its fields are private.
#' @examples
#' early <- likelm_moments(time ~ year, olympic100m[1:10, ])
#' late <- likelm_moments(time ~ year, olympic100m[-(1:10), ])
#' all <- merge(early, late)
#' all
#' likelm(all)
#' @export
likelm_moments <- function(formula, data, subset, weights,
                           na.action, # nolint: object_name_linter.
                           offset, read = NULL, cluster = NULL,
                           chunk_size = 1e5) {
  summarize_source(environment(), parent.frame(), "data")
}

#' @rdname likelm_moments
#' @export
print.likelm_moments <- function(x, ...) {
  check_format(x)
  writeLines(c(
    paste("Moments of", count_of(x$moments$count %||% 0, "row")),
    paste("Model:", describe_model(x$model)),
    if (x$dropped > 0) {
      paste(count_of(x$dropped, "row"), "dropped for missing values.")
    }
  ))
  invisible(x)
}

describe_model <- function(model) {
  extra <- function(name) {
    if (!is.null(model[[name]])) paste(",", name, "=", deparse1(model[[name]]))
  }
  paste0(deparse1(model$formula), extra("weights"), extra("offset"))
}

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
  part$powers <- power_moments(model, mergeable = TRUE)
  part$dropped <- as.double(length(model$frame$omitted))
  part$used <- as.double(count_used(model$frame))
  if (part$used == 0) {
    return(part)
  }
  model <- summarize_rows(model, counted_frame(model$frame), mergeable = TRUE)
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

# Adds wide moments of `rows` to a model.
summarize_rows <- function(model, rows, mergeable = FALSE) {
  rows <- engine_rows(rows)
  with_moments(model, engine(cpp_summarize(model$design, rows, mergeable)))
}

with_moments <- function(model, found) {
  model$design$scaling <- found$scaling
  model$moments <- found$moments
  model
}
