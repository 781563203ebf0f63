# What a reader of the estimates must also know.
fit_notes <- function(fit) {
  is_ml <- traits(fit)$is_ml
  fit <- unclass(fit)
  c(
    if (is_absorbed(fit)) absorbed_note(fit), rows_notes(fit),
    aliased_note(fit), errors_note(fit),
    if (is_ml && is_exact(fit)) exact_fit_note(fit)
  )
}

rows_notes <- function(fit) {
  dropped <- fit$dropped %||% length(fit$na.action)
  weightless <- fit$weightless %||%
    if (is.null(fit$frame$positive)) 0 else sum(fit$weights == 0)
  c(
    rows_note(dropped, "dropped for missing values."),
    rows_note(weightless, "of weight 0 not counted.")
  )
}

exact_fit_note <- function(fit) {
  paste0(
    "The fit is exact: ",
    if (fit$df.residual == 0) {
      "there are as many coefficients as rows"
    } else {
      "the residuals are no larger than the rounding of the data"
    },
    ". The likelihood has no maximum, and there are no tests."
  )
}

rows_note <- function(count, fate) {
  if (count > 0) paste(count_of(count, "row"), fate)
}

aliased_note <- function(fit) {
  names <- aliased_names(fit)
  if (!length(names)) {
    return(NULL)
  }
  paste0(
    "Aliased with ", if (is_absorbed(fit)) "the absorbed effects or ",
    "earlier columns, and so NA: ", enumerate(names), ".",
    if (any(grepl("^I\\(.*\\^", names, useBytes = TRUE))) {
      " R has rounded these powers; poly(x, k, raw = TRUE) keeps them exact."
    }
  )
}
