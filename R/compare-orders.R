#' Compare polynomial orders
#'
#' Fits the formula with its first term `x` replaced by
#' `poly(x, order, raw = TRUE)`, for each order, and gives the criteria that
#' choose among them. The other terms stay in every model. The models are
#' nested, so one factorisation gives them all.
#'
#' With k parameters (the rank, and the variance unless it is known),
#' \deqn{AIC = 2k - 2 \log L, \qquad AICc = AIC + \frac{2k(k + 1)}{n - k - 1},
#'   \qquad BIC = k \log n - 2 \log L.}
#' The errors are weighted mean squares, as in [cross_validate()]. A criterion
#' is `NA`, and that model unranked, where it is not defined: for an exact fit,
#' or where a row cannot be predicted. `print()` says which.
#'
#' @inheritParams likelm
#' @param formula A model formula whose first term is one numeric variable.
#' @param orders Whole numbers; order 0 leaves the term out.
#' @param folds A number of folds or a label for each row, to add k-fold error.
#'   Every model gets the same folds.
#' @param newdata Rows that were held out, with the response, to add the error
#'   on those that are complete.
#' @return A data frame of class `likelm_comparison`, with columns `order`,
#'   `logLik`, `variance` (RSS / n), `AIC`, `AICc`, `BIC` and `loo`, and `kfold`
#'   and `holdout` if asked for.
#' @seealso [best_fit()], [plot.likelm_comparison()], [compare_models()]
#' @examples
#' compare_orders(time ~ year, olympic100m, newdata = olympic100m_later)
#' @export
compare_orders <- function(formula, data, orders = 1:8, folds = NULL,
                           newdata = NULL, subset, weights,
                           na.action, # nolint: object_name_linter.
                           offset, contrasts = NULL, sigma = NULL) {
  orders <- as_orders(orders)
  if (!is.null(sigma)) check_positive(sigma)
  request <- read_request(environment(), parent.frame())
  base <- model_terms(request$formula, request$data)
  formula <- order_formula(base, max(orders))
  model <- read_model(environment(), parent.frame())
  if (model$design$variables[[2L]]$kind != "polynomial") abort(first_term_rule)
  call <- match.call()
  call[[1L]] <- quote(likelm)
  call[c("orders", "folds", "newdata")] <- NULL
  call$formula <- formula
  largest <- without_exact_warning(new_likelm(fit_model(model), call, sigma))
  environment(base) <- environment(largest$terms)

  nested <- nested_fits(largest, orders)
  refit <- function(moments) {
    lapply(nested$columns, refit_model, fit = largest, moments = moments)
  }
  errors <- list(loo = nested_loo(largest, nested))
  if (!is.null(folds)) {
    misses <- fold_residuals(largest, as_folds(folds, largest), refit)
    errors$kfold <- scored(largest, misses)
  }
  if (!is.null(newdata)) {
    models <- refit(largest$moments)
    errors$holdout <- holdout_errors(list(largest), newdata, models)
  }
  new_comparison(
    list(order = orders),
    likelihood_criteria(largest, nested$norms, nested$ranks), errors,
    source = list(largest = largest, base = base)
  )
}

as_orders <- function(orders) {
  check_numbers(orders)
  whole <- orders >= 0 & orders <= 1e4 & orders == round(orders)
  if (!all(whole) || all(orders == 0)) {
    abort("`orders` must be whole numbers from 0 up, such as `1:8`.")
  }
  sort(unique(as.integer(orders)))
}

first_term_rule <- paste(
  "The first term of `formula` gets the polynomial, so it must be one numeric",
  "variable that is in no other term, as in `y ~ x + group`."
)

# terms() puts interactions last, so the first as written is known by its
# variable.
check_first_term <- function(terms) {
  uses <- cbind(attr(terms, "factors") > 0L)
  first <- match(TRUE, rowSums(uses) > 0L)
  alone <- !is.na(first) && sum(uses[first, ]) == 1L
  if (!alone || attr(terms, "order")[uses[first, ]] > 1L) abort(first_term_rule)
}

# The formula of `terms` with a polynomial for its first term. At order 0 that
# is taken out again, so that every order has the same variables and rows.
order_formula <- function(terms, order) {
  check_first_term(terms)
  variables <- as.list(attr(terms, "variables"))[-1L]
  join <- function(parts, by) Reduce(function(a, b) call(by, a, b), parts)
  parts <- lapply(asplit(attr(terms, "factors") > 0L, 2L), function(uses) {
    join(variables[uses], ":")
  })
  parts[[1L]] <- call("poly", parts[[1L]], max(order, 1), raw = TRUE)
  right <- join(c(parts, variables[attr(terms, "offset")]), "+")
  if (order == 0L) right <- call("-", right, parts[[1L]])
  if (attr(terms, "intercept") == 0L) right <- call("-", right, 1)
  as.formula(call("~", terms[[2L]], right), environment(terms))
}

# With the powers last, each order is the leading `columns` of one `solution`.
# It `drops` the later effects, which add to its residual `norms`.
nested_fits <- function(largest, orders) {
  is_power <- largest$design$assign == 1L
  order <- order(is_power)
  solution <- largest$solution
  if (is.unsorted(order)) solution <- solve_columns(largest, order)
  widths <- sum(!is_power) + orders
  kept <- which(!solution$aliased)
  nested <- list(
    solution = solution, effects = solution$effects[kept],
    columns = lapply(widths, function(width) order[seq_len(width)]),
    drops = outer(kept, widths, ">") + 0,
    residual_norm = largest$solution$residual_norm
  )
  nested$ranks <- length(kept) - colSums(nested$drops)
  nested$norms <- if (nested$residual_norm > 0) {
    misfit_norms(nested, nested$drops)
  } else {
    # Only the aliasing test can say at which order the fit becomes exact.
    vapply(nested$columns, function(columns) {
      solve_columns(largest, columns)$residual_norm
    }, 0)
  }
  nested
}

nested_loo <- function(largest, nested) {
  base <- row_deletions(largest)
  varies <- which(nested$drops[, 1L] > 0)
  path <- list(
    axes = map_outputs(directions(nested)$root, varies),
    effects = nested$effects[varies],
    shares = nested$drops[varies, , drop = FALSE]
  )
  errors <- path_errors(largest, path, base)$errors
  lost <- if (anyNA(errors)) {
    counted_names(largest, which(base$one_minus_h == 0))
  }
  list(mse = errors, lost = lost)
}

# The fit of one order, on the rows that the largest keeps.
order_fit <- function(source, order) {
  largest <- source$largest
  model <- largest[c("terms", "frame", "recipe", "design")]
  model$frame <- training_frame(largest)
  formula <- order_formula(source$base, order)
  terms <- model_terms(formula, NULL)
  variables <- model$design$variables
  variables[[2L]]$pieces <- max(order, 1L)
  label <- variable_labels(list(attr(terms, "variables")[[3L]]))
  names(variables)[2L] <- names(model$frame$values)[2L] <- label
  names(model$recipe$calls)[2L] <- label
  polynomials <- lapply(variables, function(v) if (v$kind == "polynomial") v)
  values <- model$frame$values
  model$terms <- portable_terms(terms, model$recipe, values, polynomials)
  design <- new_design(terms, variables, model$design$offsets)
  model$design <- code_design(design, largest$contrasts)
  call <- largest$call
  call$formula <- formula
  new_likelm(fit_model(model), call, largest$known_sigma)
}
