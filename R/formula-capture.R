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
