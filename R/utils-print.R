# Pieces of printed output.

formatter <- function(digits) function(value) format(value, digits = digits)

wrapped <- function(lines) if (length(lines)) strwrap(lines)

percent_labels <- function(p) {
  paste(format(100 * p, trim = TRUE, scientific = FALSE, digits = 3), "%")
}

print_heading <- function(title, call) {
  # do.call() puts whole columns in a call.
  lines <- deparse(call, nlines = 6L)
  if (length(lines) == 6L) lines[6L] <- "    ..."
  cat(title, "\nCall: ", paste(lines, collapse = "\n"), "\n\n", sep = "")
}

print_coefficients <- function(coef, title, digits) {
  if (!length(coef)) {
    return(cat("No coefficients\n\n"))
  }
  cat(title, ":\n", sep = "")
  print(format(coef, digits = digits), print.gap = 2L, quote = FALSE)
  cat("\n")
}

# print() hands its own arguments on to the method of each element of a list.
print_arguments <- setdiff(names(formals(print.default)), c("x", "..."))
