# Argument checkers. Each names the argument as its caller spelt it.

check_flag <- function(x, name = deparse(substitute(x))) {
  if (!is.logical(x) || length(x) != 1L || is.na(x)) {
    abort("`", name, "` must be TRUE or FALSE.")
  }
}

check_numbers <- function(x, name = deparse(substitute(x))) {
  if (!is.numeric(x) || !length(x) || !all(is.finite(x))) {
    abort("`", name, "` must hold finite numbers, and at least one.")
  }
}

check_positive <- function(x, name = deparse(substitute(x)), single = TRUE) {
  sized <- if (single) length(x) == 1L else length(x) > 0L
  if (!is.numeric(x) || !sized || !all(is.finite(x) & x > 0)) {
    what <- if (single) "be one positive number" else "hold positive numbers"
    abort("`", name, "` must ", what, ".")
  }
}

check_count <- function(x, name = deparse(substitute(x)), least = 1L) {
  whole <- is.numeric(x) && length(x) == 1L && isTRUE(x == round(x))
  if (!whole || x < least || x > .Machine$integer.max) {
    abort("`", name, "` must be one whole number, at least ", least, ".")
  }
}

check_level <- function(x, name = deparse(substitute(x))) {
  if (!is.numeric(x) || length(x) != 1L || !isTRUE(x > 0 && x < 1)) {
    abort("`", name, "` must be one number between 0 and 1, such as 0.95.")
  }
}

# As match.arg(): the whole of `choices` means the first; prefixes match.
check_choice <- function(x, choices, name = deparse(substitute(x))) {
  if (identical(x, choices)) {
    return(choices[1L])
  }
  found <- if (is.character(x) && length(x) == 1L) pmatch(x, choices) else NA
  if (is.na(found)) {
    abort(
      "`", name, "` must be one of ", enumerate(choices, "\"", 10L), ".",
      did_you_mean(x, choices, "\"")
    )
  }
  choices[found]
}

# Which estimate of the noise variance is asked for. None may be, beside a
# `sigma` of the user's own.
check_variance <- function(variance, choices, sigma = NULL,
                           name = deparse(substitute(sigma))) {
  if (!is.null(sigma) && !identical(variance, choices)) {
    abort("`", name, "` sets the noise, so leave `variance` out.")
  }
  check_choice(variance, choices)
}

# `.accept` names the arguments that other packages pass to every method of a
# generic, and that ask nothing of this one. As for any argument, a prefix will
# do; "" stands for unnamed ones. `.offer` has more names to suggest.
check_dots <- function(..., .accept = NULL, .offer = NULL) {
  if (...length() == 0L) {
    return(invisible())
  }
  unknown <- setdiff(...names() %||% "", .accept)
  unknown <- unknown[is.na(pmatch(unknown, .accept, duplicates.ok = TRUE))]
  named <- setdiff(unknown, c("", NA))
  if (length(named)) {
    known <- c(arguments_above(sys.parent()), .accept, .offer)
    hint <- did_you_mean(named, known)
    abort("Unknown argument ", enumerate(named), ".", hint)
  }
  if (length(unknown)) abort("There are more unnamed arguments than are used.")
}

# By default, as R's own fits print.
as_digits <- function(digits) {
  digits <- digits %||% max(3L, getOption("digits") - 3L)
  if (!is.numeric(digits) || length(digits) != 1L || !digits %in% 1:22) {
    abort("`digits` must be one whole number from 1 to 22.")
  }
  digits
}

# The places of `parm` among `names` and then `others`.
match_parm <- function(parm, names, others = NULL, name = "parm") {
  at <- if (is.numeric(parm)) {
    with_context(seq_along(names)[parm], paste0("Cannot use `", name, "`"))
  } else {
    match(parm, c(names, others))
  }
  if (anyNA(at)) {
    known <- c(names, others)
    abort(
      "`", name, "` must be among ", enumerate(known), ", by name or number.",
      did_you_mean(parm, known)
    )
  }
  at
}

check_has_columns <- function(present, wanted, name = "newdata") {
  absent <- wanted[!wanted %in% present]
  if (!length(absent)) {
    return(invisible())
  }
  near <- nearest_name(wanted, present)
  abort(
    "`", name, "` has no column ", enumerate(unique(absent)), ".",
    if (length(near) && name_stem(near) == name_stem(absent[1L])) {
      paste0(" It has `", near, "`: rename it.")
    } else if (length(near)) {
      did_you_mean(wanted, present)
    } else if (length(present)) {
      paste0(" It has ", enumerate(present), ".")
    }
  )
}

# Whether `...` has any of the arguments `.names`, which only lm's own method
# takes. Anything else in it is refused.
asks_lm <- function(.fit, .names, ..., .accept = NULL) {
  if (...length() == 0L) {
    return(FALSE)
  }
  check_dots(..., .accept = c(.names, .accept))
  given <- .names[pmatch(...names(), .names, 0L)]
  if (length(given) && !inherits(.fit, "lm")) {
    abort(enumerate(given), " is only for a fit that is an `lm`: see ?as_lm.")
  }
  length(given) > 0L
}
