# A *spec* says which robust covariance is wanted: its `type`, the `formula` of
# its clusters if it has any, and a `label` to print. NULL is the usual one.
read_vcov <- function(vcov) {
  is_word <- is.character(vcov) && length(vcov) == 1L
  if (is.null(vcov) || is_word && vcov %in% "iid") {
    return(NULL)
  }
  if (is_word && vcov %in% paste0("HC", 0:3)) {
    label <- paste0("heteroscedasticity-robust (", vcov, ")")
    return(list(type = as.vector(vcov), formula = NULL, label = label))
  }
  if (!inherits(vcov, "formula") || length(vcov) != 2L) {
    abort(
      "`vcov` must be \"iid\", \"HC0\", \"HC1\", \"HC2\", \"HC3\", or a ",
      "one-sided formula of clusters, such as `~ g` or `~ g + h`.",
      did_you_mean(vcov, c("iid", paste0("HC", 0:3)), "\"")
    )
  }
  label <- paste("clustered by", enumerate(names(cluster_terms(vcov)), ""))
  list(type = "cluster", formula = vcov, label = label)
}

# For each way to cluster, the expressions that it combines.
cluster_terms <- function(formula) {
  terms <- with_context(terms(formula, keep.order = TRUE), "Cannot read `vcov`")
  labels <- attr(terms, "term.labels")
  if (!length(labels) %in% 1:2 || length(attr(terms, "offset"))) {
    abort(
      "`vcov` is `", deparse1(formula), "`, but it must have one or two ways ",
      "to cluster, as in `~ g`, `~ g + h`, or `~ g:h` for their combinations."
    )
  }
  calls <- as.list(attr(terms, "variables"))[-1L]
  names(calls) <- variable_labels(calls)
  members <- attr(terms, "factors") > 0L
  ways <- lapply(labels, function(label) calls[members[, label]])
  setNames(ways, vapply(lapply(ways, names), paste, "", collapse = ":"))
}

# For each way to cluster, a label for every row of `data`, or NA.
cluster_columns <- function(spec, data) {
  if (is.null(spec$formula)) {
    return(list())
  }
  scope <- environment(spec$formula)
  lapply(cluster_terms(spec$formula), function(calls) {
    columns <- Map(cluster_column, calls, names(calls), list(data), list(scope))
    common_height(columns)
    Reduce(paired_labels, columns)
  })
}

cluster_column <- function(call, label, data, scope) {
  x <- with_context(eval(call, data, scope), {
    absent <- function(symbol) is.null(look_up(symbol, data, scope))
    if (is.list(data)) {
      check_has_columns(names(data), Filter(absent, free_symbols(call)), "data")
    }
    paste0("Cannot evaluate `", label, "` in `vcov`")
  })
  # Doubles would merge identifiers beyond 2^53, so these go by their bits.
  if (inherits(x, "integer64")) {
    loadNamespace("bit64")
    x <- paired_labels(x, x)
  }
  x <- as_stored(x)
  if (is.null(x) || !is.atomic(x) || length(x) != NROW(x)) {
    abort(
      "`", label, "` in `vcov` is a ", class(x)[1L], ", but clusters need a ",
      "vector with one label for each row."
    )
  }
  if (is.null(dim(x))) x else `dim<-`(x, NULL)
}

paired_labels <- function(a, b) {
  pairs <- engine(cpp_number_pairs(as_label_numbers(a), as_label_numbers(b)))
  if (anyNA(a) || anyNA(b)) pairs[is.na(a) | is.na(b)] <- NA
  pairs
}

# Doubles or integers that are equal where the labels are.
as_label_numbers <- function(x) {
  if (is.character(x)) {
    # The same text may come in several encodings.
    found <- cpp_number_strings(x)
    distinct <- unclass(x)[found$first]
    match(distinct, distinct)[found$codes]
  } else if (is.complex(x) || is.raw(x)) {
    match(x, x)
  } else {
    x
  }
}
