# Least squares with absorbed factors. The one with most levels is eliminated
# group by group. The others join the design, before the user's columns, and
# that *joined* design is solved within the groups (core/many/absorb.h).
#
# The model's own `design` and `solution` are those of the user's columns, less
# the intercept. Its `absorbed` field has:
#
#   main      the way that is eliminated
#   design, solution   the joined ones
#   mean_map, sums     to the mean, and what the groups of `main` add to it
#   root      coef_root() of the user's columns
#   rank      how many coefficients the factors stand for
fit_absorbed <- function(model) {
  frame <- model$frame
  frame$groups <- training_groups(model, frame)
  model <- with_labels(model, frame$groups)
  counts <- vapply(frame$groups, `[[`, 0L, "count")
  main <- which.max(counts)
  design <- joined_design(model$design, counts[-main])
  effects <- seq_len(1L + sum(counts[-main] - 1L))
  found <- engine(cpp_fit_within(
    design, joined_rows(positive_frame(frame), main), frame$groups[[main]],
    length(effects), if (is.null(frame$positive)) row_names(frame)
  ))
  design$scaling <- found$scaling
  solution <- found$solution
  solution[c("factor", "mean_map")] <- NULL
  model$absorbed <- list(
    main = main, design = design, solution = solution, sums = found$sums,
    mean_map = found$mean_map,
    root = map_outputs(found$root, !solution$aliased[-effects]),
    rank = found$groups + sum(!solution$aliased[effects])
  )
  model$moments <- found$moments
  model$solution <- c(
    lapply(solution[c("coef", "aliased", "effects")], `[`, -effects),
    list(residual_norm = solution$residual_norm, centred = TRUE)
  )
  model$design$names <- model$design$names[-1L]
  model$design$assign <- model$design$assign[-1L]
  with_residuals(model, found)
}

# `counts` are those of the levels of the factors that join.
joined_design <- function(design, counts) {
  width <- sum(counts) + length(design$names)
  if (width > most_columns()) {
    abort(
      "Only the absorbed factor with most levels may have any number. ",
      enumerate(names(counts)), " would add ", count_of(sum(counts), "column"),
      ", which needs ", signif(80 * width^2 / 1e9, 2L), " GB. Use fewer ",
      "levels, or raise `options(likelm.memory)`.",
      class = "likelm_too_wide"
    )
  }
  own <- design$pattern
  added <- seq_along(counts)
  before <- length(design$variables)
  pattern <- matrix(0L, before + length(added), length(added) + ncol(own))
  pattern[cbind(before + added, added)] <- 1L
  pattern[seq_len(nrow(own)), length(added) + seq_len(ncol(own))] <- own
  factors <- lapply(counts, function(n) list(kind = "factor", pieces = n - 1L))
  list(
    variables = c(design$variables, factors), pattern = pattern,
    intercept = TRUE, response = design$response, offsets = design$offsets,
    products = design$products
  )
}

# engine_rows() of the joined design, for rows that have their `groups`.
joined_rows <- function(rows, main) {
  others <- rows$groups[-main]
  rows$values <- c(rows$values, lapply(others, `[[`, "of"))
  rows$slots <- c(rows$slots, lapply(others, function(x) seq_len(x$count) - 1L))
  engine_rows(rows)
}

# Each row's outputs of a joined `map`, less their means in the row's group of
# the `training` rows; or the sum of the squares of those.
within_rows <- function(fit, training, rows, map, squared) {
  main <- fit$absorbed$main
  engine(cpp_within(
    fit$absorbed$design, joined_rows(positive_frame(training), main),
    training$groups[[main]], joined_rows(rows, main), rows$groups[[main]], map,
    squared
  ))
}

# row_root() of the joined design. Means are taken out of its outputs, and that
# may cancel any number of digits.
joined_root <- function(fit) {
  solution <- fit$absorbed$solution
  solution$trimmed$factor$inflation <- Inf
  least_squares_root(solution)
}

# A group's mean is independent of what varies within groups, so it adds 1 over
# the group's weight to the variance.
#' @export
predict_in_groups.absorbed <- function( # nolint: object_name_linter.
    fit, rows, uncertain, warn) {
  if (uncertain && !is.null(fit$robust)) {
    abort(
      "With absorbed factors, `vcov` covers only the slopes, so a prediction ",
      "has no standard error. Fit without `vcov`."
    )
  }
  absorbed <- fit$absorbed
  rows <- in_groups(fit, rows, warn)
  own <- rows$groups[[absorbed$main]]
  found <- list(mean = engine(cpp_within_mean(
    absorbed$design, joined_rows(rows, absorbed$main), own,
    absorbed$mean_map, absorbed$sums
  )))
  deficient <- any(absorbed$solution$aliased[-1L]) &&
    is.null(fit$aliased_as_zero)
  if (uncertain || deficient) {
    training <- if (isTRUE(rows$training)) {
      rows
    } else {
      in_groups(fit, rows_for(fit))
    }
    maps <- joined_root(fit)
    squares <- function(map) within_rows(fit, training, rows, map, TRUE)
    inverses <- -absorbed$sums[1L, ] / fit$moments$weight_scale
    found$unit_variance <- squares(maps$root) +
      inverses[take_rows(own$of, rows$used) + 1L]
    if (deficient) found$defect <- squares(maps$defect)
  }
  lost <- union(which(is.nan(found$mean)), unestimable(found, Inf))
  found <- lapply(found, replace, lost, NA)
  if (!is.null(rows$complete)) found <- lapply(found, pad_rows, rows)
  if (warn && length(lost)) {
    warn_unestimable(rows, rows$complete[lost] %||% lost, "an effect or slope")
  }
  found
}

# For robust_meat(): the rows in use as a matrix `x` of their coordinates along
# the user's kept columns. Those come last, so are orthogonal to every effect.
absorbed_scores <- function(fit, frame) {
  rows <- in_groups(fit, training_rows(frame))
  root <- joined_root(fit)$root
  rank <- sum(!fit$solution$aliased)
  root <- map_outputs(root, ncol(root$hi) - rank + seq_len(rank))
  x <- within_rows(fit, rows, rows, root, FALSE)
  design <- list(
    variables = list(describe_variable(0), describe_variable(x)),
    pattern = matrix(0:1), intercept = FALSE, response = 1L,
    scaling = list(shift = numeric(rank + 1L), scale = rep(1, rank + 1L))
  )
  rows <- list(
    values = list(NULL, if (rank > 0L) x), slots = list(), height = nrow(x)
  )
  rows$used <- frame$positive
  list(
    x = x, design = design, rows = engine_rows(rows),
    root = column_map(design, NULL, diag(1, rank))["hi"]
  )
}

# For each way, a value for each level. Those of the first way hold the
# intercept.
absorbed_effects <- function(fit) {
  absorbed <- fit$absorbed
  main <- absorbed$main
  rows <- positive_frame(in_groups(fit, rows_for(fit)))
  effects <- rows$groups
  effects[[main]] <- engine(cpp_group_effects(
    absorbed$design, joined_rows(rows, main), rows$groups[[main]],
    absorbed$solution$precise$coef
  ))
  done <- 1L
  for (way in seq_along(effects)[-main]) {
    later <- seq_len(effects[[way]]$count - 1L)
    effects[[way]] <- c(0, absorbed$solution$coef[done + later])
    done <- done + length(later)
  }
  effects <- Map(
    function(values, groups, labels) {
      seen <- tabulate(take_rows(groups$of, rows$used) + 1L, groups$count) > 0L
      setNames(replace(values, !seen, NA), group_names(labels))
    },
    effects, rows$groups, fit$groups$labels
  )
  for (way in seq_along(effects)[-1L]) {
    first <- effects[[way]][[match(FALSE, is.na(effects[[way]]))]]
    effects[[way]] <- effects[[way]] - first
    effects[[1L]] <- effects[[1L]] + first
  }
  effects
}

absorbed_note <- function(fit) {
  counts <- vapply(fit$groups$labels, function(labels) {
    count_of(length(labels[[1L]]), "level")
  }, "")
  ways <- paste0("`", names(counts), "` (", counts, ")")
  paste0("Absorbed: ", enumerate(ways, ""), ".")
}
