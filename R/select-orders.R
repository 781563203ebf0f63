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
  call <- match.call()
  request <- read_request(environment(), parent.frame(), call)
  base <- model_terms(request$formula, request$data)
  formula <- order_formula(base, max(orders))
  model <- read_model(environment(), parent.frame(), call)
  if (fit_variables(model)[[2L]]$kind != "polynomial") abort(first_term_rule)
  call[[1L]] <- quote(likelm)
  call[c("orders", "folds", "newdata")] <- NULL
  call$formula <- formula
  fit <- without_exact_warning(new_likelm(fit_model(model), call, sigma))
  largest <- as_model(fit)
  environment(base) <- environment(largest$terms)

  nested <- nested_fits(largest, orders)
  refit <- function(moments) nested_models(largest, nested, moments)
  errors <- list(loo = nested_loo(largest, nested))
  if (!is.null(folds)) {
    misses <- fold_residuals(largest, as_folds(folds, largest), refit)
    errors$kfold <- scored(largest, misses)
  }
  if (!is.null(newdata)) {
    models <- nested_models(largest, nested)
    errors$holdout <- holdout_errors(list(largest), newdata, models)
  }
  new_comparison(
    list(order = orders),
    likelihood_criteria(largest, nested$norms, nested$ranks), errors,
    source = list(largest = fit, base = base)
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

# The fit of one order, on the rows that the largest keeps.
order_fit <- function(source, order) {
  largest <- as_model(source$largest)
  formula <- order_formula(source$base, order)
  call <- fit_call(largest)
  call$formula <- formula
  model <- order_model(largest, formula, order)
  new_likelm(fit_model(model), call, known_sd(largest))
}
