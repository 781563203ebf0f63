# One formula for each order of a basis in its first term. The *order* is the
# number of columns that the term has.

first_term_rule <- paste(
  "The first term of `formula` gets the basis, so it must be one numeric",
  "variable that is in no other term, as in `y ~ x + group`."
)

# terms() puts interactions last, so the first as written is known by its
# variable.
check_first_term <- function(terms) {
  uses <- cbind(attr(terms, "factors") > 0L)
  first <- match(TRUE, rowSums(uses) > 0L)
  alone <- !is.na(first) && sum(uses[first, ]) == 1L
  if (!alone || attr(terms, "order")[uses[first, ]] > 1L) abort(first_term_rule)
}

bases <- c("poly", "rbf", "ns")

# The term that gives `x` a basis, in a formula whose environment is `home`.
basis_term <- function(basis, x, order, home) {
  if (basis == "poly") {
    return(call("poly", x, order, raw = TRUE))
  }
  package <- if (basis == "ns") "splines" else "likelm"
  name <- as.name(basis)
  if (!identical(get0(basis, home), getExportedValue(package, basis))) {
    name <- call("::", as.name(package), name)
  }
  as.call(list(name, x, order))
}

# The formula of `terms` with a basis for its first term. At order 0 that
# is taken out again, so that every order has the same variables and rows.
order_formula <- function(terms, order, basis = "poly") {
  check_first_term(terms)
  variables <- as.list(attr(terms, "variables"))[-1L]
  join <- function(parts, by) Reduce(function(a, b) call(by, a, b), parts)
  parts <- lapply(asplit(attr(terms, "factors") > 0L, 2L), function(uses) {
    join(variables[uses], ":")
  })
  home <- environment(terms)
  parts[[1L]] <- basis_term(basis, parts[[1L]], max(order, 1), home)
  right <- join(c(parts, variables[attr(terms, "offset")]), "+")
  if (order == 0L) right <- call("-", right, parts[[1L]])
  if (attr(terms, "intercept") == 0L) right <- call("-", right, 1)
  as.formula(call("~", terms[[2L]], right), home)
}
