# Runs the examples of other packages' help pages that use lm(), as they are and
# with likelm() in its place, and compares what they show. FILTER is a regex
# that chooses among the pages, named as in "stats::anova.lm". With lm as
# FITTER, it checks the comparison itself.
#
#   Rscript tools/lm-examples.R [FILTER [FITTER]]

packages <- c(
  "stats", "MASS", "car", "lmtest", "sandwich", "effects", "emmeans", "multcomp"
)

# The differences that vignettes/from-lm.Rmd gives. Each is a regex for the
# page, the expression and what differs, with a space between them. The rest of
# the page is still compared, unless the difference is an error.
documented <- c(
  "R squared is about the mean when the columns span a constant" = paste0(
    "^(stats::(lm|summary.lm|update)|MASS::(beav1|whiteside)) .*",
    "value\\$r.squared:"
  ),
  "a weighted fit needs the new rows' weights" =
    "^stats::predict.lm .*error: The fit is weighted",
  "vcovCL() picks its default type by the first class" =
    "^sandwich::vcov(BS|CL|JK) .*vcovCL\\((?!.*type = \"HC)",
  "fitted values take no attributes from the response" =
    "^emmeans::make.tran .*value\\$fitted@scaled:center",
  "a matrix response has its own print() and summary()" =
    "likelm <Gaussian linear models for",
  "likelm() has its arguments in another order" = "^car::brief brief\\(lm\\)",
  "simulated p-values follow rounding noise" =
    "^emmeans::rbind.emmGrid .*adjust = \"mvt\""
)

least_share <- 0.97
most_seconds <- 120
network <- "(https?|ftp)://|\\b(url|download.file|install.packages|carWeb)\\("
cache_file <- "out/lm-examples.rds"
helper_files <- sprintf("tests/testthat/helper-%s.R", c("lm", "lm-tools"))

library(likelm)
helpers <- new.env()
for (file in helper_files) sys.source(file, helpers)

replace_lm <- function(code, fitter) {
  if (identical(code, quote(lm)) || identical(code, quote(stats::lm))) {
    return(as.name(fitter))
  }
  if (!is.call(code) && !is.expression(code)) {
    return(code)
  }
  # What follows `$` is a field's name.
  parts <- if (identical(code[[1L]], quote(`$`))) 2L else seq_along(code)
  for (i in parts) {
    if ("lm" %in% all.names(code[i])) code[[i]] <- replace_lm(code[[i]], fitter)
  }
  code
}

read_pages <- function(package) {
  pages <- lapply(tools::Rd_db(package), function(page) {
    text <- capture.output(tools::Rd2ex(page, commentDonttest = FALSE))
    if (any(grepl("\\blm\\b", text))) parse(text = text, keep.source = FALSE)
  })
  topics <- sub("\\.Rd$", "", basename(names(pages)))
  names(pages) <- paste0(package, "::", topics)
  uses_lm <- function(code) !identical(code, replace_lm(code, "likelm"))
  Filter(uses_lm, Filter(length, pages))
}

# What each expression prints as it runs and what its value then shows, up to
# the first error. Examples take over the global environment, so this function
# lives among the helpers.
run_page <- function(code, package) {
  force(code)
  rm(list = ls(globalenv()), envir = globalenv())
  setwd(tempdir())
  sink(file(nullfile(), "w"), type = "message")
  options(device = function(...) pdf(NULL), rgl.useNULL = TRUE)
  library(package, character.only = TRUE)
  holds_fit <- function(x) {
    is_fit_or_summary(x) || is.list(x) && any(vapply(x, is_fit_or_summary, NA))
  }
  run <- function(expression) {
    printed <- text_of(result <- withVisible(eval(expression, globalenv())))
    by_value <- holds_fit(result$value)
    list(
      printed = printed, by_value = by_value,
      shown = text_of(if (result$visible) print(result$value)),
      value = if (by_value || result$visible) leaves(result$value)
    )
  }
  set.seed(1L)
  steps <- list()
  for (expression in code) {
    step <- tryCatch(run(expression), error = function(e) {
      list(error = conditionMessage(e))
    })
    steps <- c(steps, list(step))
    if (!is.null(step$error)) break
  }
  steps
}
environment(run_page) <- helpers

run_forked <- function(code, page) {
  package <- sub("::.*", "", page)
  loadNamespace(package)
  child <- parallel::mcparallel(run_page(code, package), silent = TRUE)
  steps <- parallel::mccollect(child, FALSE, most_seconds)
  if (is.null(steps)) {
    tools::pskill(child$pid, tools::SIGKILL)
    suppressWarnings(parallel::mccollect(child))
  }
  if (is.list(steps[[1L]])) {
    return(steps[[1L]])
  }
  list(list(error = "the page crashed or ran out of time"))
}

# Fits and their summaries are laid out differently, so their values count.
# Other values may stand in for their text, which can show rounding noise.
step_difference <- function(expected, found) {
  if (!is.null(found$error)) {
    return(paste("error:", found$error))
  }
  values <- helpers$leaf_difference(expected$value, found$value)
  if (expected$by_value) {
    return(values)
  }
  if (expected$printed != found$printed) {
    return(helpers$side_by_side(expected$printed, found$printed))
  }
  same_value <- is.null(values) && length(expected$value)
  if (expected$shown != found$shown && !same_value) {
    helpers$side_by_side(expected$shown, found$shown)
  }
}

# A page's verdict, and then any details.
judge <- function(page, code, expected, fitter) {
  failure <- expected[[length(expected)]]$error
  if (!is.null(failure)) {
    return(c("lm fails", failure))
  }
  found <- run_forked(replace_lm(code, fitter), page)
  reasons <- NULL
  for (i in seq_along(found)) {
    difference <- step_difference(expected[[i]], found[[i]])
    if (is.null(difference)) next
    details <- c(deparse1(code[[i]]), difference)
    line <- paste(page, details[1L], difference)
    known <- vapply(documented, grepl, NA, line, perl = TRUE)
    if (!any(known)) {
      return(c("differs", details))
    }
    reasons <- union(reasons, names(which(known)))
  }
  c(if (is.null(reasons)) "agrees" else "documented", reasons)
}

# lm's side holds until the way it is run, the BLAS or another package changes.
read_cache <- function() {
  versions <- installed.packages()[, "Version"]
  key <- list(
    deparse(run_page), tools::md5sum(helper_files),
    versions[names(versions) != "likelm"], extSoftVersion()[["BLAS"]]
  )
  cache <- if (file.exists(cache_file)) readRDS(cache_file)
  if (identical(cache$key, key)) cache else list(key = key)
}

arguments <- commandArgs(TRUE)
filter <- c(arguments, "")[1L]
fitter <- c(arguments[-1L], "likelm")[1L]

pages <- do.call(c, lapply(packages, read_pages))
pages <- pages[grepl(filter, names(pages))]
cache <- read_cache()
verdicts <- character()
for (page in names(pages)) {
  code <- pages[[page]]
  if (any(grepl(network, as.character(code)))) {
    verdict <- c("skipped", "it needs the network")
  } else {
    if (is.null(cache[[page]])) cache[[page]] <- run_forked(code, page)
    verdict <- judge(page, code, cache[[page]], fitter)
  }
  verdicts[page] <- verdict[1L]
  details <- strtrim(gsub("\\s+", " ", verdict[-1L]), 240L)
  writeLines(sprintf("%-11s%s", verdict[1L], page))
  writeLines(sprintf("    %s", details))
}
dir.create(dirname(cache_file), showWarnings = FALSE)
saveRDS(cache, cache_file)

counts <- table(verdicts)
good <- sum(verdicts %in% c("agrees", "documented"))
compared <- good + sum(verdicts == "differs")
cat(sprintf(
  "lm examples: %d of %d pages (%.1f%%) agree or differ as documented (%s)\n",
  good, compared, 100 * good / max(compared, 1L),
  toString(paste0(names(counts), ": ", counts))
))
quit(status = !compared || good < least_share * compared)
