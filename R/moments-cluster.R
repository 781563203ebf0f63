# Chunks that other processes summarise. They are sent a *task*, and send back
# only moments.

# The task is a function of an item and of what is `known` from earlier chunks.
# It returns the moments or the error, with any warnings, as data.
new_task <- function(request, read = NULL) {
  request <- portable_request(request)
  if (!is.null(read)) read <- self_contained(read)
  function(item, known = NULL) {
    warnings <- character()
    value <- withCallingHandlers(
      tryCatch(
        chunk_moments(request, read_item(item, read), known),
        error = conditionMessage
      ),
      warning = function(w) {
        warnings <<- union(warnings, conditionMessage(w))
        invokeRestart("muffleWarning")
      }
    )
    list(value = value, warnings = warnings)
  }
}

task_moments <- function(result) {
  for (message in result$warnings) warn(message)
  if (is.character(result$value)) abort(result$value)
  if (!identical(result$value$format, saved_format)) {
    abort("A worker has another version of likelm. Install this one there.")
  }
  result$value
}

# The cluster works on a batch of items at a time, and they are merged in order,
# so an error leaves the moments of exactly the chunks before it.
summarize_on_cluster <- function(request, source, cluster) {
  check_cluster(cluster)
  task <- new_task(request, source$read)
  dotted <- has_dot(request$formula)
  pending <- list()
  add_up(request, source, function(k, total) {
    if (k > source$count) {
      return(NULL)
    }
    if (!length(pending)) {
      # The first rows say what `.` stands for.
      size <- if (dotted && is.null(total$dot)) 1L else 8L * length(cluster)
      batch <- source$items[k:min(k + size - 1L, source$count)]
      known <- list(dot = total$dot, columns = total$columns["types"])
      pending <<- run_on_cluster(cluster, as.list(batch), task, known)
    }
    result <- pending[[1L]]
    pending <<- pending[-1L]
    task_moments(result)
  })
}

check_cluster <- function(cluster) {
  if (!inherits(cluster, "cluster") || !length(cluster)) {
    abort("`cluster` must be a cluster, as from parallel::makeCluster().")
  }
  # After an interrupt, a worker's first answer is to an earlier question.
  token <- tempfile()
  probe <- bquote(list(.(token), requireNamespace("likelm", quietly = TRUE)))
  answers <- with_context(
    parallel::clusterCall(cluster, eval, probe, baseenv()), broken_cluster
  )
  for (answer in answers) {
    if (identical(answer, list(token, FALSE))) {
      abort("A worker of `cluster` cannot load likelm. Install it there.")
    }
    if (!identical(answer, list(token, TRUE))) abort(broken_cluster, ".")
  }
}

run_on_cluster <- function(cluster, items, task, known) {
  results <- with_context(
    parallel::clusterApplyLB(cluster, items, task, known), broken_cluster
  )
  is_result <- function(x) identical(names(x), c("value", "warnings"))
  if (!all(vapply(results, is_result, NA))) abort(broken_cluster, ".")
  results
}

broken_cluster <- paste(
  "A worker of `cluster` has died or was interrupted, so make a new cluster"
)
