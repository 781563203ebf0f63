#' Plot a comparison of models
#'
#' @param x The result of [compare_orders()] or [compare_models()].
#' @param type `"criteria"` draws AIC, AICc and BIC; `"errors"` the validation
#'   errors beside that on the training rows; `"likelihood"` the log-likelihood
#'   and any evidence. Each criterion's choice is ringed. `"fits"` draws every
#'   fit with its bands: on the same y axis, in a grid or in the current layout
#'   if that has several panels.
#' @param ... Arguments of [plot.default()], and for `"fits"` those of
#'   [plot.likelm()], such as `truth`.
#' @param legend Whether to draw the key.
#' @return What was drawn, invisibly: columns of `x`, or for `"fits"` a list of
#'   what [plot.likelm()] returns.
#' @examples
#' orders <- compare_orders(time ~ year, olympic100m, orders = 1:6)
#' plot(orders)
#' plot(orders, "errors")
#' plot(orders, "fits")
#' @export
plot.likelm_comparison <- function(x,
                                   type = c(
                                     "criteria", "errors", "likelihood", "fits"
                                   ),
                                   ..., legend = type != "fits") {
  type <- check_choice(type, c("criteria", "errors", "likelihood", "fits"))
  draw_picture(picture(x, type, ..., legend = legend))
}

# nolint start: object_name_linter.
#' @export
picture.likelm_comparison <- function(x, type = "criteria", ...,
                                      legend = type != "fits") {
  # nolint end
  check_comparison(x, "x")
  type <- check_choice(type, c("criteria", "errors", "likelihood", "fits"))
  if (type == "fits") {
    return(compared_fits_picture(x, legend = legend, ...))
  }
  style <- plot_style(..., legend = legend)
  panel <- comparison_panels[[type]]
  shown <- c(x)[intersect(panel$columns, names(x))]
  shown <- Filter(function(values) any(is.finite(values)), shown)
  if (!length(shown)) {
    abort("No model has a value for `type = \"", type, "\"`. Try another type.")
  }
  orders <- x[["order"]]
  picks <- best_rows(x)
  layers <- series_layers(
    orders %||% seq_len(nrow(x)),
    setNames(shown, sub("^variance$", "training", names(shown))), style,
    picks[names(picks) %in% names(shown)],
    lty = if (is.null(orders)) 0L else 1L
  )
  new_picture(value = as_data_frame(c(c(x)[1L], shown)), new_panel(
    layers, style,
    ticks = orders, levels = if (is.null(orders)) x$model,
    xlab = if (is.null(orders)) "" else "Order", ylab = panel$label,
    log = if (type == "errors" && spans_a_decade(shown)) "y" else ""
  ))
}

comparison_panels <- list(
  criteria = list(columns = c("AIC", "AICc", "BIC"), label = "Criterion"),
  errors = list(
    columns = c("variance", "loo", "kfold", "holdout"),
    label = "Mean squared error"
  ),
  likelihood = list(columns = c("logLik", "evidence"), label = "Log-likelihood")
)

# The panels share a y axis, so that their bands can be compared by eye.
compared_fits_picture <- function(table, ..., main = NULL) {
  names <- table[["model"]] %||% paste("Order", table$order)
  pictures <- Map(function(row, title) {
    fit <- without_exact_warning(compared_fit(table, row))
    model_picture(fit, "fit", ..., main = title)
  }, seq_along(names), rep_len(main %||% names, length(names)))
  joined <- join_pictures(pictures)
  if (!"ylim" %in% ...names()) {
    shared <- range(sapply(joined$panels, function(panel) panel$axes$ylim))
    for (i in seq_along(names)) joined$panels[[i]]$axes$ylim <- shared
  }
  new_picture(setNames(joined$panels, names), joined$value)
}
