# A *probe* is a call to make on odd data, with what is expected of it.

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
  right <- substitute(right)
  oracle <- bquote(if (.(right)) with(list(value = .(call)), .(view)))
  do.call(probe, list(call, oracle, view, substitute(refusable), drives))
}

odd_probes <- function() {
  unchecked <- function(calls, refusable) {
    lapply(calls, function(call) {
      do.call(probe, list(call, refusable = refusable))
    })
  }
  shrunk <- c(
    lapply(shrunk_calls, called_on, "ridge"),
    lapply(shrunk_calls, called_on, "bayes")
  )
  # The methods for lm that tidy() and its kin need are in broom.
  requireNamespace("broom", quietly = TRUE)
  homes <- vapply(package_probes, function(p) deparse(p$call[[1L]][[2L]]), "")
  c(
    fit_probes, table_probes, likelihood_probes, shrunk_probes, choice_probes,
    big_probes, unchecked(shrunk, quote(!roomy | !has_terms)),
    unchecked(plot_calls, TRUE), package_probes[vapply(homes, is_installed, NA)]
  )
}

called_on <- function(call, other) {
  do.call(substitute, list(call, list(fit = as.name(other))))
}

# The probes of `fit`, on another kind of fit, which may refuse any of them. A
# fit from chunks has the same right answers.
probes_on <- function(other, probes) {
  on_fit <- Filter(function(probe) {
    identical(probe$call[[2L]], quote(fit)) && is.null(probe$drives)
  }, probes)
  lapply(on_fit, function(probe) {
    probe$on_lm <- probe$call
    probe$call <- called_on(probe$call, other)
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

# Every exported function, and every method of a generic that users can call,
# but for those that always refuse.
odd_exports <- local({
  exports <- NULL
  function() {
    if (is.null(exports)) {
      home <- system.file(package = "likelm")
      listed <- parseNamespaceFile(basename(home), dirname(home))
      methods <- listed$S3methods
      own <- methods[, 1L] %in% ls(asNamespace("likelm"))
      absent <- !is.na(methods[, 4L]) & !vapply(methods[, 4L], is_installed, NA)
      refusing <- grepl("^needs_", methods[, 3L])
      # These hand an lm to another package, whose own errors odd data would
      # test.
      handing <- methods[, 2L] == "likelm_view" | methods[, 1L] %in% c(
        "Boot", "confidenceEllipse", "residualPlots", "sanitize_model_specific",
        "vcovBS"
      )
      methods <- methods[!own & !absent & !refusing & !handing, ]
      exports <<- c(listed$exports, paste0(methods[, 1L], ".", methods[, 2L]))
    }
    exports
  }
})

is_installed <- function(package) {
  !is.na(package) && nzchar(system.file(package = package))
}
