# Ridge and Bayes with more columns than rows (src/core/model/span.h).
#
# A *wide* model has nothing of size p by p. Its `moments` are those of the
# constant alone, with each of the `columns`' norms, and it has no least-squares
# solution. Its spectrum is that of its `reduced` model, whose columns are the
# flat ones and the rows' coordinates in their span. The spectrum's `span` has:
#
#   model, prior    the reduced model by least squares, and its prior's shape
#   columns, root   the columns that have the prior, and its diagonal root
#   flat, inverse   the flat columns, and a root of their covariance
#   idle            flat columns that are constant, and so aliased
#   along, basis, growth   as in span.h
#   unseen          how many directions lie beyond the span

is_wide <- function(fit) !is.null(fit$moments$columns)

# Any fit that is not wide is its own.
reduced_model <- function(fit) fit[["reduced"]] %||% fit

wide_matrix <- function(model, rows) {
  engine(cpp_model_matrix(model$design, engine_rows(rows)))$x
}

# Rows `x` of the model matrix, as the engine takes them.
shrunk_rows <- function(span, x) {
  flat <- x[, span$flat, drop = FALSE] %*% span$inverse
  list(x = x, columns = span$columns, root = span$root, flat = flat)
}

project_rows <- function(span, x) {
  engine(cpp_project(shrunk_rows(span, x), span$along, span$basis))
}

# What each column of the `reduced` model's coefficients adds to the user's. The
# prior's u may also move `beyond` the span.
widened_steps <- function(span, reduced, beyond = 0) {
  flat <- seq_len(nrow(reduced)) <= length(span$flat)
  u <- span$basis %*% reduced[!flat, , drop = FALSE] + beyond
  steps <- matrix(0, sum(lengths(span[c("columns", "flat", "idle")])), ncol(u))
  steps[span$columns, ] <- u * span$root
  steps[span$flat, ] <- reduced[flat, , drop = FALSE] -
    span$inverse %*% crossprod(span$along, u)
  steps
}

# From the coefficients that a fit's spectrum gives, as columns, to the fit's.
widened_coef <- function(fit, coef) {
  span <- fit$spectrum$span
  if (is.null(span)) {
    return(coef)
  }
  coef <- widened_steps(span, coef)
  coef[span$columns, ] <- coef[span$columns, ] + fit$prior$mean
  coef
}

widened_solution <- function(fit) {
  solution <- fit$solution
  span <- fit$spectrum$span
  coef <- widened_coef(fit, cbind(solution$coef))
  aliased <- c(span$idle, span$flat[which(solution$aliased)])
  solution$coef <- drop(coef)
  solution$aliased <- seq_along(coef) %in% aliased
  solution$mean_map <- engine(cpp_mean_map(fit$design, coef))
  solution
}
