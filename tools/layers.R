# Checks that the files in R/ keep to their layers, and that the tests follow
# their names.
#
#   Rscript tools/layers.R [ROOT]

# The files' prefixes, from the bottom. A layer uses none that comes after it.
layers <- c(
  "utils", "formula", "data", "design", "moments", "model", "fit",
  "predict", "infer", "select", "calibrate", "plot", "compat"
)
bottom_files <- c("RcppExports.R", "likelm-package.R")

private_fields <- c(
  "design", "solution", "moments", "frame", "recipe", "spectrum", "prior",
  "least_squares", "reduced", "noise", "varying", "robust",
  "process", "definition", "absorbed", "results"
)
field_owners <- c("moments", "model")

largest_circle <- 4L

layer_of <- function(files) {
  names <- basename(files)
  prefixes <- sub("-.*", "", names)
  ifelse(names %in% bottom_files, 1L, match(prefixes, layers))
}

fault <- function(file, line, ...) {
  paste0(file, ":", line, ": ", ..., recycle0 = TRUE)
}

# A file's tokens in order, without comments or quotation marks.
read_tokens <- function(code) {
  tokens <- getParseData(code)
  tokens <- tokens[tokens$terminal & tokens$token != "COMMENT", ]
  tokens$text <- gsub("^[`'\"]|[`'\"]$", "", tokens$text)
  tokens
}

earlier <- function(x, by) c(rep("", by), x)[seq_along(x)]

defined_name <- function(expression) {
  assigns <- inherits(expression, c("<-", "=")) && !is.call(expression[[2L]])
  if (assigns) as.character(expression[[2L]])
}

# The names that each top-level expression uses and does not bind, with the
# line on which each first appears.
read_uses <- function(file, code) {
  tokens <- read_tokens(code)
  # codetools takes both names in `f <- f(x)` for the local one.
  tokens$rebinds <- tokens$token == "SYMBOL_FUNCTION_CALL" &
    earlier(tokens$text, 1L) == "<-" & earlier(tokens$text, 2L) == tokens$text
  symbols <- c("SYMBOL", "SYMBOL_FUNCTION_CALL", "SPECIAL")
  tokens <- tokens[tokens$token %in% symbols, ]
  do.call(rbind, Map(function(expression, place) {
    own <- tokens[tokens$line1 >= place[1L] & tokens$line1 <= place[3L], ]
    wrapped <- as.function(list(expression), baseenv())
    free <- suppressWarnings(codetools::findGlobals(wrapped))
    name <- union(free, own$text[own$rebinds])
    line <- own$line1[match(name, own$text)]
    line[is.na(line)] <- place[1L]
    data.frame(file = rep(file, length(name)), line, name)
  }, code, attr(code, "srcref")))
}

# The uses of one file's names by another, which is the name's `home`.
read_edges <- function(sources) {
  defined <- lapply(sources, function(code) unlist(lapply(code, defined_name)))
  homes <- rep(names(sources), lengths(defined))
  uses <- do.call(rbind, Map(read_uses, names(sources), sources))
  uses$home <- homes[match(uses$name, unlist(defined))]
  uses[which(uses$home != uses$file), ]
}

unknown_prefixes <- function(files) {
  fault(
    files[is.na(layer_of(files))], 1L, "the name starts with no layer's prefix"
  )
}

upward_uses <- function(edges) {
  up <- edges[which(layer_of(edges$home) > layer_of(edges$file)), ]
  fault(up$file, up$line, "`", up$name, "` is in a higher layer, in ", up$home)
}

# The sets of files of which each leads to all the others.
circles <- function(files, edges) {
  reaches <- diag(length(files)) > 0
  reaches[cbind(match(edges$file, files), match(edges$home, files))] <- TRUE
  for (k in seq_along(files)) {
    reaches <- reaches | outer(reaches[, k], reaches[k, ], "&")
  }
  split(files, max.col(reaches & t(reaches), "first"))
}

large_circles <- function(files, edges) {
  found <- circles(files, edges)
  vapply(found[lengths(found) > largest_circle], function(members) {
    inner <- edges[edges$file %in% members & edges$home %in% members, ]
    links <- split(inner, paste(inner$file, inner$home))
    lines <- vapply(links, function(link) {
      names <- toString(unique(link$name))
      fault(link$file[1L], min(link$line), "uses ", link$home[1L], ": ", names)
    }, "")
    heading <- fault(members[1L], 1L, "a circle of ", length(members), " files")
    paste(c(heading, lines), collapse = "\n  ")
  }, "")
}

# Whether the token in a row is an index, alone or within c(), of `[`, `[[` or
# a function that stands for them.
is_index <- function(row, tree) {
  openers <- c("[", "[[", ".subset", ".subset2", "getElement")
  parent <- function(id) tree$parent[match(id, tree$id)]
  opener <- function(call) {
    parts <- tree[tree$parent == call, ]
    if (parts$text[2L] != "(") {
      return(parts$text[2L])
    }
    tail(tree$text[tree$parent == parts$id[1L]], 1L)
  }
  call <- parent(tree$parent[row])
  if (call > 0L && identical(opener(call), "c")) call <- parent(call)
  call > 0L && opener(call) %in% openers
}

private_uses <- function(file, code) {
  tokens <- read_tokens(code)
  tree <- getParseData(code)
  private <- tokens$text %in% private_fields
  reads <- private & earlier(tokens$token, 1L) == "'$'"
  strings <- private & !reads & tokens$token == "STR_CONST"
  rows <- match(tokens$id[strings], tree$id)
  reads[strings] <- vapply(rows, is_index, NA, tree) %in% TRUE
  fault(
    file, tokens$line1[reads], "the field `", tokens$text[reads],
    "` is private to ", paste0(field_owners, "-", collapse = " and "), " files"
  )
}

stray_tests <- function(files) {
  tests <- Sys.glob("tests/testthat/test-*.R")
  subjects <- file.path("R", sub("^test-", "", basename(tests)))
  stray <- !subjects %in% files & !startsWith(subjects, "R/package-")
  fault(tests[stray], 1L, "there is no ", subjects[stray])
}

setwd(c(commandArgs(TRUE), ".")[1L])
files <- Sys.glob("R/*.R")
if (!length(files)) stop("There are no files in ", getwd(), "/R.")
sources <- sapply(files, parse, keep.source = TRUE, simplify = FALSE)
sources <- sources[lengths(sources) > 0L]
edges <- read_edges(sources)
outside <- sources[!layers[layer_of(names(sources))] %in% field_owners]

faults <- c(
  unknown_prefixes(files), upward_uses(edges), large_circles(files, edges),
  unlist(Map(private_uses, names(outside), outside)), stray_tests(files)
)
writeLines(faults)
cat("layers:", length(faults), "findings in", length(files), "files\n")
quit(status = length(faults) > 0L)
