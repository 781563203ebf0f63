# The groups of `by = ~ g + h`, and of `y ~ x | id + year`. A request with
# either has `groups`:
#
#   keys      the expressions whose values label the groups
#   ways      for each way of grouping, the places of the keys that it combines.
#             `by` has one way, and each absorbed factor is one
#   scope     where to evaluate the keys
#   bar       what stood after the `|`; NULL for `by`
with_groups <- function(request, by) {
  with_context(by, "Cannot evaluate `by`, which needs a `~`, as in `~ g`")
  formula <- request$formula
  if (absorbs(formula, request$data)) {
    if (!is.null(by)) abort_combined("`by`", "absorbed factors")
    request$formula[[3L]] <- formula[[3L]][[2L]]
    request$groups <- read_absorbed(formula[[3L]], environment(formula))
  } else if (!is.null(by)) {
    request$groups <- read_by(by)
  }
  request
}

abort_combined <- function(first, second) {
  abort(
    "likelm() cannot combine ", first, " with ", second, ". Leave one out, or ",
    "make the fits one at a time."
  )
}

absorbs <- function(formula, data) {
  right <- formula[[3L]]
  is_call_to(right, "|") && !is_logical_or(right, data, environment(formula))
}

is_call_to <- function(call, names) {
  is.call(call) && any(function_name(call) == names)
}

# To R, `a | b` is "or".
is_logical_or <- function(call, data, scope) {
  is_logical <- function(side) {
    !is_call_to(side, c("+", "-", "*", "/", "^", ":")) &&
      is.logical(try_quietly(eval(side, data, scope)))
  }
  is_logical(call[[3L]]) && is_logical(call[[2L]])
}

read_by <- function(by) {
  if (!inherits(by, "formula") || length(by) != 2L || !length(all.vars(by))) {
    abort("`by` must be a one-sided formula, such as `~ g` or `~ g + h`.")
  }
  keys <- operands(by[[2L]], c("+", ":", "*", "^", "/", "("))
  new_groups(list(keys), environment(by), "`by`")
}

read_absorbed <- function(bar, scope) {
  if (is_call_to(bar[[2L]], "|")) {
    abort(
      "`formula` has more than one `|`. Join absorbed factors with `+`, as in ",
      "`y ~ x | id + year`."
    )
  }
  ways <- lapply(operands(bar[[3L]], c("+", "(")), operands, c("^", ":", "("))
  groups <- new_groups(ways, scope, "The part of `formula` after `|`")
  c(groups, list(bar = bar[[3L]]))
}

# What a run of the `operators` joins.
operands <- function(call, operators) {
  if (!is_call_to(call, operators)) {
    return(list(call))
  }
  unlist(lapply(as.list(call)[-1L], operands, operators), recursive = FALSE)
}

# `ways` are lists of keys.
new_groups <- function(ways, scope, place) {
  keys <- unique(unlist(ways, recursive = FALSE))
  names(keys) <- variable_labels(keys)
  for (key in keys) check_key(key, place)
  ways <- lapply(ways, function(way) match(variable_labels(way), names(keys)))
  ways <- unique(lapply(ways, unique))
  names(ways) <- vapply(ways, function(way) {
    paste(names(keys)[way], collapse = "^")
  }, "")
  list(keys = keys, ways = ways, scope = scope)
}

check_key <- function(key, place) {
  varying <- is_call_to(key, c("[", "[[")) && length(key) == 3L &&
    is.language(key[[3L]])
  odd <- !is.language(key) || identical(key, quote(.)) ||
    is_call_to(key, c("-", "*", "/", "|", "~", "offset"))
  if (varying || odd) {
    abort(
      place, " has `", deparse1(key), "`, but must name the columns that make ",
      "the groups, joined by `+`.",
      if (varying) " For a slope in each group, use `by`."
    )
  }
}
