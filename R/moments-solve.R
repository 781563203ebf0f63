# From rows to moments, and from moments to a least-squares solution.

# The least-squares solution on some columns of the model matrix, in any order,
# from moments alone. A saved fit gives its `format`.
solve_columns <- function(model, columns = NULL, format = 0L) {
  engine(cpp_solve(model$design, model$moments, columns, format))
}

# Adds the moments of `rows` to a model, in extended precision.
summarize_rows <- function(model, rows, mergeable = FALSE) {
  rows <- engine_rows(rows)
  with_moments(model, engine(cpp_summarize(model$design, rows, mergeable)))
}

with_moments <- function(model, found) {
  model$design$scaling <- found$scaling
  model$moments <- found$moments
  model
}

# For each variable that needs a recurrence, a small model of its raw powers,
# with moments. As in poly(), every row counts, and equally.
power_moments <- function(model, mergeable = FALSE) {
  variables <- model$design$variables
  powers <- list()
  for (i in seq_along(variables)) {
    if (!needs_recurrence(variables[[i]])) next
    design <- list(
      variables = variables[i], pattern = matrix(1L), intercept = TRUE,
      response = 1L
    )
    x <- model$frame$values[[i]]
    finite <- is.null(model$frame$used) || is.finite(sum(unclass(x), 0))
    rows <- list(
      values = list(x), slots = list(NULL), height = length(x),
      used = if (!finite) which(is.finite(x))
    )
    label <- names(variables)[i]
    powers[[label]] <- summarize_rows(list(design = design), rows, mergeable)
  }
  powers
}

with_recurrences <- function(model, powers) {
  for (label in names(powers)) {
    solution <- solve_columns(powers[[label]])
    if (any(solution$aliased)) {
      abort(
        "`", label, "` needs more distinct values than its degree. The data ",
        "supports degree ", match(TRUE, solution$aliased) - 2L, " at most."
      )
    }
    coefs <- engine(cpp_recurrence(solution$factor))
    i <- match(label, names(model$design$variables))
    model$design$variables[[i]][c("alpha", "norm2")] <- coefs
    attr(model$terms, "predvars")[[i + 1L]]$coefs <- coefs
  }
  model
}

needs_recurrence <- function(variable) {
  variable$kind == "polynomial" && !variable$raw && is.null(variable$alpha)
}

# A solution's factor on its kept columns alone, which is all that methods need.
kept_factor <- function(solution) solution$trimmed$factor %||% solution$factor

# As row_root(), for a least-squares solution.
least_squares_root <- function(solution) {
  engine(cpp_directions(kept_factor(solution), solution$trimmed$relations))
}

# As coef_root(). It is triangular.
least_squares_coef_root <- function(solution) {
  root <- engine(cpp_precise_inverse(kept_factor(solution)))
  kept <- !solution$aliased
  if (all(kept)) {
    return(root)
  }
  lapply(root, function(plane) {
    whole <- matrix(0, length(kept), ncol(plane))
    whole[kept, ] <- plane
    whole
  })
}
