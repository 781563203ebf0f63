#' Summarise rows, to merge and fit later
#'
#' A fit needs only a few sums over its rows, called their *moments*. In the
#' symbols of [likelm-notation], they are
#' \deqn{X^T A X, \quad X^T A t, \quad t^T A t, \quad \sum_i \log a_i, \quad n.}
#' `likelm_moments()` computes them, to about 32 digits. `merge()` adds those of
#' several sets of rows, in any order, to give the moments of them all.
#' [likelm()], [likelm_ridge()] and [likelm_bayes()] take them in place of a
#' formula and data; `contrasts` and `sigma` are given there.
#'
#' Moments are plain R data, which [saveRDS()] can save. Their size grows as
#' \eqn{p^2}, but not with the number of rows. They hold the constants and
#' functions that the formula uses, but no rows. Their fit has no residuals or
#' fitted values, and whatever needs those says so.
#'
#' Moments are not anonymous. They hold the labels of factors. A variable in a
#' polynomial or an interaction is centred on a few of its real values in each
#' group (its degree plus one), and those are kept too. Sums over a very small
#' group also give its rows away. Check this before you share moments of private
#' data.
#'
#' @inheritSection likelm_chunks The cuts do not matter
#' @inheritSection likelm_chunks Errors and interrupts
#' @inheritParams likelm_chunks
#' @param data A data frame, or any `source` of [likelm_chunks()].
#' @param x,y Moments of one model, on rows that do not overlap.
#' @param ... For `merge()`, more moments. For `print()`, not used.
#' @return An object of class `likelm_moments`. Its fields are private.
#' @examples
#' early <- likelm_moments(time ~ year, olympic100m[1:10, ])
#' late <- likelm_moments(time ~ year, olympic100m[-(1:10), ])
#' all <- merge(early, late)
#' all
#' likelm(all)
#' @export
likelm_moments <- function(formula, data, subset, weights,
                           na.action, # nolint: object_name_linter.
                           offset, read = NULL, cluster = NULL,
                           chunk_size = 1e5) {
  summarize_source(environment(), parent.frame(), match.call(), "data")
}

#' @rdname likelm_moments
#' @export
print.likelm_moments <- function(x, ...) {
  check_dots(..., .accept = print_arguments)
  writeLines(describe_moments(current_format(x)))
  invisible(x)
}

#' @rdname likelm_moments
#' @export
merge.likelm_moments <- function(x, y, ...) {
  if (!is.null(...names())) {
    do.call(check_dots, c(Filter(Negate(is.object), list(...)), .accept = ""))
  }
  parts <- c(list(x), if (!missing(y)) list(y), list(...))
  for (part in parts) {
    if (!inherits(part, "likelm_moments")) {
      abort(
        "Moments merge only with other moments, not with a ", class(part)[1L],
        ". Summarise rows with likelm_moments() first."
      )
    }
  }
  Reduce(add_moments, lapply(parts, current_format))
}

# The moments of the source that is the argument `name` of a function's frame.
summarize_source <- function(arguments, caller, call, name) {
  given <- given_values(arguments, c("formula", name, "na.action"))
  source <- given[[name]]
  given[[name]] <- NULL
  request <- read_request(arguments, caller, call, given)
  check_row_action(request$na_action)
  check_count(arguments$chunk_size, "chunk_size")
  read <- arguments$read
  if (!is.null(arguments$cluster)) {
    items <- as_items(source, read, name)
    summarize_on_cluster(request, items, arguments$cluster)
  } else if (!is.null(read) || is_items(source)) {
    summarize_chunks(request, item_reader(as_items(source, read, name)))
  } else if (is.data.frame(source)) {
    chunk_moments(request, source, NULL)
  } else if (inherits(source, "tbl_spark")) {
    summarize_on_spark(request, source)
  } else {
    summarize_chunks(request, stream_reader(source, arguments$chunk_size, name))
  }
}

check_row_action <- function(na_action) {
  if (na_action_kind(na_action) == "own") {
    abort(
      "`na.action` must be na.omit, na.exclude or na.fail: another function ",
      "could fill in values from a part of the rows. Apply it beforehand."
    )
  }
}
