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
  places <- c("estimate", "lwr", "upr", "decision", "detection")
  places <- intersect(names(x), places)
  # rbind() keeps the first table's attributes, whatever fits the rest are from.
  own <- length(scales) && all(x$response %in% scales$readings)
  if (own && length(places)) {
    writeLines(strwrap(paste0(
      "`response` is ", scales$response, ", but ", enumerate(places),
      if (length(places) > 1L) " are " else " is ", scales$along, " itself."
    )))
  }
  invisible(x)
}
