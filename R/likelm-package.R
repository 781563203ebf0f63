#' @section Options:
#' * `likelm.threads`: how many threads a call may use; 2 by default. On one
#'   kernel, results have the same bits for any count.
#' * `likelm.kernel`: `"avx512"`, `"avx2"` or `"baseline"`; by default the
#'   widest that the processor runs.
#' * `likelm.memory`: the bytes that a fit's p-by-p matrices may take; `4e9` by
#'   default, which is about 7,000 columns. A wider design is refused.
#' * `likelm.progress`: whether long work shows its progress; by default, in
#'   interactive use.
#'
#' @section Conditions:
#' Errors have class `likelm_error` and warnings `likelm_warning`.
#' @useDynLib likelm, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @import stats
#' @aliases NULL likelm-package
#' @keywords internal
"_PACKAGE"
