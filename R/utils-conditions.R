# A message gives the place, the fault and the way out. `...` is pasted into
# the message; `fields` travel with the condition for handlers to read.
abort <- function(..., class = NULL, fields = list()) {
  stop(new_condition(paste0(...), c(class, "likelm_error", "error"), fields))
}

warn <- function(..., class = NULL) {
  warning(new_condition(paste0(...), c(class, "likelm_warning", "warning")))
}

new_condition <- function(message, class, fields = list()) {
  structure(
    c(list(message = message, call = NULL), fields),
    class = c(class, "condition")
  )
}

# Turns an error that other code raises in `expr` into one of ours, after
# `context`, which is evaluated only then.
with_context <- function(expr, context) {
  withCallingHandlers(expr, error = function(e) {
    if (!inherits(e, "likelm_error")) abort(context, ": ", conditionMessage(e))
  })
}

# `a`, `b` and 3 more
enumerate <- function(x, quote = "`", most = 5L) {
  shown <- paste0(quote, utils::head(x, most), quote)
  if (length(x) > most) shown <- c(shown, paste(length(x) - most, "more"))
  last <- length(shown)
  if (last == 1L) {
    return(shown)
  }
  paste(paste(shown[-last], collapse = ", "), "and", shown[last])
}

# 1 row, 2 rows
count_of <- function(n, noun) paste0(with_commas(n), " ", noun, if (n != 1) "s")

with_commas <- function(n) {
  format(n, big.mark = ",", decimal.mark = ".", scientific = FALSE)
}

`%||%` <- function(x, y) if (is.null(x)) y else x

# For trying out the user's code: NULL if it fails, and no trace either way.
try_quietly <- function(expr) {
  home <- globalenv()
  seed <- home$.Random.seed
  on.exit(if (!is.null(seed)) home$.Random.seed <- seed)
  tryCatch(
    withCallingHandlers(expr, warning = hush, message = hush),
    error = function(e) NULL
  )
}

hush <- function(condition) {
  tryInvokeRestart("muffleWarning")
  tryInvokeRestart("muffleMessage")
}

without_exact_warning <- function(expr) {
  suppressWarnings(expr, classes = "likelm_exact_fit")
}
