# Compares what a call gives for a fit from lm() and from likelm(). The scripts
# of `make test-lm-tools` use this too.

# Text without likelm's name, addresses or layout.
plain_text <- function(text) {
  if ("lm" %in% text) text <- text[!text %in% "likelm"]
  text <- gsub("likelm", "lm", text, fixed = TRUE)
  trimws(gsub("(\\s|0x[0-9a-f]+)+", " ", text))
}

is_fit_or_summary <- function(x) {
  class(x)[1L] %in% c("lm", "likelm", "summary.lm", "summary.likelm")
}

# What a fit, a summary, a ggplot or a formula stands for.
essence <- function(x) {
  switch(class(x)[1L],
    lm = ,
    likelm = list(
      coef = coef(x), vcov = vcov(x), fitted = fitted(x),
      residuals = residuals(x), weights = weights(x), df = df.residual(x)
    ),
    summary.lm = ,
    summary.likelm = sapply(simplify = FALSE, function(name) x[[name]], X = c(
      "coefficients", "aliased", "residuals", "sigma", "df", "r.squared",
      "adj.r.squared", "fstatistic", "cov.unscaled", "correlation"
    )),
    formula = ,
    terms = deparse1(formula(x)),
    if (inherits(x, "ggplot")) ggplot2::ggplot_build(x)$data else x
  )
}

# The bare vectors in an object and its attributes, named by their paths. Calls,
# functions and environments have none.
leaves <- function(x, path = "value") {
  x <- essence(x)
  if (!is.atomic(x) && !is.list(x) && !isS4(x)) {
    return(list())
  }
  parts <- attributes(x)
  paths <- sprintf("%s@%s", path, names(parts))
  own <- list()
  if (is.list(x)) {
    x <- unclass(x)
    labels <- if (is.null(names(x))) seq_along(x) else plain_text(names(x))
    parts <- c(parts, x)
    paths <- c(paths, sprintf("%s$%s", path, labels))
  } else if (is.atomic(x) && length(x)) {
    attributes(x) <- NULL
    own[[path]] <- if (is.character(x)) plain_text(x) else x
  }
  c(own, unlist(unname(Map(leaves, parts, paths)), recursive = FALSE))
}

# The first difference between two lists of leaves, or NULL.
leaf_difference <- function(expected, found) {
  paths <- lapply(list(expected, found), function(x) {
    make.unique(as.character(names(x)))
  })
  for (path in union(paths[[1L]], paths[[2L]])) {
    a <- expected[match(path, paths[[1L]])][[1L]]
    b <- found[match(path, paths[[2L]])][[1L]]
    verdict <- all.equal(a, b, tolerance = 1e-7)
    if (!isTRUE(verdict)) {
      return(paste0(path, ": ", verdict[1L], "; ", side_by_side(a, b)))
    }
  }
}

# Two vectors as text, from a little before where they part.
side_by_side <- function(expected, found) {
  texts <- vapply(list(expected, found), function(x) {
    toString(if (is.double(x)) signif(x, 8L) else x)
  }, "")
  at <- seq_len(max(nchar(texts), 1L))
  same <- substring(texts[1L], at, at) == substring(texts[2L], at, at)
  start <- max(which.min(same) - 20L, 1L)
  texts <- substr(texts, start, start + 60L)
  sprintf("lm <%s>, likelm <%s>", texts[1L], texts[2L])
}

# What code prints, as one plain string. Warnings and messages are dropped.
text_of <- function(code) {
  lines <- utils::capture.output(
    invisible(suppressWarnings(suppressMessages(code)))
  )
  plain_text(paste(lines, collapse = " "))
}

# The leaves of what a call on `fit` returns, prints and draws, or its error.
# Many tools look for the fit and its data from the global environment.
tool_outcome <- function(call, model, fitter) {
  withr::local_seed(1L)
  local_canvas()
  withr::local_environment(tool_data(), name = "lm_tools")
  user <- new.env(parent = globalenv())
  model[[1L]] <- as.name(fitter)
  tryCatch(error = identity, {
    assign("fit", eval(model, user), as.environment("lm_tools"))
    printed <- text_of(value <- eval(call, user))
    drawn <- lapply(marks_of("C_plotXY"), function(xy) xy[[1L]][c("x", "y")])
    parts <- list(value = value, printed = printed, drawn = drawn)
    suppressWarnings(leaves(parts, ""))
  })
}

# NULL if likelm agrees with lm on the first of the models that the call takes
# from lm, and otherwise what went wrong.
tool_difference <- function(call, models, fitter) {
  for (model in models) {
    expected <- tool_outcome(call, model, "lm")
    if (!inherits(expected, "error")) break
  }
  if (inherits(expected, "error")) {
    return(paste("lm itself fails:", conditionMessage(expected)))
  }
  found <- tool_outcome(call, model, fitter)
  if (inherits(found, "error")) {
    return(paste("error:", conditionMessage(found)))
  }
  leaf_difference(expected, found)
}

# One line for each call and kind of fit on which likelm and lm disagree.
tool_disagreements <- function(calls, fitter = "likelm") {
  as.character(unlist(lapply(calls, function(call) {
    found <- unlist(lapply(tool_models, tool_difference, call = call, fitter))
    lines <- sprintf("%s [%s] %s", deparse1(call), names(found), found)
    gsub("\\s+", " ", lines)
  })))
}

tool_data <- function() {
  list(plants = plants, complete = na.omit(plants), new = plants[1:3, ])
}

# A call of lm() with some of the things that make a fit awkward.
tool_model <- function(aliased, weights, missing, subset) {
  model <- quote(lm(y ~ g + x + z, data = complete))
  if (aliased) model[[2L]] <- quote(y ~ g + x + twice + z)
  if (weights) model$weights <- quote(w)
  if (missing) model$data <- quote(plants)
  if (subset) model$subset <- quote(id != 3)
  model
}

# Some tools refuse one of these even from lm, so the awkward fit has as many as
# the tool takes.
tool_models <- local({
  choices <- unname(expand.grid(rep(list(c(TRUE, FALSE)), 4L)))
  models <- do.call(Map, c(tool_model, choices[order(-rowSums(choices)), ]))
  list(plain = models[16L], awkward = models[-16L])
})
