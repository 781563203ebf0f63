# Each partition of a Spark table runs a task (moments-cluster.R), and sends
# back its count of rows and its result.
summarize_on_spark <- function(request, table) {
  on_executor <- function(rows, context) {
    list(list(rows = nrow(rows), result = unserialize(context$task)(rows)))
  }
  environment(on_executor) <- baseenv()
  parts <- with_context(
    sparklyr::spark_apply(
      select_columns(table, request), on_executor,
      memory = FALSE, fetch_result_as_sdf = FALSE,
      context = list(task = serialize(new_task(request), NULL))
    ),
    "Spark failed. Check that its executors have R and likelm, and see its log"
  )
  check_all_rows(sum(vapply(parts, `[[`, 0, "rows")), sparklyr::sdf_nrow(table))
  add_up(request, list(count = length(parts)), function(k, total) {
    if (k <= length(parts)) task_moments(parts[[k]]$result)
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
