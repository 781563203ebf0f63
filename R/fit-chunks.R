#' Fit data that is never in memory at once
#'
#' A *chunk* is a set of rows that is small enough for memory. A fit needs only
#' a few sums over the rows, called *moments* (see [likelm_moments()]). So this
#' reads each chunk k once, adds its moments to the total, and at the end solves
#' \deqn{\Big(\sum_k X_k^T A_k X_k\Big) \hat w = \sum_k X_k^T A_k t_k.}
#' Memory holds one chunk and about \eqn{p^2} numbers, however many rows there
#' are. [likelm-notation] defines the symbols.
#'
#' @section The cuts do not matter:
#' However the rows are cut into chunks, the fit is the one that they would give
#' in memory, but for rounding in the last digits. Chunks may be empty or
#' sorted, or lack some of a factor's levels. `poly(x, k)` is worked out for all
#' the rows together. Anything that could make the fit depend on the cuts is an
#' error:
#'
#' * A term, weight or subset in which a row's value depends on other rows, such
#'   as `x - mean(x)`, `scale(x)`, `cut(x, 3)` or `ns(x, df = 4)`. Give the
#'   numbers themselves: `ns(x, knots = 2:3, Boundary.knots = c(0, 5))`. likelm
#'   detects such a term by trying it on real and made-up rows: alone, in
#'   another order, and in a long run.
#' * A variable that is not in the data. Constants may be outside it, and must
#'   be the same for every chunk.
#' * A column that changes its type, units or time zone. Integer and double are
#'   one type, and a column that is all `NA` has none.
#'
#' The levels of text and of `factor(x)` are sorted over all the rows. Factors
#' keep the order of their levels. If chunks give a factor different levels, the
#' fit has them all. They are sorted if each chunk's were, and are otherwise in
#' order of appearance. An ordered factor's levels must agree between chunks.
#' Levels are matched by their exact text, so trim spaces and unify spellings in
#' `read`.
#'
#' @section Errors and interrupts:
#' If a chunk is bad, the work before it is not lost. The error has class
#' `likelm_chunk_error`, and two fields. `chunk` is the number of the first
#' chunk that was not added, and `moments` has those of all the chunks before
#' it. Catch the error with [tryCatch()], mend the chunk, and [merge()] those
#' moments with the moments of the rest. An interrupt has the same fields.
#' `vignette("big-data")` has an example.
#'
#' @inheritParams likelm
#' @param formula A model formula with one response.
#' @param source Where the chunks come from:
#'   * a list of data frames;
#'   * a function that returns the next data frame, and `NULL` at the end;
#'   * file paths, or any vector or list, with `read`;
#'   * a result from `DBI::dbSendQuery()`, which is fetched but not cleared.
#'     A warning from the database is an error, since it may have changed
#'     values;
#'   * an Arrow stream, from nanoarrow or as arrow's `RecordBatchReader`;
#'   * a sparklyr table. Each partition is summarised on its executor, which
#'     needs R and likelm, and must fit in memory there.
#' @param subset A condition on the columns, true in the rows to use.
#' @param na.action `na.omit` or `na.exclude` to drop incomplete rows, or
#'   `na.fail` to refuse them.
#' @param read A function, such as [read.csv()] or [readRDS()], that makes a
#'   data frame from one element of a vector or list `source`.
#' @param cluster A cluster from [parallel::makeCluster()] or
#'   `mirai::make_cluster()`, whose workers have likelm installed. Each calls
#'   `read` itself, and sends back only moments.
#' @param chunk_size How many rows to fetch from a database at a time.
#' @param noise,vcov Refused, since they need each row's residual, and the
#'   chunks are read only once.
#' @return A fit of class `likelm`, with no residuals or fitted values.
#' @examples
#' chunks <- split(olympic100m, olympic100m$year > 1950)
#' likelm_chunks(time ~ year, chunks)
#'
#' files <- tempfile(names(chunks), fileext = ".csv")
#' for (i in 1:2) write.csv(chunks[[i]], files[i], row.names = FALSE)
#' coef(likelm_chunks(time ~ poly(year, 2), files, read = read.csv))
#' unlink(files)
#' @export
likelm_chunks <- function(formula, source, subset, weights,
                          na.action, # nolint: object_name_linter.
                          offset, contrasts = NULL, sigma = NULL, read = NULL,
                          cluster = NULL, chunk_size = 1e5, noise = NULL,
                          vcov = NULL) {
  if (!is.null(read_noise(noise)) || !is.null(read_vcov(vcov))) {
    abort_needs_rows()
  }
  if (!is.null(sigma)) check_positive(sigma)
  if (!is.null(contrasts)) check_contrasts(contrasts, names(contrasts))
  call <- match.call()
  moments <- summarize_source(environment(), parent.frame(), call, "source")
  home <- environment(as_model_formula(formula, parent.frame()))
  model <- withCallingHandlers(
    fit_model(with_home(moments_model(moments, contrasts), home)),
    likelm_error = function(e) {
      abort(conditionMessage(e), fields = list(moments = moments))
    }
  )
  new_likelm(model, call, sigma)
}
