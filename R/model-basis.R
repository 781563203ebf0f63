# Terms that choose their columns by looking at the rows, as poly(x, 3) and
# scale(x) do. Their coefficients mean something else on other rows.

# A posterior from other rows is no prior for such a term. It is known by a mean
# for each coefficient, with either a named covariance matrix, as vcov() gives,
# or a term of several columns, whose means nobody knows beforehand. Any other
# such prior may have been written by hand, and so gets only a warning.
check_not_posterior <- function(model, settings) {
  if (length(settings$mean) == 1L && is.null(names(settings$mean))) {
    return(invisible())
  }
  design <- model$design
  means <- by_coefficient(settings$mean, design$names, "prior_mean")
  terms <- setdiff(design$assign[means != 0], 0L)
  uses <- rowSums(design$pattern[, terms, drop = FALSE]) > 0L
  for (i in Filter(function(i) chooses_basis(model, i), which(uses))) {
    fault <- paste0(
      "`", names(design$variables)[i], "` chooses its columns from the rows ",
      "that it is fitted to, so a prior taken from another fit is about other ",
      "columns. Use add_rows() on that fit. "
    )
    if (design$variables[[i]]$pieces > 1L || !is.null(dimnames(settings$cov))) {
      abort(
        fault, "Or write the term so that its columns are fixed, as in ",
        "`poly(x, 2, raw = TRUE)`."
      )
    }
    warn(
      fault, "If you wrote the prior for these rows, make the term a column ",
      "of the data."
    )
  }
}

# Whether variable `i`, as the formula has it, depends on the rows as a whole.
chooses_basis <- function(model, i) {
  variable <- model$design$variables[[i]]
  call <- attr(model$terms, "variables")[[i + 1L]]
  # A factor's levels keep their meaning, unless they are cut from numbers.
  is_cut <- any(c("cut", "<", "<=", ">", ">=") %in% all.names(call))
  if (!is.call(call) || variable$kind == "factor" && !is_cut) {
    return(FALSE)
  }
  if (variable$kind == "polynomial") {
    call <- match.call(stats::poly, call)
    if (!variable$raw && is.null(call$coefs)) {
      return(TRUE)
    }
    call <- call$x
  }
  # Moments refuse every other such term.
  if (!has_rows(model)) {
    return(FALSE)
  }
  columns <- row_symbols(call, model$data, model$home, model$frame$height)
  scope <- constant_scope(call, columns, model$data, model$home)
  length(columns) > 0L && !passes_trial(call, columns, scope, FALSE)
}
