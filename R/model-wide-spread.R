# The uncertainty of a wide model (model-span.R). Within the span it is the
# reduced model's, and beyond the span it is still the prior's.

# The variance of the prior's u in each direction beyond the span, over sigma^2.
# It is given for each lambda of the mixture, or `overall`.
beyond_variance <- function(fit, overall = TRUE) {
  mixture <- fit$solution$mixture
  each <- mixture$ratio / mixture$lambda
  if (fit$spectrum$span$unseen == 0L) each[] <- 0
  if (overall) sum(mixture$weight * each) else each
}

# How many deviates a draw takes besides the reduced model's.
beyond_count <- function(fit) length(fit$spectrum$span$columns)

# coef_root() times `deviates`; by default the root itself.
wide_root_times <- function(fit, deviates = NULL) {
  span <- fit$spectrum$span
  root <- coef_root(reduced_model(fit))$hi
  if (is.null(deviates)) {
    check_square(fit)
    deviates <- diag(1, ncol(root) + beyond_count(fit))
  }
  own <- seq_len(nrow(deviates)) <= ncol(root)
  beyond <- deviates[!own, , drop = FALSE] * sqrt(beyond_variance(fit))
  beyond <- beyond - span$basis %*% crossprod(span$basis, beyond)
  widened_steps(span, root %*% deviates[own, , drop = FALSE], beyond)
}

check_square <- function(fit) {
  width <- length(coef_names(fit))
  if (width > most_columns()) {
    abort(
      "This needs a square matrix of ", count_of(width, "coefficient"),
      ", and about ", signif(80 * width^2 / 1e9, 2L), " GB. summary(), ",
      "confint(), predict() and sample_coef() need none. To make it, raise ",
      "`options(likelm.memory)`.",
      class = "likelm_too_wide"
    )
  }
}

# Each kept coefficient's standard error over sigma.
wide_errors <- function(fit) {
  span <- fit$spectrum$span
  within <- widened_steps(span, coef_root(reduced_model(fit))$hi)
  width <- nrow(within)
  units <- replace(rep(1, width), span$columns, span$root)
  beyond <- replace(numeric(width), span$columns, 1 - rowSums(span$basis^2))
  # Where that has cancelled, a coefficient is taken as the mean at a unit row.
  close <- c(span$flat, span$columns[beyond[span$columns] < 1e-3])
  rows <- matrix(0, length(close), width)
  rows[cbind(seq_along(close), close)] <- 1 / units[close]
  beyond[close] <- project_rows(span, rows)$beyond
  variances <- rowSums((within / units)^2) + beyond * beyond_variance(fit)
  (units * sqrt(variances))[!is_aliased(fit)]
}

# Each row's `unit_variance` and `defect`, as the maps of row_root() would give
# them. Unless it is `uncertain`, a variance is found only to judge a defect.
wide_row_spread <- function(fit, rows, uncertain) {
  reduced <- reduced_model(fit)
  maps <- row_root(reduced)
  used <- used_rows(rows)
  size <- max(256, 2^22 %/% length(coef_names(fit)))
  parts <- lapply(split(used, (seq_along(used) - 1L) %/% size), function(some) {
    x <- wide_matrix(fit, replace(rows, "used", list(some)))
    defect <- idle_defect(fit, x)
    if (!uncertain && is.null(maps$defect) && all(defect == 0)) {
      return(cbind(0, defect))
    }
    found <- reduced_spread(fit, reduced, maps, x)
    cbind(found$root, defect + found$defect %||% 0)
  })
  found <- unname(do.call(rbind, c(list(matrix(0, 0L, 2L)), parts)))
  if (!is.null(rows$complete)) found <- pad_rows(found, rows)
  list(unit_variance = found[, 1L], defect = found[, 2L])
}

# The squares of the reduced model's `maps` at rows `x` of the model matrix. The
# `root`'s include what lies beyond the span.
reduced_spread <- function(fit, reduced, maps, x) {
  span <- fit$spectrum$span
  projected <- project_rows(span, x)
  values <- lapply(reduced$design$variables, function(variable) NULL)
  values$x <- cbind(x[, span$flat, drop = FALSE], projected$coordinates)
  rows <- list(values = values, slots = list(), height = nrow(x))
  found <- map_rows(reduced, rows, maps, rep(TRUE, length(maps)))
  names(found) <- names(maps)
  found$root <- found$root + projected$beyond * beyond_variance(fit)
  found
}

# How far each row is from the idle columns' constants, over their rounding.
idle_defect <- function(fit, x) {
  idle <- fit$spectrum$span$idle
  columns <- fit$moments$columns
  tolerance <- pmax(2^-46 * columns$whole[idle], 1e-60)
  colSums(((t(x[, idle, drop = FALSE]) - columns$mean[idle]) / tolerance)^2)
}
