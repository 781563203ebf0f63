# A `robust_model` is least squares with a sandwich covariance. Its `robust`
# field is what robust_meat() gave.
# nolint start: object_name_linter.

#' @export
estimate.robust_model <- function(model) {
  model <- NextMethod()
  model$noise$df <- model$robust$df
  model
}

#' @export
traits.robust_model <- function(model) {
  replace(NextMethod(), "classical", FALSE)
}

#' @export
coef_root.robust_model <- function(model) adjusted_coef_root(model)

#' @export
row_root.robust_model <- function(model) adjusted_row_root(model)

#' @export
classical_model.robust_model <- function(model) {
  as_kind(model, "ml_model", robust = NULL)
}

#' @export
effect_covariance.robust_model <- function(model) {
  list(
    effects = model$solution$effects[!model$solution$aliased],
    root = model$robust$root, sequential = diag(1, model$rank)
  )
}
# nolint end

# `spec` is from read_vcov(), and `columns` are its clusters. The rows of a
# `fresh` fit cannot have changed, so they are not checked.
as_robust <- function(model, spec, columns, fresh = FALSE) {
  if (!is.null(known_sd(model)) || has_varying_noise(model)) abort_two_noises()
  check_keeps_rows(model)
  model$weights <- frame_weights(model$frame)
  frame <- if (fresh) model$frame else training_frame(model)
  robust <- robust_meat(model, spec, columns, frame)
  as_kind(model, c("robust_model", "ml_model"), robust = robust)
}

abort_two_noises <- function() {
  abort(
    "`sigma`, `noise` and `vcov` each say what the noise is like, so a fit ",
    "takes just one of them."
  )
}

# The model with the covariance that a method's `vcov` argument asks for.
with_vcov <- function(fit, vcov) {
  if (is.null(vcov)) {
    return(fit)
  }
  spec <- read_vcov(vcov)
  if (has_varying_noise(fit)) abort_two_noises()
  fit <- classical_model(fit)
  if (is.null(spec)) {
    return(fit)
  }
  check_keeps_rows(fit)
  data <- fit$data
  detached <- is.null(fit$home) || identical(fit$call$data, rows_so_far)
  if (detached && !is.null(fit$terms) && spec$type == "cluster") {
    # A loaded fit, or one from add_rows(), has no data but its own columns.
    data <- training_symbols(fit)
    lost <- setdiff(all.vars(spec$formula), names(data))
    if (length(lost)) abort_not_saved(lost[1L], "not in the model")
    fit$frame$origin <- NULL
  }
  as_robust(fit, spec, cluster_columns(spec, data))
}

# In words, if they are not the classical ones.
errors_note <- function(fit) {
  if (!is.null(fit$robust)) {
    paste0(
      "Standard errors are ", fit$robust$label, ", on ",
      with_commas(fit$robust$df), " degrees of freedom."
    )
  }
}

robust_label <- function(fit) fit$robust$label
