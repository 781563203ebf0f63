# A *map* takes the engine's form of a row to numbers. It is a matrix with a
# column for each output, as `hi` plus, if rows need more than a double's
# precision, `lo`.

# `root` maps a row to its coordinates along independent directions of unit
# variance, and `defect` to how far it breaks each aliasing relation.
directions <- function(fit) {
  fit$solution$directions %||% if (is_shrunk(fit)) {
    shrunk_directions(fit)
  } else {
    engine(cpp_directions(fit$solution$factor))
  }
}

# The map to the mean, at the fit's coefficients or at each row of `coef`. They
# enter as steps from the solution, which holds more digits than they do.
mean_map <- function(fit, coef = NULL) {
  solution <- fit$solution
  if (is.null(coef) && at_solution(fit)) {
    return(solution$mean_map)
  }
  steps <- coef_steps(fit, coef)
  columns <- diag(1, nrow(steps))
  kept <- column_map(fit$design, which(!solution$aliased), columns)
  shift_map(solution$mean_map, kept, steps)
}

# The map to the model matrix's `columns`, all for NULL, times `coef`.
column_map <- function(design, columns, coef) {
  engine(cpp_column_map(design, columns, coef))
}

# The map to `base` plus `directions` times each column of `steps`.
shift_map <- function(base, directions, steps) {
  map_product(bind_maps(list(base, directions)), rbind(1, steps))
}

# The map to these combinations of a map's outputs.
map_product <- function(map, combinations) {
  engine(cpp_product(map, combinations))[names(map)]
}

map_outputs <- function(map, which) {
  lapply(map, function(plane) plane[, which, drop = FALSE])
}

bind_maps <- function(maps) {
  planes <- if (any(lengths(maps) > 1L)) c("hi", "lo") else "hi"
  lapply(setNames(nm = planes), function(name) {
    do.call(cbind, lapply(maps, function(map) map[[name]] %||% (0 * map$hi)))
  })
}
