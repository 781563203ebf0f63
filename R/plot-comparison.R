#' Plot a comparison of models
#'
#' @param x The result of [compare_orders()] or [compare_models()].
#' @param type `"criteria"` draws AIC, AICc and BIC; `"errors"` the validation
#'   errors beside that on the training rows; `"likelihood"` the log-likelihood
#'   and any evidence. Each criterion's choice is ringed. `"fits"` draws every
#'   fit with its bands: in a grid, or in the current layout if that has several
#'   panels.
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
  check_comparison(x, "x")
  type <- check_choice(type, c("criteria", "errors", "likelihood", "fits"))
  if (type == "fits") {
    return(plot_compared_fits(x, legend = legend, ...))
  }
  style <- plot_style(...)
  panel <- comparison_panels[[type]]
  shown <- c(x)[intersect(panel$columns, names(x))]
  shown <- Filter(function(values) any(is.finite(values)), shown)
  if (!length(shown)) {
    abort("No model has a value for `type = \"", type, "\"`. Try another type.")
  }
  orders <- x[["order"]]
  at <- orders %||% seq_len(nrow(x))
  picks <- best_rows(x)
  on_log <- type == "errors" && spans_a_decade(shown)
  draw_series(
    at, setNames(shown, sub("^variance$", "training", names(shown))), style,
    legend, picks[names(picks) %in% names(shown)],
    xlab = if (is.null(orders)) "" else "Order", ylab = panel$label, xaxt = "n",
    xlim = range(at) + if (is.null(orders)) c(-0.5, 0.5) else 0,
    lty = if (is.null(orders)) 0L else 1L,
    log = if (on_log) "y" else ""
  )
  draw_ticks(at, orders %||% x$model, style)
  invisible(as_data_frame(c(c(x)[1L], shown)))
}

comparison_panels <- list(
  criteria = list(columns = c("AIC", "AICc", "BIC"), label = "Criterion"),
  errors = list(
    columns = c("variance", "loo", "kfold", "holdout"),
    label = "Mean squared error"
  ),
  likelihood = list(columns = c("logLik", "evidence"), label = "Log-likelihood")
)

plot_compared_fits <- function(table, ..., main = NULL) {
  count <- nrow(table)
  if (prod(graphics::par("mfrow")) == 1L && count > 1L) {
    # Setting a layout resets cex and mex, so they are put back after it.
    before <- graphics::par(c("mfrow", "cex", "mex", "mar", "mgp", "tcl"))
    on.exit(graphics::par(before))
    graphics::par(
      mfrow = pmin(rev(grDevices::n2mfrow(count)), 3:4),
      mar = c(3.2, 3.4, 2, 0.8), mgp = c(2.1, 0.6, 0), tcl = -0.3
    )
  }
  titles <- main %||% table[["model"]] %||% paste("Order", table$order)
  invisible(Map(function(row, title) {
    fit <- without_exact_warning(compared_fit(table, row))
    plot_model(fit, "fit", ..., main = title)
  }, seq_len(count), rep_len(titles, count)))
}
