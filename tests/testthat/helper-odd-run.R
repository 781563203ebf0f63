# Runs probes (helper-odd-calls.R) on a case (helper-odd-data.R). A call is
# evaluated in two *worlds*: ours, where `fit` is likelm's on the odd columns,
# and the oracle's, where it is lm's on the plain ones.

odd_worlds <- function(case) {
  # Outside the namespace, as a user's code is.
  shared <- list2env(case[c("names", "shape", "units")], parent = globalenv())
  shared$`%||%` <- `%||%`
  shared$ridge_by_qr <- ridge_by_qr
  ours <- list2env(list(data = case$data), parent = shared)
  theirs <- list2env(list(data = case$plain), parent = shared)
  for (world in c(ours, theirs)) {
    world$refit <- refitter(case$call, world)
  }
  theirs$fit <- shared$peer <- attempt(theirs$refit("lm"))$value
  provide(odd_facts, shared, "unknown_fact")
  provide(odd_objects, ours)
  shared$plain <- case$plain
  shared$dress <- function(rows) case$dress(setNames(rows, names(case$names)))
  delayedAssign("new", case$plain[shared$picked, ], assign.env = theirs)
  list(ours = ours, theirs = theirs)
}

# The case's call, by any fitter and with any other arguments.
refitter <- function(call, world) {
  force(world)
  function(fitter, ...) {
    call[[1L]] <- as.name(fitter)
    more <- as.list(substitute(list(...)))[-1L]
    names(call)[2:3] <- c("formula", "data")
    eval(as.call(utils::modifyList(as.list(call), more)), world)
  }
}

# Each is evaluated when first used; one that fails, fails on every use.
provide <- function(expressions, world, class = NULL) {
  lapply(names(expressions), function(name) {
    made <- NULL
    makeActiveBinding(name, function() {
      made <<- made %||% attempt(eval(expressions[[name]], world))
      error <- made$error
      if (!is.null(error)) stop(`class<-`(error, c(class, class(error))))
      made$value
    }, world)
  })
}

# The `value` or the `error`, and the messages of `warnings` that are not ours.
attempt <- function(expr) {
  outcome <- list()
  note <- function(w) {
    if (!inherits(w, "likelm_warning")) {
      outcome$warnings <<- c(outcome$warnings, conditionMessage(w))
    }
    invokeRestart("muffleWarning")
  }
  tryCatch(
    outcome$value <- withCallingHandlers(
      suppressMessages(expr),
      warning = note
    ),
    error = function(e) outcome$error <<- e
  )
  outcome
}

# A line for each of the case's `faults`, and the exports that `answered`.
run_odd_case <- function(seed, probes) {
  case <- odd_case(seed)
  withr::local_seed(seed)
  withr::local_pdf(NULL)
  withr::local_output_sink(nullfile())
  withr::local_options(try.outFile = stdout())
  worlds <- odd_worlds(case)
  other <- c("known", "chunked", "matrix_fit")[seed %% 3L + 1L]
  probes <- if (is.null(case$spoiler)) {
    c(probes, probes_on(other, probes))
  } else {
    Filter(fits_model, probes)
  }
  sound <- is.null(case$spoiler) && case$in_range &&
    isTRUE(attempt(get("sound", worlds$ours))$value)
  results <- lapply(probes, function(probe) {
    outcome <- attempt(eval(probe$call, worlds$ours))
    fault <- if (!is.null(case$spoiler) && is.null(outcome$error)) {
      paste("accepts a response that is", case$spoiler)
    } else {
      find_fault(probe, outcome, worlds, sound)
    }
    list(
      fault = sprintf("seed %d, %s: %s", seed, deparse1(probe$call), fault),
      answered = if (is.null(outcome$error)) driven_by(probe, worlds$ours)
    )
  })
  gather <- function(field) unlist(lapply(results, `[[`, field))
  list(faults = gather("fault"), answered = gather("answered"), sound = sound)
}

# What is wrong with the `outcome` of a probe's call, or NULL.
find_fault <- function(probe, outcome, worlds, sound) {
  error <- outcome$error
  if (!sound && inherits(error, "unknown_fact")) {
    return(NULL)
  }
  if (inherits(error, "likelm_error")) {
    return(wrong_refusal(probe, outcome, worlds, sound))
  }
  complaints <- c(error$message, outcome$warnings)
  if (length(complaints) && !complains_of_lm(probe, outcome, worlds, sound)) {
    return(paste("unclassed:", complaints[1L]))
  }
  if (sound && is.null(error)) wrong_answer(probe, outcome$value, worlds)
}

wrong_refusal <- function(probe, outcome, worlds, sound) {
  message <- conditionMessage(outcome$error)
  needless <- sound && !eval(probe$refusable, worlds$ours) &&
    !complains_of_lm(probe, outcome, worlds, sound)
  if (needless || grepl("damaged", message)) paste("refuses:", message)
}

wrong_answer <- function(probe, value, worlds) {
  expected <- attempt(eval(probe$oracle, worlds$theirs))
  if (!is.null(expected$error) && !is_foreign(probe)) {
    return(paste("its oracle fails:", conditionMessage(expected$error)))
  }
  if (!is.null(expected$value)) {
    found <- eval(probe$view, list(value = value), worlds$ours)
    difference(found, expected$value)
  }
}

is_foreign <- function(probe) is.call(probe$call[[1L]])

# Another package's own errors and warnings are no fault where lm gets them too,
# or where the fit is degenerate.
complains_of_lm <- function(probe, outcome, worlds, sound) {
  if (!is_foreign(probe) || !sound) {
    return(is_foreign(probe))
  }
  theirs <- attempt(eval(probe$on_lm %||% probe$call, worlds$theirs))
  !is.null(theirs$error) || is.null(outcome$error) && length(theirs$warnings)
}

# NULL if they agree. Each column of numbers is judged on its own scale.
difference <- function(found, expected) {
  if (is.matrix(expected) && is.matrix(found)) {
    found <- asplit(found, 2L)
    expected <- asplit(expected, 2L)
  }
  if (length(found) != length(expected)) {
    return(sprintf("has length %d, not %d", length(found), length(expected)))
  }
  if (is.list(expected)) {
    return(unlist(Map(difference, found, expected))[1L])
  }
  found <- as.vector(unclass(found))
  expected <- as.vector(unclass(expected))
  close <- found == expected
  if (is.numeric(expected)) {
    scale <- max(abs(expected[is.finite(expected)]), 0)
    close <- close | abs(found - expected) <= 1e-6 * scale
  }
  at <- match(FALSE, close %in% TRUE | is.na(found) & is.na(expected))
  if (!is.na(at)) sprintf("gives %s at %d, not %s", found[at], at, expected[at])
}
