# Each partition of a Spark table runs a task (moments-cluster.R), and comes
# back as one row: its count of rows, and its serialised result in hexadecimal.
summarize_on_spark <- function(request, table) {
  on_executor <- function(rows, context) {
    result <- serialize(unserialize(context$task)(rows), NULL)
    data.frame(rows = nrow(rows) + 0, result = paste(result, collapse = ""))
  }
  environment(on_executor) <- baseenv()
  found <- with_context(
    sparklyr::sdf_collect(sparklyr::spark_apply(
      select_columns(table, request), on_executor,
      columns = list(rows = "double", result = "character"), memory = FALSE,
      context = list(task = serialize(new_task(request), NULL))
    )),
    "Spark failed. Check that its executors have R and likelm, and see its log"
  )
  check_all_rows(sum(found$rows), sparklyr::sdf_nrow(table))
  add_up(request, list(count = nrow(found)), function(k, total) {
    if (k <= nrow(found)) task_moments(unserialize(from_hex(found$result[k])))
  })
}

# Passing a column to R is most of the work, so only the model's are passed.
select_columns <- function(table, request) {
  calls <- request[c("formula", "subset", "weights", "offset")]
  wanted <- intersect(colnames(table), unlist(lapply(calls, all.vars)))
  if (has_dot(request$formula) || !length(wanted)) {
    return(table)
  }
  do.call(sparklyr::select, c(list(table), lapply(wanted, as.name)))
}

check_all_rows <- function(summarized, all) {
  if (summarized != all) {
    abort(
      "Spark's executors summarised ", count_of(summarized, "row"), ", but ",
      "the table has ", count_of(all, "row"), ". See its log for a failure."
    )
  }
}

from_hex <- function(text) {
  digits <- match(charToRaw(text), charToRaw("0123456789abcdef")) - 1L
  as.raw(16L * digits[c(TRUE, FALSE)] + digits[c(FALSE, TRUE)])
}
