new_fit <- function(model, call, coef, class, ...) {
  design <- model$design
  names(coef) <- design$names
  # A formula object in the call would drag its environment along.
  if (inherits(call$formula, "formula")) attributes(call$formula) <- NULL
  fit <- c(
    list(coefficients = coef, ...), model,
    list(
      weights = frame_weights(model$frame), na.action = model$frame$omitted,
      assign = design$assign, contrasts = design$contrasts, call = call,
      format = saved_format
    )
  )
  class(fit) <- class
  fit
}
