# Times likelm beside its peers. bench/run.R sources every bench/cases-*.R,
# and each of those declares cases, at top level or in a loop:
#
# nolint start: commented_code_linter.
#   bench_case(
#     "likelm_fit", "1e6 x 20",           # name and size label
#     setup = {                           # run only if the case is chosen,
#       x <- matrix(rnorm(2e7), 1e6)      # after set.seed(1), and not timed
#       y <- rnorm(1e6)
#     },
#     ours = likelm_fit(x, y),
#     peers = list(flm = collapse::flm(y, x), lm.fit = lm.fit(x, y)),
#     target = 2                          # least fastest-peer time / ours
#   )
# nolint end
#
# `setup`, `ours` and the members of `peers` are expressions, evaluated later
# among the variables that stood where the case was declared. Optional:
#
#   target     as above.
#   tolerance  every peer's value must equal ours to this relative tolerance.
#   timeout    a peer that a forked trial cannot finish in so many seconds is
#              left out and reported.
#   work       the least that any method must do, as fit_work() gives it. The
#              table then has ours as a share of the machine's limit.
#
# A peer that fails (its package is absent, say) is left out and reported too.
# What is not a ratio of times is a figure, with an optional upper bound:
#
#   bench_figure("memory", "1e6 x 20", value = <expr>, "MB", at_most = 32)

declared <- new.env()

bench_case <- function(name, size, setup = NULL, ours, peers, target = NA,
                       tolerance = NULL, timeout = NULL, work = NULL) {
  declare(
    parent.frame(),
    run = run_case, name = name, size = size, setup = substitute(setup),
    ours = substitute(ours), peers = as.list(substitute(peers))[-1L],
    target = target, tolerance = tolerance, timeout = timeout, work = work
  )
}

bench_figure <- function(name, size, value, unit, at_most = NA) {
  declare(
    parent.frame(),
    run = run_figure, name = name, size = size, value = substitute(value),
    unit = unit, at_most = at_most
  )
}

# The variables are copied, so that a loop's next turn does not change them.
declare <- function(frame, ...) {
  scope <- list2env(as.list(frame), parent = parent.env(frame))
  case <- list(scope = scope, topic = declared$topic, ...)
  declared$cases <- c(declared$cases, list(case))
}

run_figure <- function(case) {
  set.seed(1)
  value <- eval(case$value, new.env(parent = case$scope))
  data.frame(
    name = case$name, size = case$size, value = value, unit = case$unit,
    at_most = case$at_most, met = value <= case$at_most
  )
}

run_case <- function(case) {
  data <- new.env(parent = case$scope)
  set.seed(1)
  eval(case$setup, data)
  as_function <- function(expr) as.function(list(expr), envir = data)

  ours <- first_run(as_function(case$ours))
  peers <- lapply(case$peers, function(expr) {
    tryCatch(try_peer(as_function(expr), ours, case), error = conditionMessage)
  })
  failed <- vapply(peers, is.character, NA)
  ms <- 1000 * time_interleaved(c(list(ours), peers[!failed]))
  peer_ms <- ms[-1L]
  best <- which.min(peer_ms)[1L]
  ratio <- unname(peer_ms[best] / ms[1L])
  least <- if (is.null(case$work)) NA else max(case$work / machine_limits())
  notes <- c(
    sprintf("%s %s ms", names(peer_ms), signif(peer_ms, 3L))[-best],
    sprintf("%s: %s", names(peers)[failed], unlist(peers[failed]))
  )
  data.frame(
    name = case$name, size = case$size, ours_ms = ms[[1L]],
    peer = names(peer_ms)[best], peer_ms = unname(peer_ms[best]),
    ratio = ratio, target = case$target,
    met = if (is.na(case$target)) NA else isTRUE(ratio >= case$target),
    of_limit = 1000 * least / ms[[1L]],
    other_peers = paste(stats::na.omit(notes), collapse = "; ")
  )
}

try_peer <- function(f, ours, case) {
  if (!is.null(case$timeout) && !finishes(f, case$timeout)) {
    stop("not done in ", case$timeout, " s")
  }
  peer <- first_run(f)
  if (!is.null(case$tolerance)) {
    same <- all.equal(
      ours$value, peer$value,
      tolerance = case$tolerance, check.attributes = FALSE
    )
    if (!isTRUE(same)) stop("another answer (", same[1L], ")")
  }
  peer
}

# Compiled code ignores setTimeLimit(), so the trial is a process of its own.
finishes <- function(f, timeout) {
  job <- parallel::mcparallel(is.null(f()))
  result <- parallel::mccollect(job, wait = FALSE, timeout = timeout)
  if (is.null(result)) {
    tools::pskill(job$pid, tools::SIGKILL)
    suppressWarnings(parallel::mccollect(job))
  }
  !is.null(result[[1L]])
}

# The first call warms up, and counts as a sample only if it is slow.
first_run <- function(f) {
  value <- NULL
  seconds <- time_calls(function() value <<- f(), 1L)
  list(f = f, value = value, samples = seconds[seconds > 1])
}

# Median seconds a call. The contenders take turns, so that drift in the
# machine's speed falls on all alike; each stops once it has spent `budget`.
time_interleaved <- function(contenders, budget = 1, turns = 7L) {
  samples <- lapply(contenders, `[[`, "samples")
  calls <- vapply(contenders, calls_per_sample, 0)
  for (turn in seq_len(turns)) {
    for (i in which(vapply(samples, sum, 0) * calls < budget)) {
      samples[[i]] <- c(samples[[i]], time_calls(contenders[[i]]$f, calls[i]))
    }
  }
  stats::setNames(vapply(samples, stats::median, 0), names(contenders))
}

# Enough calls for a sample of `least` seconds, far above the clock's grain.
calls_per_sample <- function(contender, least = 0.01) {
  if (length(contender$samples)) {
    return(1)
  }
  calls <- 1
  while (calls * time_calls(contender$f, calls) < least) calls <- 3 * calls
  calls
}

time_calls <- function(f, calls) {
  gc(full = FALSE)
  await_idle_threads()
  start <- Sys.time()
  for (i in seq_len(calls)) f()
  as.numeric(Sys.time() - start, units = "secs") / calls
}

# OpenBLAS and OpenMP workers spin after a call, and would take a core from
# whatever is timed next. Sleep until the process stops using the processor.
await_idle_threads <- function() {
  for (nap in seq_len(50L)) {
    used <- system.time(Sys.sleep(0.01), gcFirst = FALSE)
    if (used[["user.self"]] + used[["sys.self"]] < 0.002) break
  }
}

# A fit with residuals reads its `columns` of doubles twice, writes two more,
# and takes the products of its `width` dense columns.
fit_work <- function(rows, columns, width = columns) {
  rows * c(bytes = 8 * (2 * columns + 2), flops = width^2 + 3 * width)
}

# Bytes and flops a second. They are measured once, when first needed.
machine_limits <- local({
  limits <- NULL
  function() {
    if (is.null(limits)) {
      probes <- new.env()
      withr::with_envvar(
        c(PKG_CXXFLAGS = "-march=native -ffp-contract=fast"),
        Rcpp::sourceCpp("bench/limits.cpp", env = probes)
      )
      limits <<- c(probes$bytes_a_second(), probes$flops_a_second())
    }
    limits
  }
})
