# A comparison's marks in knitr::kable(), which is not generic. It calls
# as.data.frame(), rounds each column whose first class is "numeric", and then
# calls format(). Every other caller gets plain numbers.

#' @export
as.data.frame.likelm_comparison <- function(x, ...) {
  picks <- best_rows(x)
  table <- NextMethod()
  for_kable <- isNamespaceLoaded("knitr") &&
    identical(sys.function(sys.parent()), knitr::kable)
  for (name in if (for_kable) names(picks)) {
    table[[name]] <- structure(
      table[[name]],
      pick = picks[[name]], class = c("numeric", "likelm_marked")
    )
  }
  table
}

#' @export
format.likelm_marked <- function(x, ...) {
  marks <- ifelse(seq_along(x) == attr(x, "pick"), "*", "")
  paste0(format(as.vector(x), ...), marks)
}
