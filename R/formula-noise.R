# Takes a `noise` formula apart. NULL for constant noise, and otherwise:
#
#   formula  the terms in which log(sigma) is linear, with a response of 0
#   calls    those of `proportional`, `time` and `by` that are given
#   order    of the autoregression; 0 if there is none
#   labels   the terms `proportional` and `ar`, as they were written
read_noise <- function(noise) {
  if (is.null(noise)) {
    return(NULL)
  }
  terms <- read_noise_terms(noise)
  special <- special_terms(terms)
  labels <- vapply(special, deparse1, "")
  linear <- setdiff(attr(terms, "term.labels"), labels)
  intercept <- attr(terms, "intercept") == 1L
  if (!intercept && (!length(linear) || !is.null(special$proportional))) {
    abort("`noise` needs its intercept here, to set the size of the noise.")
  }
  if (!length(linear) && !length(special)) {
    return(NULL)
  }
  home <- environment(noise)
  arguments <- special_arguments(special)
  list(
    formula = reformulate(c("1"[intercept], linear), 0, intercept, home),
    calls = arguments[names(arguments) != "order"], labels = labels,
    order = if (is.null(special$ar)) 0L else as_ar_order(arguments$order, home)
  )
}

read_noise_terms <- function(noise) {
  if (!inherits(noise, "formula") || length(noise) != 2L) {
    abort("`noise` must be a one-sided formula, such as `~ log(x)` or `~ g`.")
  }
  terms <- with_context(
    terms.formula(noise, specials = c("proportional", "ar")),
    "Cannot read `noise`"
  )
  if (!is.null(attr(terms, "offset"))) {
    abort(
      "`noise` cannot have an offset. Give a known part of it as `weights`."
    )
  }
  terms
}

special_terms <- function(terms) {
  variables <- as.list(attr(terms, "variables"))[-1L]
  places <- Filter(length, as.list(attr(terms, "specials")))
  uses <- attr(terms, "factors") > 0L
  Map(function(at, name) {
    if (length(at) > 1L || !identical(attr(terms, "order")[uses[at, ]], 1L)) {
      abort("`noise` takes one ", name, "(), as a term by itself.")
    }
    variables[[at]]
  }, places, names(places))
}

special_arguments <- function(special) {
  forms <- list(
    proportional = function(x) NULL, ar = function(time, order, by) NULL
  )
  found <- list()
  for (name in names(special)) {
    context <- paste0("Cannot read `", deparse1(special[[name]]), "`")
    call <- with_context(match.call(forms[[name]], special[[name]]), context)
    if (is.null(call$x %||% call$time)) {
      abort(context, ": give it a variable, as in `", name, "(x)`.")
    }
    if (is.call(call$time) && function_name(call$time) == "|") {
      abort(context, ": name the series as in `ar(time, by = g)`.")
    }
    found <- c(found, as.list(call)[-1L])
  }
  names(found)[names(found) == "x"] <- "proportional"
  Filter(Negate(is.null), found)
}

as_ar_order <- function(order, home) {
  order <- with_context(eval(order %||% 1L, home), "Cannot evaluate `order`")
  check_count(order, "order` of `ar()")
  if (order > 100) abort("The `order` of `ar()` must be at most 100.")
  as.integer(order)
}
