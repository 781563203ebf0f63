# The moments of no rows. With those that rows add, the saved fields are:
#
#   model      the formula, weights and offset, as calls
#   dot        if the formula had a `.`, the names of the data's columns
#   columns    the types of the columns that they read (moments-columns.R)
#   powers     what orthogonal polynomials are made from (moments-solve.R)
#   dropped, used   how many rows were incomplete, and how many were left
#
# and, once some are left:
#
#   terms, recipe, design, moments   as in a model, with no contrasts yet
#   orders     how to order each factor's levels (moments-levels.R)
#   settled    whether `recipe` was made with a value in every column
no_moments <- function(request, formula = request$formula) {
  model <- lapply(
    list(formula = formula, weights = request$weights, offset = request$offset),
    without_values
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
  part$columns <- describe_columns(found$calls, found$data)
  part$powers <- power_moments(model, mergeable = TRUE)
  part$dropped <- as.double(length(model$frame$omitted))
  part$used <- as.double(count_used(model$frame))
  if (part$used == 0) {
    return(part)
  }
  model <- summarize_rows(model, positive_frame(model$frame), mergeable = TRUE)
  model$recipe$prototypes <- list()
  model$orders <- Map(
    with_used_text, found$orders, model$design$variables[names(found$orders)]
  )
  model$settled <- !anyNA(part$columns$types)
  part[row_fields] <- model[row_fields]
  part
}

row_fields <- c("terms", "recipe", "design", "moments", "orders", "settled")

describe_model <- function(model) {
  extra <- function(name) {
    if (!is.null(model[[name]])) paste(",", name, "=", deparse1(model[[name]]))
  }
  paste0(deparse1(model$formula), extra("weights"), extra("offset"))
}

describe_moments <- function(x) {
  c(
    paste("Moments of", count_of(x$moments$count %||% 0, "row")),
    paste("Model:", describe_model(x$model)),
    if (x$dropped > 0) {
      paste(count_of(x$dropped, "row"), "dropped for missing values.")
    }
  )
}
