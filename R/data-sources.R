# A *reader* has `read(k)`, to be called for k = 1, 2, ..., which gives the next
# chunk or NULL at the end. Where they are known it has the `count` of chunks,
# and their `labels`.

is_items <- function(source) {
  is.character(source) || is.list(source) && !is.data.frame(source) &&
    (!is.object(source) || inherits(source, c("list", "by")))
}

# Chunks that can be read in any order: `read(items[[k]])`.
as_items <- function(source, read, name) {
  is_vector <- is_items(source) || is.atomic(source) && !is.null(source)
  if (!is_vector) {
    abort(
      "With `read` or `cluster`, `", name, "` must be file paths or a list, ",
      "not a ", class(source)[1L], "."
    )
  }
  if (!is.function(read) && (!is.null(read) || is.atomic(source))) {
    abort(
      "`read` must be a function that makes a data frame from an element of `",
      name, "`, such as `read = read.csv`."
    )
  }
  labels <- if (is.character(source)) source else names(source)
  list(
    items = source, read = read, count = length(source),
    labels = if (all(nzchar(labels))) labels
  )
}

item_reader <- function(source) {
  read <- function(k) {
    if (k <= source$count) read_item(source$items[[k]], source$read)
  }
  list(read = read, count = source$count, labels = source$labels)
}

# NULL in a list, or from `read`, is a chunk with no rows and not the end.
read_item <- function(item, read) {
  (if (is.null(read)) item else read(item)) %||% data.frame()
}

stream_reader <- function(source, chunk_size, name) {
  read <- if (is.function(source)) {
    function(k) source()
  } else if (isS4(source) && inherits(source, "DBIResult")) {
    function(k) {
      if (!DBI::dbHasCompleted(source)) fetch_unchanged(source, chunk_size)
    }
  } else if (inherits(source, c("nanoarrow_array_stream", "ArrowObject"))) {
    stream <- nanoarrow::as_nanoarrow_array_stream(source)
    function(k) {
      batch <- stream$get_next()
      if (!is.null(batch)) arrow_chunk(batch)
    }
  } else {
    abort(
      "`", name, "` must be a data frame or a list of them, a function, file ",
      "paths, a result from DBI::dbSendQuery(), an Arrow stream or a Spark ",
      "table, not a ", class(source)[1L], "."
    )
  }
  list(read = read)
}

# A driver only warns when it makes up a value, as SQLite's does of '' among
# numbers.
fetch_unchanged <- function(result, count) {
  withCallingHandlers(DBI::dbFetch(result, n = count), warning = function(w) {
    abort(
      "The database may have changed values as it gave them: ",
      conditionMessage(w), ". Clean or CAST that column in the query."
    )
  })
}

# nanoarrow reads a dictionary as text, which loses its order. It cannot read
# one that has the first of Arrow's flags, which says that it is ordered.
arrow_chunk <- function(batch) {
  schema <- nanoarrow::infer_nanoarrow_schema(batch)
  ordered <- vapply(schema$children, function(x) x$flags %% 2L == 1L, NA)
  for (i in which(ordered)) {
    schema$children[[i]]$flags <- schema$children[[i]]$flags - 1L
  }
  nanoarrow::nanoarrow_array_set_schema(batch, schema)
  chunk <- as.data.frame(batch)
  for (i in which(vapply(chunk, is.character, NA))) {
    dictionary <- batch$children[[i]]$dictionary
    if (is.null(dictionary)) next
    levels <- unique(as.vector(dictionary))
    chunk[[i]] <- factor(chunk[[i]], levels, ordered = ordered[[i]])
  }
  chunk
}
