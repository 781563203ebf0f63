# Rows for `newdata`, whose column `along` may run past where the formula is
# defined. Where a term or a part of one is infinite, as log(x) is at 0, the row
# is incomplete rather than an error.
defined_rows <- function(fit, newdata, along) {
  recipe <- fit$recipe
  parts <- lapply(recipe$calls[which(in_mean(fit$design))], calls_on, along)
  for (part in c(as.name(along), unique(unlist(parts)))) {
    value <- unclass(try_quietly(eval(part, newdata, recipe$scope)))
    if (!is.double(value) || NROW(value) != nrow(newdata)) next
    infinite <- (which(is.infinite(value)) - 1) %% nrow(newdata) + 1
    if (length(infinite)) newdata[[along]][infinite] <- NA
  }
  suppressWarnings(rows_for(fit, newdata))
}

# The calls within `call` that read `symbol`, each after those that it contains.
calls_on <- function(call, symbol) {
  if (is.call(call) && symbol %in% free_symbols(call)) {
    c(unlist(lapply(as.list(call)[-1L], calls_on, symbol)), call)
  }
}
