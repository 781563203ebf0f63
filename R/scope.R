# Where a formula's symbols come from. A fit keeps copies of the constants and
# functions that it uses, never the environment that held them.

# The symbols that a call reads as values.
free_symbols <- function(call) {
  if (is.name(call)) {
    return(if (nzchar(call)) as.character(call))
  }
  if (!is.call(call)) {
    return(NULL)
  }
  parts <- as.list(call)[-1L]
  name <- function_name(call)
  if (name %in% c("::", ":::")) {
    return(NULL)
  }
  if (name == "function") {
    code <- as.call(c(quote(list), parts[[1L]], parts[2L]))
    return(setdiff(free_symbols(code), names(parts[[1L]])))
  }
  if (name %in% c("$", "@")) parts <- parts[1L]
  # What gives the function, as in `curves$first(x)`, is read too.
  if (!nzchar(name)) parts <- c(list(call[[1L]]), parts)
  unique(unlist(lapply(parts, free_symbols)))
}

function_name <- function(call) {
  if (is.name(call[[1L]])) as.character(call[[1L]]) else ""
}

look_up <- function(symbol, data, scope) {
  if (is.environment(data)) {
    return(get0(symbol, data))
  }
  .subset2(data, symbol) %||%
    tryCatch(get0(symbol, scope), error = function(e) NULL)
}

# `env` and those that enclose it, short of the top level.
local_scopes <- function(env) {
  top <- topenv(env)
  scopes <- list()
  while (!identical(env, top) && !identical(env, emptyenv())) {
    scopes <- c(scopes, env)
    env <- parent.env(env)
  }
  scopes
}

is_local <- function(symbols, env) {
  symbols %in% unlist(lapply(local_scopes(env), names))
}

# `weights`, `subset` and `offset` are looked up where the formula was written,
# as by lm(), unless only the calling function can mean them.
argument_scope <- function(call, data, home, caller) {
  if (identical(home, caller)) {
    return(home)
  }
  symbols <- setdiff(free_symbols(call), names(data))
  in_caller <- is_local(symbols, caller)
  at_home <- vapply(symbols, exists, NA, home)
  if (any(in_caller) || !all(at_home)) caller else home
}

# Copies what `code` needs from `scope` into `kept`, except for `skip`.
capture <- function(code, scope, kept, skip = NULL) {
  values <- free_symbols(code)
  for (name in setdiff(c(values, all.names(code)), c(skip, names(kept)))) {
    value <- if (name %in% values) {
      look_up(name, NULL, scope)
    } else {
      get0(name, scope, mode = "function")
    }
    if (is.null(value) || is_installed(name, value, scope)) next
    kept[[name]] <- value
    if (is.function(value)) kept[[name]] <- self_contained(value, kept, scope)
  }
  kept
}

# Whether R, or the package that `scope` is in, will always supply this value.
is_installed <- function(name, value, scope) {
  for (home in c(baseenv(), asNamespace("stats"), topenv(scope))) {
    fixed <- isNamespace(home) || identical(home, baseenv())
    if (fixed && identical(value, get0(name, home, inherits = FALSE))) {
      return(TRUE)
    }
  }
  FALSE
}

# A user's function with copies of what it uses. Functions of one scope share
# their copies, which is also what ends a recursion.
self_contained <- function(f, kept, scope) {
  env <- environment(f)
  if (is.null(env) || isNamespace(env)) {
    return(f)
  }
  if (!identical(env, scope)) kept <- new_scope(env)
  f <- utils::removeSource(f)
  code <- as.call(c(quote(`{`), formals(f), body(f)))
  skip <- setdiff(c(names(formals(f)), assigned_symbols(code)), "...")
  environment(f) <- capture(code, env, kept, c(skip, "..."))
  f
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

new_scope <- function(home) new.env(parent = topenv(home))
