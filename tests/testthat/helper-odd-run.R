# Runs probes (helper-odd-probes.R) on a case (helper-odd-data.R). A call is
# evaluated in two *worlds*: ours, where `fit` is likelm's on the odd columns,
# and the oracle's, where it is lm's on the plain ones.

# `oracle` gives the right value of `view`, an expression in the call's `value`.
# Unless the call is `refusable` it must answer wherever lm has a sound fit.
probe <- function(call, oracle = NULL, view = value, refusable = FALSE,
                  drives = NULL) {
  list(
    call = substitute(call), oracle = substitute(oracle),
    view = substitute(view), refusable = substitute(refusable), drives = drives
  )
}

# A probe whose oracle is the same call on lm, wherever that is `right`.
probe_as_lm <- function(call, view = value, right = TRUE, refusable = FALSE,
                        drives = NULL) {
  call <- substitute(call)
  view <- substitute(view)
  oracle <- bquote(if (.(substitute(right))) with(list(value = .(call)), .(view)))
  do.call(probe, list(call, oracle, view, substitute(refusable), drives))
}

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
      if (!is.null(error)) stop(structure(error, class = c(class, class(error))))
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
    outcome$value <- withCallingHandlers(suppressMessages(expr), warning = note),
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
  sound <- is.null(case$spoiler) && case$in_range && isTRUE(attempt(get("sound", worlds$ours))$value)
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

# The probes of `fit`, on another kind of fit, which may refuse any of them. A
# fit from chunks has the same right answers.
probes_on <- function(other, probes) {
  on_fit <- Filter(function(probe) {
    identical(probe$call[[2L]], quote(fit)) && is.null(probe$drives)
  }, probes)
  lapply(on_fit, function(probe) {
    probe$on_lm <- probe$call
    probe$call <- do.call(substitute, list(probe$call, list(fit = as.name(other))))
    probe$refusable <- TRUE
    if (other != "chunked") probe$oracle <- NULL
    probe
  })
}

# Moments, unlike fits, may have no rows.
fits_model <- function(probe) {
  identical(probe$call[[1L]], quote(refit)) &&
    probe$call[[2L]] != "likelm_moments"
}

find_fault <- function(probe, outcome, worlds, sound) {
  if (!sound && inherits(outcome$error, "unknown_fact")) {
    return(NULL)
  }
  if (inherits(outcome$error, "likelm_error")) {
    message <- conditionMessage(outcome$error)
    wrongly <- grepl("damaged", message) ||
      sound && !eval(probe$refusable, worlds$ours) &&
        !complains_of_lm(probe, outcome, worlds, sound)
    return(if (wrongly) paste("refuses:", message))
  }
  complaints <- c(if (!is.null(outcome$error)) conditionMessage(outcome$error), outcome$warnings)
  if (length(complaints) && !complains_of_lm(probe, outcome, worlds, sound)) {
    return(paste("unclassed:", complaints[1L]))
  }
  expected <- if (sound && is.null(outcome$error)) {
    attempt(eval(probe$oracle, worlds$theirs))
  }
  if (!is.null(expected$error) && !is_foreign(probe)) {
    return(paste("its oracle fails:", conditionMessage(expected$error)))
  }
  if (!is.null(expected$value)) {
    difference(eval(probe$view, list(value = outcome$value), worlds$ours), expected$value)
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
  !is.null(theirs$error) || is.null(outcome$error) && length(theirs$warnings) > 0L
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

# The names under which NAMESPACE may list what a probe's call ran.
driven_by <- function(probe, world) {
  head <- probe$call[[1L]]
  name <- as.character(if (is.call(head)) head[[3L]] else head)
  first <- eval(probe$call[[2L]], world)
  if (name == "refit") {
    return(first)
  }
  methods <- paste(name, class(first), sep = ".")
  c(name, intersect(methods, odd_exports())[1L], probe$drives)
}

# Every exported function, and every method of a generic that users can call.
odd_exports <- local({
  exports <- NULL
  function() {
    if (is.null(exports)) {
      home <- system.file(package = "likelm")
      listed <- parseNamespaceFile(basename(home), dirname(home))
      methods <- listed$S3methods
      own <- methods[, 1L] %in% ls(asNamespace("likelm"))
      absent <- !is.na(methods[, 4L]) & !vapply(methods[, 4L], is_installed, NA)
      methods <- methods[!own & !absent, ]
      exports <<- c(listed$exports, paste(methods[, 1L], methods[, 2L], sep = "."))
    }
    exports
  }
})

is_installed <- function(package) {
  !is.na(package) && nzchar(system.file(package = package))
}
