#' Compare curves of growing flexibility
#'
#' Fits a curve in the formula's first term `x` several times, with more columns
#' each time, and gives the criteria that choose among the fits. The other terms
#' stay in every model. The *basis* is the family of functions of `x` that make
#' the columns, and the *order* is how many of them there are:
#'
#' | `basis` | `x` becomes | its columns are |
#' | --- | --- | --- |
#' | `"poly"` | `poly(x, order, raw = TRUE)` | the powers of `x` |
#' | `"rbf"` | `rbf(x, order)` | bell-shaped bumps: see [rbf()] |
#' | `"ns"` | `splines::ns(x, order)` | natural splines |
#'
#' A *natural spline* is made of cubic pieces that join smoothly, and is a
#' straight line beyond the data. Each polynomial contains the lower ones, so
#' its likelihood never falls as the order grows. Bumps and joins move with the
#' order, so theirs can. They are placed once for each order, from all the
#' values of `x`, and stay there when rows are left out for validation.
#'
#' The likelihood \eqn{L} favours flexible curves even when they only follow the
#' noise. The *information criteria* AIC, AICc and BIC correct it by a charge
#' for each parameter, and less is better. With n rows and k parameters (the
#' coefficients that are not `NA`, and the variance unless it is known),
#' \deqn{AIC = 2k - 2 \log L, \qquad AICc = AIC + \frac{2k(k + 1)}{n - k - 1},
#'   \qquad BIC = k \log n - 2 \log L.}
#' The columns `loo` (leave-one-out), `kfold` and `holdout` are mean squared
#' errors in predicting rows that the fit has not seen, as in
#' [cross_validate()]. A criterion is `NA`, and that model unranked, where it is
#' not defined: for an exact fit, or where a row cannot be predicted. `print()`
#' says which.
#'
#' @inheritParams likelm
#' @param formula A model formula whose first term is one numeric variable.
#' @param orders Whole numbers; order 0 leaves the term out.
#' @param folds A number of folds or a label for each row, to add k-fold error.
#'   Every model gets the same folds.
#' @param newdata Rows that were held out, with the response, to add the error
#'   on those that are complete.
#' @param basis Which functions of `x` to use, from the table below.
#' @return A data frame of class `likelm_comparison`, with columns `order`,
#'   `logLik`, `variance` (RSS / n), `AIC`, `AICc`, `BIC` and `loo`, and `kfold`
#'   and `holdout` if asked for.
#' @seealso [best_fit()], [plot.likelm_comparison()], [compare_models()]
#' @examples
#' compare_orders(time ~ year, olympic100m, newdata = olympic100m_later)
#' compare_orders(time ~ year, olympic100m, orders = 1:6, basis = "rbf")
#' @export
compare_orders <- function(formula, data, orders = 1:8, folds = NULL,
                           newdata = NULL, subset, weights,
                           na.action, # nolint: object_name_linter.
                           offset, contrasts = NULL, sigma = NULL,
                           basis = c("poly", "rbf", "ns")) {
  orders <- as_orders(orders)
  basis <- check_choice(basis, bases)
  if (!is.null(sigma)) check_positive(sigma)
  call <- match.call()
  arguments <- environment()
  caller <- parent.frame()
  request <- read_request(arguments, caller, call)
  base <- model_terms(request$formula, request$data)
  for (term in as.list(attr(base, "variables"))[-1L]) {
    check_not_grouping(term, request$data, environment(base))
  }
  fit_order <- function(order, basis) {
    arguments$formula <- order_formula(base, order, basis)
    model <- read_model(arguments, caller, call)
    if (basis == "poly" && fit_variables(model)[[2L]]$kind != "polynomial") {
      abort(first_term_rule)
    }
    call[[1L]] <- quote(likelm)
    call[c("orders", "folds", "newdata", "basis")] <- NULL
    call$formula <- arguments$formula
    without_exact_warning(new_likelm(fit_model(model), call, sigma))
  }
  if (basis == "poly") {
    largest <- fit_order(max(orders), basis)
    return(compare_nested(largest, base, orders, folds, newdata))
  }
  # The line checks that the first term is numbers, which ns() does not.
  fit_order(1L, "poly")
  compare_apart(lapply(orders, fit_order, basis), orders, folds, newdata)
}

# Polynomials are nested, so the factorisation of the largest gives them all.
compare_nested <- function(fit, base, orders, folds, newdata) {
  largest <- as_single_model(fit)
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

compare_apart <- function(fits, orders, folds, newdata) {
  names(fits) <- orders
  models <- lapply(fits, as_single_model)
  for (model in models[-1L]) {
    check_comparable(models[[1L]], model, c("the first order", "a later one"))
    if (!same_weights(models[[1L]], model)) {
      abort("`weights` changed from one order to the next. Make it a column.")
    }
  }
  new_comparison(
    list(order = orders), criteria_of(models),
    model_errors(models, folds, newdata),
    source = list(fits = fits)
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
  if (!is.null(source$fits)) {
    return(source$fits[[as.character(order)]])
  }
  largest <- as_model(source$largest)
  formula <- order_formula(source$base, order)
  call <- fit_call(largest)
  call$formula <- formula
  model <- order_model(largest, formula, order)
  new_likelm(fit_model(model), call, known_sd(largest))
}
