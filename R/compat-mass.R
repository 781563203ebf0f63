# Methods for MASS::stepAIC(), whose defaults would refit for every term.
# nolint start: object_name_linter.

#' @exportS3Method MASS::dropterm
dropterm.likelm <- function(object, ..., sorted = FALSE) {
  mass_table(drop1(object, ...), sorted)
}

#' @exportS3Method MASS::addterm
addterm.likelm <- function(object, ..., sorted = FALSE) {
  mass_table(add1(object, ...), sorted)
}
# nolint end

mass_table <- function(table, sorted) {
  check_flag(sorted)
  names(table) <- sub("value", "Value", sub(">", "", names(table)))
  if (sorted) table[order(table$AIC %||% table$Cp), ] else table
}
