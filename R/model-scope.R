# Where to evaluate a changed formula, as update(), step() and sandwich do.

# What a fit remembers of the functions in which its formula was written, in
# place of their frames; NULL at the top level:
#
#   addresses  to know each frame by while it lasts, from the innermost
#   names      of each frame's variables
#   values     of the data, and of the short vectors that the fit's call reads
#
# `known` are the model's own columns. For a chunk, `height` is NULL.
describe_maker <- function(request, known, height) {
  home <- environment(request$formula)
  scopes <- local_scopes(home)
  if (!length(scopes)) {
    return(NULL)
  }
  names <- lapply(scopes, names)
  local <- c(names, recursive = TRUE)
  read <- all.vars(call(
    "c", request$formula, request$subset, request$weights, request$offset
  ))
  values <- list()
  for (name in read[is.na(match(read, known))]) {
    if (!any(name == local)) next
    value <- look_up(name, NULL, home)
    small <- NROW(value) <= (height %||% 100L) && is.atomic(value)
    if (small) values[[name]] <- value
  }
  if (!is.null(height) && any(request$symbol_of_data == local)) {
    values[[request$symbol_of_data]] <- request$data
  }
  list(addresses = cpp_addresses(scopes), names = names, values = values)
}

# A fit with no rows must get its columns from data, never from namesakes.
refit_scope <- function(fit) {
  scope <- outer_scope(fit)
  if (has_rows(fit)) {
    return(scope)
  }
  refusing(names(fit$recipe$prototypes), scope, function(name) {
    abort(
      "A fit from moments keeps no rows to fit again. Make the moments of the ",
      "new formula, or give `data`."
    )
  })
}

# The maker's frames that are still there, behind what the fit kept of those
# that are not. Their other variables are refused, since a namesake would give
# another model.
outer_scope <- function(fit) {
  kept <- environment(fit$terms)
  maker <- fit$recipe$maker
  if (is.null(maker)) {
    return(parent.env(kept))
  }
  frame <- user_frame(parent.env(kept))
  live <- c(local_scopes(frame), sys.frames())
  places <- match(maker$addresses, cpp_addresses(live))
  if (!all(is.na(places))) frame <- live[[places[!is.na(places)][1L]]]
  gone <- cumsum(!is.na(places)) == 0L
  if (!any(gone)) {
    return(frame)
  }
  own <- c(as.list(kept, all.names = TRUE), outside_columns(fit), maker$values)
  lost <- setdiff(unlist(maker$names[gone]), c(names(own), "..."))
  lost <- Filter(function(name) !is.function(look_up(name, NULL, frame)), lost)
  list2env(own, parent = refusing(lost, frame, function(name) {
    abort(
      "`", name, "` was a variable of the function that made the fit, which ",
      "does not keep it. Fit again, or make it a column of `data`."
    )
  }))
}

# The model's columns that did not come from `data`, with all their rows.
outside_columns <- function(fit) {
  if (has_rows(fit) && length(fit$recipe$outside)) {
    fit$frame$used <- NULL
    columns <- as.list(training_symbols(fit))
    columns[intersect(fit$recipe$outside, names(columns))]
  }
}

# A scope in which reading any of `names` calls refuse(name).
refusing <- function(names, parent, refuse) {
  scope <- new.env(parent = parent)
  lapply(names, function(name) {
    makeActiveBinding(name, function(...) refuse(name), scope)
  })
  scope
}

# The innermost calling frame of the user's own code: that written at the top
# level, or in the package `top` in which the fit was made.
user_frame <- function(top) {
  n <- 1L
  repeat {
    frame <- parent.frame(n)
    home <- topenv(frame)
    if (identical(home, top) || identical(home, globalenv())) {
      return(frame)
    }
    n <- n + 1L
  }
}

# The fit's terms, in an environment where its call can be evaluated too.
terms_in_scope <- function(fit) {
  terms <- terms(fit)
  kept <- as.list(environment(terms), all.names = TRUE)
  environment(terms) <- list2env(kept, parent = refit_scope(fit))
  terms
}
