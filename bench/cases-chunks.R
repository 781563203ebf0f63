# Moments and chunks. The peers are the other fitters that take a chunk at a
# time; each contender goes from the chunks to the coefficients.

source("bench/problems.R", local = TRUE)

# speedglm evaluates its own call again, so the formula is written into it.
by_speedglm <- function(formula, chunks) {
  first <- eval(bquote(speedglm::speedlm(.(formula), chunks[[1L]])))
  Reduce(speedglm::updateWithMoreData, chunks[-1L], first)
}

by_biglm <- function(formula, chunks) {
  Reduce(update, chunks[-1L], biglm::biglm(formula, chunks[[1L]]))
}

# Chunks, rows in each, columns and the target.
shapes <- list(
  "small 3 x 9 x 1" = c(3, 9, 1, 1), "medium 10 x 1e3 x 10" = c(10, 1e3, 10, 1),
  "large 10 x 1e5 x 20" = c(10, 1e5, 20, 6)
)
for (size in names(shapes)) {
  shape <- shapes[[size]]
  formula <- reformulate(paste0("x", seq_len(shape[3L])), "y")
  bench_case(
    "likelm_chunks", size,
    setup = chunks <- Map(normal_frame, rep(shape[2L], shape[1L]), shape[3L]),
    ours = coef(likelm_chunks(formula, chunks)),
    peers = list(
      speedglm = coef(by_speedglm(formula, chunks)),
      biglm = coef(by_biglm(formula, chunks))
    ),
    target = shape[4L], tolerance = 1e-9,
    work = if (startsWith(size, "large")) 1e6 * c(bytes = 8 * 21, flops = 22^2)
  )
  bench_case(
    "likelm_moments", size,
    setup = data <- normal_frame(shape[1L] * shape[2L], shape[3L]),
    ours = likelm_moments(formula, data),
    peers = list(
      speedglm = speedglm::speedlm(formula, data),
      biglm = biglm::biglm(formula, data)
    ),
    target = 1
  )
  # No peer merges: it must read the second part's rows again.
  bench_case(
    "merge, moments", size,
    setup = {
      chunks <- Map(normal_frame, rep(shape[2L], 2L), shape[3L])
      parts <- lapply(chunks, function(chunk) likelm_moments(formula, chunk))
      first <- biglm::biglm(formula, chunks[[1L]])
    },
    ours = merge(parts[[1L]], parts[[2L]]),
    peers = list(biglm = update(first, chunks[[2L]])), target = 1
  )
  bench_case(
    "print, moments", size,
    setup = {
      chunks <- Map(normal_frame, rep(shape[2L], shape[1L]), shape[3L])
      moments <- likelm_moments(formula, chunks)
      big <- by_biglm(formula, chunks)
    },
    ours = capture.output(print(moments)),
    peers = list(biglm = capture.output(print(big))), target = 1
  )
}

# Fits so many chunks of 1e5 x 20 in a new process, and gives its seconds and
# its peak memory, as Linux reports it. Each chunk is new memory: the same
# random columns, each moved by a new random amount.
stream <- function(count) {
  fit_stream <- function(count) {
    base <- replicate(21L, rnorm(1e5), simplify = FALSE)
    names(base) <- c("y", paste0("x", 1:20))
    left <- count
    source <- function() {
      if ((left <<- left - 1) >= 0) list2DF(Map(`+`, base, rnorm(21L)))
    }
    seconds <- system.time(fit <- likelm::likelm_chunks(y ~ ., source))
    stopifnot(nobs(fit) == count * 1e5)
    peak <- grep("^VmHWM", readLines("/proc/self/status"), value = TRUE)
    kilobytes <- as.numeric(gsub("\\D", "", peak))
    c(seconds = seconds[["elapsed"]], megabytes = kilobytes * 1024 / 1e6)
  }
  environment(fit_stream) <- globalenv()
  process <- parallel::makeCluster(1L)
  on.exit(parallel::stopCluster(process))
  parallel::clusterCall(process, fit_stream, count)[[1L]]
}

bench_figure(
  "likelm_chunks, peak memory of the process", "large 1e8 x 20",
  value = stream(1000)[["megabytes"]], "MB", at_most = 400
)
bench_figure(
  "likelm_chunks, time a row, over that at 1e7 rows", "large 1e8 x 20",
  value = stream(1000)[["seconds"]] / (10 * stream(100)[["seconds"]]), "times",
  at_most = 1.2
)

# One more row. biglm updates its factor; lm() can only fit them all again.
for (n in c(100, 1e4, 1e6)) {
  bench_case(
    "add_rows, one row",
    paste(c("small", "medium", "large")[log10(n) / 2], n, "x 5"),
    setup = {
      formula <- reformulate(paste0("x", 1:5), "y")
      data <- normal_frame(n, 5)
      row <- data[n, ]
      fit <- add_rows(likelm(formula, data[-(n - 0:1), ]), data[n - 1, ])
      big <- biglm::biglm(formula, data[-n, ])
    },
    ours = coef(add_rows(fit, row)),
    peers = list(biglm = coef(update(big, row)), lm = coef(lm(formula, data))),
    target = 1, tolerance = 1e-9
  )
}
