# Scripts that reach a fit through a random chain of functions, each of which
# has namesakes of the weights and the constant. Each is run with lm() and with
# likelm(). LIKELM_SEEDS=1000 tries that many.

# Each link calls `NEXT`, and passes on the arguments in `ARGUMENTS`.
links <- alist(
  NEXT(ARGUMENTS),
  do.call(NEXT, alist(ARGUMENTS)),
  lapply(1, function(i) NEXT(ARGUMENTS))[[1L]],
  local(NEXT(ARGUMENTS)),
  eval(quote(NEXT(ARGUMENTS))),
  tryCatch(NEXT(ARGUMENTS), finally = NULL)
)

weight_choices <- alist(w, w * gear, w^k, gear)
script_ending <- alist(w <- rep(1:2, 16L), k <- 1, z <- cos(1:32), fit <- f1())

namesakes <- function() {
  some <- list(
    bquote(w <- .(runif(32L, 1, 9))), bquote(k <- .(sample(2:4, 1L))),
    bquote(z <- .(rnorm(32L)))
  )
  some[runif(3L) < 0.5]
}

# A function of `...` for each level. The formula and the weights are each
# written at one level, and come through the dots to those below it.
random_script <- function() {
  depth <- sample(4L, 1L)
  written <- sample(depth, 2L, replace = TRUE)
  weights <- sample(weight_choices, 1L)[[1L]]
  functions <- lapply(seq_len(depth), function(level) {
    arguments <- c(
      if (level == written[1L]) "formula = mpg ~ I(wt^k) + qsec",
      if (level == written[2L]) paste("weights =", deparse(weights)),
      if (level == depth) "data = mtcars", "..."
    )
    link <- deparse1(sample(links, 1L)[[1L]])
    link <- sub("ARGUMENTS", toString(arguments), link)
    callee <- if (level == depth) "fitter" else paste0("f", level + 1L)
    link <- str2lang(sub("NEXT", callee, link))
    body <- as.call(c(quote(`{`), namesakes(), link))
    bquote(.(as.name(paste0("f", level))) <- function(...) .(body))
  })
  c(functions, script_ending)
}

questions <- alist(
  coef = coef(fit), predict = predict(fit, mtcars[1:3, ]),
  update = coef(update(fit, formula = . ~ . + z)),
  add1 = add1(fit, ~ . + z)$RSS,
  loaded = predict(reloaded(fit), mtcars[1:3, ]),
  refitted = coef(update(reloaded(fit), formula = . ~ . + z))
)

# For each question the answer, or else the error.
answers <- function(script, fitter) {
  # With a package's name it is a top level, as the user's workspace is.
  top <- list(fitter = fitter, reloaded = reloaded, .packageName = "script")
  top <- list2env(top, parent = globalenv())
  attempt <- function(code) {
    tryCatch(suppressWarnings(eval(code, top)), error = identity)
  }
  made <- attempt(as.call(c(quote(`{`), script)))
  lapply(questions, function(code) {
    if (inherits(made, "error")) made else attempt(code)
  })
}

test_that("in any calling context, a fit answers as lm's or says why not", {
  outcomes <- NULL
  for (seed in seq_len(as.integer(Sys.getenv("LIKELM_SEEDS", "150")))) {
    script <- withr::with_seed(seed, random_script())
    right <- Filter(function(x) !inherits(x, "error"), answers(script, lm))
    ours <- answers(script, likelm)
    for (name in names(right)) {
      reason <- if (inherits(ours[[name]], "likelm_error")) ours[[name]]$message
      excuses <- c(
        "one value where the formula",
        if (name == "refitted") "a saved fit holds"
      )
      refused <- length(reason) && grepl(paste(excuses, collapse = "|"), reason)
      if (!refused) {
        expect_equal(ours[[name]], right[[name]], label = paste(name, seed))
      }
      if (name != "refitted") outcomes <- c(outcomes, refused)
    }
  }
  expect_gt(sum(!outcomes), 3 * sum(outcomes))
})
