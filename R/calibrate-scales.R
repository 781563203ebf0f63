# A formula such as log(y) ~ log(x) takes readings as log(y), yet is solved for
# x itself. A table of those says so when it prints.
with_scales <- function(table, band) {
  response <- fit_terms(band$fit)[[2L]]
  if (is.name(response)) {
    return(table)
  }
  scales <- list(
    response = deparse1(response), along = band$along, readings = table$response
  )
  structure(table, scales = scales, class = c("likelm_scaled", "data.frame"))
}

#' @export
print.likelm_scaled <- function(x, ...) {
  taken <- names(c(formals(print.data.frame), formals(print.default)))
  check_dots(..., .accept = taken)
  NextMethod()
  scales <- attr(x, "scales")
  places <- intersect(names(x), c("estimate", "lwr", "upr", "decision", "detection"))
  # rbind() keeps the first table's attributes, whatever fits the rest are from.
  if (length(places) && length(scales) && all(x$response %in% scales$readings)) {
    writeLines(strwrap(paste0(
      "`response` is ", scales$response, ". ", enumerate(places), ": ",
      scales$along, " itself, not transformed."
    )))
  }
  invisible(x)
}
