# Coefficients that the user supplies.

# `coef` less the solution's, on the kept columns: one column for each of its
# rows. By default it is `fit$coefficients`, which other packages may replace.
coef_steps <- function(fit, coef = NULL) {
  kept <- !fit$solution$aliased
  estimate <- fit$solution$coef[kept]
  if (is.null(coef)) {
    return(cbind(unname(fit$coefficients[kept] %||% estimate) - estimate))
  }
  t(match_coef(coef, fit$design$names, kept)) - estimate
}

at_solution <- function(fit) {
  all(fit$coefficients == fit$solution$coef, na.rm = TRUE)
}

# A matrix with a column for each kept coefficient.
match_coef <- function(coef, names, kept) {
  if (is.data.frame(coef)) coef <- as.matrix(coef)
  if (!is.numeric(coef) || !length(coef)) abort("`coef` must be numeric.")
  coef <- as_coef_rows(coef, names, kept)
  if (ncol(coef) == length(kept)) {
    if (any(coef[, !kept] != 0, na.rm = TRUE)) {
      abort("`coef` must be NA for the aliased ", enumerate(names[!kept]), ".")
    }
    coef <- coef[, kept, drop = FALSE]
  }
  if (ncol(coef) != sum(kept)) {
    wanted <- count_of(sum(kept), "value")
    abort("`coef` must have ", wanted, ", not ", ncol(coef), ".")
  }
  if (!all(is.finite(coef))) abort("`coef` must hold finite numbers.")
  unname(coef)
}

# A row for each set. One column, as solve() returns, is one set, unless the
# model has only one coefficient.
as_coef_rows <- function(coef, names, kept) {
  if (!is.matrix(coef) || ncol(coef) == 1L && sum(kept) > 1L) coef <- t(coef)
  if (in_order(colnames(coef), names)) coef else coef_by_name(coef, names, kept)
}

# Whether the names `given` leave the values where they are. Those that come
# from cbind(1, x) are partly blank, and need only not say otherwise.
in_order <- function(given, names) {
  is.null(given) || identical(given, names) ||
    "" %in% given && all(match(given, names) == seq_along(given), na.rm = TRUE)
}

coef_by_name <- function(coef, names, kept) {
  given <- colnames(coef)
  odd <- c(
    setdiff(given, names), setdiff(names[kept], given), given[duplicated(given)]
  )
  if (length(odd)) {
    abort(
      "`coef` must name each of the coefficients ", enumerate(names[kept]),
      " once. Check ", enumerate(odd), ".", did_you_mean(given, names)
    )
  }
  coef[, match(names, given), drop = FALSE]
}

single_step <- function(fit, coef) {
  step <- coef_steps(fit, coef)
  if (ncol(step) > 1L) abort("`coef` must be one set of coefficients.")
  step
}

# One set of coefficients, by default the fit's, without the aliased ones.
kept_coef <- function(fit, coef) {
  estimate <- fit$solution$coef[!fit$solution$aliased]
  setNames(estimate + single_step(fit, coef)[, 1L], kept_names(fit))
}

# The map to the mean, at the fit's coefficients or at each row of `coef`. They
# enter as steps from the solution, which holds more digits than they do.
mean_map <- function(fit, coef = NULL) {
  solution <- fit$solution
  if (is.null(coef) && at_solution(fit)) {
    return(solution$mean_map)
  }
  steps <- coef_steps(fit, coef)
  shift_by_coef(fit, solution$mean_map, steps)
}

# The map to `base` plus the kept columns times each column of `steps`.
shift_by_coef <- function(fit, base, steps) {
  kept <- which(!fit$solution$aliased)
  identity <- diag(1, min(dim(steps)))
  if (ncol(steps) < nrow(steps)) {
    shift_map(base, column_map(fit$design, kept, steps), identity)
  } else {
    shift_map(base, column_map(fit$design, kept, identity), steps)
  }
}
