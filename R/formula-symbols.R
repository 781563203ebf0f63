# What a call reads, and where its symbols are found. For the symbols that it
# reads as values, see free_symbols() in src/calls.cpp.

reads_any <- function(call, names) any(match(free_symbols(call), names, 0L))

function_name <- function(call) {
  if (is.name(call[[1L]])) as.character(call[[1L]]) else ""
}

look_up <- function(symbol, data, scope) {
  if (is.environment(data)) {
    return(get0(symbol, data))
  }
  column <- .subset2(data, symbol)
  if (!is.null(column)) {
    return(column)
  }
  tryCatch(get0(symbol, scope), error = function(e) NULL)
}

stats_namespace <- asNamespace("stats")

# The name of the function called, or "" if that is not R's own of that name.
standard_name <- function(call, scope) {
  name <- function_name(call)
  standard <- nzchar(name) && identical(
    get0(name, scope, mode = "function"), get0(name, stats_namespace)
  )
  if (standard) name else ""
}

# The `x` of a plain factor(x), or NULL.
factor_argument <- function(call) {
  coercions <- c("factor", "as.factor", "ordered", "as.ordered")
  if (is.call(call) && length(call) == 2L &&
        function_name(call) %in% coercions) {
    call[[2L]]
  }
}

# The symbols that `call` passes to a function that may look past the labels.
coded_symbols <- function(call) {
  if (!is.call(call)) {
    return(NULL)
  }
  by_label <- function_name(call) %in% c(
    "==", "!=", "%in%", "is.na", "as.character", "paste", "paste0", "factor",
    "as.factor", "ordered", "as.ordered"
  )
  unlist(lapply(as.list(call)[-1L], function(part) {
    if (is.name(part) && !by_label) as.character(part) else coded_symbols(part)
  }))
}

is_read_by_label <- function(calls, symbol) {
  !symbol %in% unlist(lapply(calls, coded_symbols))
}

makes_factor <- function(call) {
  is.call(call) && function_name(call) %in% c("factor", "ordered")
}

factored_symbols <- function(call) {
  if (!is.call(call)) {
    return(NULL)
  }
  if (makes_factor(call) && is.name(call$x)) {
    return(as.character(call$x))
  }
  unlist(lapply(Filter(is.call, as.list(call)[-1L]), factored_symbols))
}

# The calls within `call` that read `symbol`, each after those that it contains.
calls_on <- function(call, symbol) {
  if (is.call(call) && symbol %in% free_symbols(call)) {
    c(unlist(lapply(as.list(call)[-1L], calls_on, symbol)), call)
  }
}

calls_function <- function(call, f, name, scope) {
  head <- call[[1L]]
  if (is.name(head)) {
    return(head == name && identical(get0(name, scope, mode = "function"), f))
  }
  identical(head, call("::", quote(stats), as.name(name)))
}

# A scope in which reading any of `names` calls refuse(name).
refusing <- function(names, parent, refuse) {
  scope <- new.env(parent = parent)
  lapply(names, function(name) {
    makeActiveBinding(name, function(...) refuse(name), scope)
  })
  scope
}

# The names of the variables of the functions around `env`.
local_names <- function(env) {
  top <- topenv(env)
  names <- NULL
  while (!identical(env, top) && !identical(env, emptyenv())) {
    names <- c(names, names(env))
    env <- parent.env(env)
  }
  names
}
