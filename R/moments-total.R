# Adds up the moments of a source's chunks.

summarize_chunks <- function(request, reader) {
  add_up(request, reader, function(k, known) {
    chunk <- reader$read(k)
    if (!is.null(chunk)) chunk_moments(request, chunk, known)
  })
}

# Merges `moments_of(k, total)` for k = 1, 2, ... until it is NULL. `source` may
# have the `count` of chunks and their `labels`.
add_up <- function(request, source, moments_of) {
  total <- no_moments(request)
  k <- 1L
  count <- source$count
  progress <- new_progress(count)
  on.exit(progress$clear())
  so_far <- function() list(chunk = k, moments = total)
  withCallingHandlers(
    while (!is.null(part <- moments_of(k, total))) {
      merged <- add_moments(total, part)
      suspendInterrupts({
        total <- merged
        k <- k + 1L
      })
      progress$show(k - 1L, total$used + total$dropped)
    },
    error = function(e) {
      label <- if (!is.null(source$labels)) paste0(" (", source$labels[k], ")")
      abort(
        "Chunk ", k, label, ": ", conditionMessage(e),
        class = "likelm_chunk_error", fields = so_far()
      )
    },
    interrupt = function(e) {
      signalCondition(new_condition("Interrupted.", "interrupt", so_far()))
    }
  )
  total
}

# One line at the console, rewritten a few times a second.
new_progress <- function(count) {
  due <- if (shows_progress()) 0 else Inf
  width <- 0L
  write <- function(line) {
    message("\r", formatC(line, width = -width), "\r", appendLF = FALSE)
    width <<- nchar(line)
  }
  list(
    show = function(chunks, rows) {
      now <- proc.time()[["elapsed"]]
      if (now < due) {
        return()
      }
      due <<- now + 0.25
      of <- if (!is.null(count)) paste(" of", count)
      write(paste0("likelm: chunk ", chunks, of, ", ", count_of(rows, "row")))
    },
    clear = function() if (width > 0L) write("")
  )
}
