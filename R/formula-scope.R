# Where the names in `subset`, `weights` and `offset` are looked up, when they
# are not columns of the data:
#
#   1. An argument that came through `...` means what it meant where it was
#      written.
#   2. Any other is looked up where the formula was written, as by lm(), and
#      then where the fitting function was called.
#   3. A name with one value at the formula, and another among the calling
#      function's own variables, is refused.

# The `call` to evaluate, and its `scope`. `matched` is the argument as
# match.call() shows it.
locate_argument <- function(call, matched, request, caller) {
  if (dot_number(matched)) {
    return(follow_dots(matched, caller))
  }
  home <- environment(request$formula)
  if (identical(home, caller)) {
    return(list(call = call, scope = home))
  }
  symbols <- setdiff(all.names(call), c(names(request$data), "..."))
  at_home <- lapply(setNames(nm = symbols), look_up, NULL, home)
  at_caller <- lapply(setNames(nm = symbols), look_up, NULL, caller)
  # A function such as stats::weights() is no rival to a value.
  rank <- function(values) {
    vapply(values, function(x) 2L * !is.null(x), 0L) -
      vapply(values, is.function, NA)
  }
  lead <- rank(at_caller) - rank(at_home)
  # A variable of the formula's function never gives way to a namesake, even if
  # it is NULL or was not saved.
  lead[lead > 0L & symbols %in% local_names(home)] <- 0L
  rivals <- Filter(
    function(name) !identical(at_home[[name]], at_caller[[name]]),
    intersect(symbols[lead == 0L], local_names(caller))
  )
  scope <- refusing(rivals, home, abort_rivals)
  list(call = call, scope = list2env(at_caller[lead > 0L], scope))
}

abort_rivals <- function(name) {
  abort(
    "`", name, "` has one value where the formula was written, and another in ",
    "the function that fits it. Rename one, or make it a column of `data`."
  )
}

# 2 for `..2`, and 0 for anything that is no such name.
dot_number <- function(call) {
  name <- if (is.name(call)) as.character(call) else ""
  is_dot <- startsWith(name, "..") && grepl("^\\.\\.[0-9]+$", name)
  if (is_dot) as.integer(substring(name, 3L)) else 0L
}

# Follows `..n` back through the functions that passed it on. Once one of them
# has ended, only the argument's value can be had.
follow_dots <- function(call, scope) {
  while (dot_number(call) && exists("...", scope)) {
    owner <- scope
    while (!exists("...", owner, inherits = FALSE)) owner <- parent.env(owner)
    frame <- Position(function(env) identical(env, owner), sys.frames())
    # eval() lends a frame to an environment whose function has ended, and a
    # frame whose caller has ended counts as its own parent.
    running <- !is.na(frame) && !is.primitive(sys.function(frame))
    if (!running || sys.parents()[frame] >= frame) break
    outer <- sys.frame(sys.parents()[frame])
    dots <- match.call(sys.function(frame), sys.call(frame), FALSE, outer)$...
    if (dot_number(call) > length(dots)) break
    call <- dots[[dot_number(call)]]
    scope <- outer
  }
  list(call = call, scope = scope)
}

# The arguments that came through `...`, with the value of every name but the
# data's columns written in. A fit's call holds these in place of `..1`, which
# would mean something else, or nothing, wherever update() repeats it.
dotted_arguments <- function(request, call) {
  dotted <- list()
  for (name in names(request$scopes)) {
    if (!dot_number(call[[name]])) next
    scope <- request$scopes[[name]]
    code <- with_constants(request[[name]], names(request$data), scope)
    symbols <- setdiff(free_symbols(code), names(request$data))
    values <- lapply(symbols, function(x) try_quietly(eval(as.name(x), scope)))
    names(values) <- symbols
    dotted[name] <- list(do.call(substitute, list(code, values)))
  }
  dotted
}
