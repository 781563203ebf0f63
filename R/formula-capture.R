# A fit saves copies of the constants and functions that its formula uses, never
# the environments that held them.

new_scope <- function(home) new.env(TRUE, topenv(home))

# Copies what `code` needs from `scope` into `kept`, except for `skip`.
capture <- function(code, scope, kept, skip = NULL,
                    copy_of = scope_copier(scope, kept)) {
  values <- free_symbols(code)
  symbols <- c(values, all.names(code))
  is_new <- match(symbols, c(skip, names(kept)), 0L) == 0L &
    match(symbols, symbols) == seq_along(symbols)
  for (name in symbols[is_new]) {
    value <- if (any(name == values)) {
      look_up(name, NULL, scope)
    } else {
      get0(name, scope, mode = "function")
    }
    if (is.null(value) || is_installed(name, value, scope)) next
    kept[[name]] <- value
    if (is.function(value)) kept[[name]] <- self_contained(value, copy_of)
  }
  kept
}

# A function that gives each environment one copy, so that functions which call
# one another are copied once.
scope_copier <- function(scope = NULL, kept = NULL) {
  originals <- c(scope, list())
  copies <- c(kept, list())
  function(env) {
    at <- Position(function(original) identical(original, env), originals)
    if (!is.na(at)) {
      return(copies[[at]])
    }
    originals <<- c(env, originals)
    copies <<- c(new_scope(env), copies)
    copies[[1L]]
  }
}

# Whether R, or the package that `scope` is in, will always supply this value.
is_installed <- function(name, value, scope) {
  identical(value, baseenv()[[name]]) ||
    identical(value, stats_namespace[[name]]) ||
    isNamespace(top <- topenv(scope)) && identical(value, top[[name]])
}

# A user's function with copies of what it uses. The `...` of an enclosing
# function cannot be copied, so one that reads those keeps its environment. An
# S4 generic has its methods there, and stays as it is.
self_contained <- function(f, copy_of = scope_copier()) {
  env <- environment(f)
  if (is.null(env) || isNamespace(env) || isS4(f)) {
    return(f)
  }
  parts <- c(formals(f), list(body(f)))
  code <- without_source(as.call(c(quote(`{`), parts)))
  own <- c(names(parts), assigned_symbols(code))
  if (any(own == "...") || !any(free_symbols(code) == "...")) {
    env <- capture(code, env, copy_of(env), c(own, "..."), copy_of)
  }
  copy <- as.function.default(as.vector(code, "list")[-1L], env)
  attributes(copy) <- attributes(f)
  attr(copy, "srcref") <- NULL
  copy
}

# Symbols that a body sets before it could read them.
assigned_symbols <- function(code) {
  read <- assigned <- NULL
  last <- code[[length(code)]]
  steps <- if (is.call(last) && function_name(last) == "{") as.list(last)[-1L]
  for (step in steps) {
    sets <- is.call(step) && function_name(step) %in% c("<-", "=") &&
      is.name(step[[2L]])
    read <- c(read, all.names(if (sets) step[[3L]] else step))
    if (sets) assigned <- c(assigned, setdiff(as.character(step[[2L]]), read))
  }
  assigned
}

# `call` with a name such as `<list>` in place of each value that do.call() or
# bquote() wrote into it, since those may be whole columns or closures.
without_values <- function(call) {
  if (!is.call(call)) {
    is_code <- is.name(call) || is.null(call) || is.pairlist(call)
    small <- is_code || is.atomic(call) && length(call) == 1L ||
      is.function(call) && isNamespace(environment(call) %||% .BaseNamespaceEnv)
    return(if (small) call else as.name(paste0("<", class(call)[1L], ">")))
  }
  # The fourth part of a function is a reference to its whole source file.
  if (function_name(call) == "function") call[4L] <- list(NULL)
  as.call(lapply(as.list(call), without_values))
}
