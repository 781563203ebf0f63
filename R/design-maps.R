# A *map* takes the engine's form of a row to numbers. It is a matrix with a
# column for each output, as `hi` plus, if rows need more than a double's
# precision, `lo`.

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
