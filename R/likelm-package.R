#' @section Options:
#' * `likelm.threads`: how many threads a call may use; 2 by default. On one
#'   kernel, results have the same bits for any count.
#' * `likelm.kernel`: `"avx512"`, `"avx2"` or `"baseline"`; by default the
#'   widest that the processor runs.
#' * `likelm.memory`: the bytes that one piece of work may take; `4e9` by
#'   default. Larger work is refused before it starts. That limits a design to
#'   about 7,000 columns, and also limits the number of folds, of a profile's
#'   points, and of the draws of [simulate()], [sample_coef()] and
#'   [sampling_distribution()].
#' * `likelm.progress`: whether long work shows its progress; by default, in
#'   interactive use.
#'
#' @section Conditions:
#' Errors have class `likelm_error` and warnings `likelm_warning`. An argument
#' that a method does not know is an error, so a misspelt one cannot go unseen.
#' @useDynLib likelm, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @import stats
#' @aliases NULL likelm-package
#' @keywords internal
"_PACKAGE"
