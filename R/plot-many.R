#' Plot many fits, or a fit with absorbed factors
#'
#' For many fits, `"fits"` draws each one's mean against the predictor, and so
#' needs a model with just one numeric predictor. Of more than 200 fits it draws
#' 200, evenly spread through their order. `"coef"` shows how a coefficient
#' varies: as estimates with confidence intervals for up to 30 fits, and as a
#' histogram for more.
#'
#' With absorbed factors, the plot is of the response against the fitted values.
#'
#' @param x Many fits ([one_fit()]), or a fit with absorbed factors
#'   ([group_effects()]).
#' @param type `"fits"` or `"coef"`. The default is `"fits"` where that can be
#'   drawn and no `parm` is given.
#' @param parm The coefficient for `"coef"`, by name or number. The default is
#'   the first after the intercept.
#' @param level The confidence level of the intervals.
#' @param ... Arguments of [plot.default()], and `legend = FALSE` for no key.
#' @return `x`, invisibly.
#' @examples
#' trees <- likelm(circumference ~ age, Orange, by = ~Tree)
#' plot(trees)
#' plot(trees, parm = "age")
#' @export
plot.likelm_many <- function(x, type = NULL, parm = NULL, level = 0.95, ...) {
  draw_picture(picture(x, type = type, parm = parm, level = level, ...))
}

# nolint start: object_name_linter.
#' @export
picture.likelm_many <- function(x, type = NULL, parm = NULL, level = 0.95,
                                ...) {
  style <- plot_style(...)
  check_level(level)
  fit <- as_model(x)
  along <- sole_predictor(fit)
  type <- type %||% if (is.null(parm) && length(along)) "fits" else "coef"
  panel <- if (check_choice(type, c("fits", "coef")) == "coef") {
    coef_spread_panel(fit, parm, level, style)
  } else if (length(along) && is.null(parm)) {
    many_fits_panel(x, fit, along, style)
  } else {
    abort(
      "`type = \"fits\"` needs a model with one numeric predictor, and takes ",
      "no `parm`. Use `type = \"coef\"`, or plot one_fit()."
    )
  }
  new_picture(panel, value = x)
}

#' @rdname plot.likelm_many
#' @export
plot.likelm_absorbed <- function(x, ...) draw_picture(picture(x, ...))

#' @export
picture.likelm_absorbed <- function(x, ...) {
  style <- plot_style(...)
  fit <- as_model(x)
  rows <- list(x = fit$fitted.values, y = fit$fitted.values + fit$residuals)
  layers <- list(
    data = new_layer("points", rows, style = style),
    fit = new_layer(
      "rule", list(intercept = 0, slope = 1), "observed = fitted",
      col = plot_colours[["fit"]], lty = 1L, lwd = 2
    )
  )
  panel <- new_panel(
    layers, style,
    xlab = "Fitted value, with the absorbed effects", ylab = response_name(fit)
  )
  new_picture(panel, value = x)
}
# nolint end

many_fits_panel <- function(fits, fit, along, style) {
  rows <- training_symbols(fit)
  names <- fit_names(fit)
  shown <- evenly(length(names), 200L)
  found <- if (is_by_group(fit)) group_curves else response_curves
  found <- lapply(found(fits, fit, rows, along, shown), function(data) {
    replace(data, "x", list(as.double(data$x)))
  })
  few <- length(shown) <= 7L
  colours <- if (few) group_colours(length(shown)) else plot_colours[["fit"]]
  if (few) found$lines$group <- as_group(found$lines$piece, names)
  if (is_by_group(fit)) names <- paste(keys_label(fit), "=", names)
  point_colours <- if (few) colours[found$points$piece] else "#BFBFBF"
  layers <- list(
    data = new_layer(
      "points", found$points[c("x", "y")],
      col = point_colours, style = style
    ),
    fits = new_layer(
      "line", found$lines, if (few) names,
      col = colours, lwd = if (few) 2 else 0.7, style = style
    )
  )
  new_panel(
    layers, style,
    xlab = along, like = rows[[along]],
    ylab = if (is_by_group(fit)) response_name(fit) else "Response",
    note = if (length(shown) < length(names)) {
      paste(length(shown), "of", count_of(length(names), "fit"))
    }
  )
}

curve_points <- 41L

# The `points` and `lines` of the fits `shown`, as `piece` 1, 2, ... Each
# group's line spans its own rows.
group_curves <- function(fits, fit, rows, along, shown) {
  piece <- match(row_groups(fit), shown)
  own <- which(!is.na(piece))
  x <- rows[[along]]
  grids <- lapply(split(x[own], piece[own]), axis_grid_over)
  pieces <- rep(seq_along(shown), each = curve_points)
  newdata <- rows[match(pieces, piece), , drop = FALSE]
  newdata[[along]] <- as_type_of(unlist(grids, use.names = FALSE), x)
  y <- row_response(fit, rows_for(fit))
  list(
    points = list(x = x[own], y = y[own], piece = piece[own]),
    lines = list(
      x = newdata[[along]], piece = pieces,
      y = predict(fits, newdata, rankdeficient = "NA")
    )
  )
}

response_curves <- function(fits, fit, rows, along, shown) {
  x <- rows[[along]]
  grid <- as_type_of(axis_grid_over(x), x)
  stacked <- function(x, y) {
    pieces <- rep(seq_along(shown), each = length(x))
    list(x = rep(x, length(shown)), y = c(y[, shown]), piece = pieces)
  }
  newdata <- as_data_frame(setNames(list(grid), along))
  list(
    points = stacked(x, response_matrix(fit)),
    lines = stacked(grid, suppressWarnings(predict(fits, newdata)))
  )
}

axis_grid_over <- function(x) axis_grid(range(x), curve_points)

coef_spread_panel <- function(fit, parm, level, style) {
  terms <- coef_names(fit)
  j <- match_parm(parm %||% min(1L + has_intercept(fit), length(terms)), terms)
  if (length(j) != 1L) abort("`parm` must be one coefficient.")
  estimates <- fit_table(fit)$coef[, j]
  if (all(is.na(estimates))) abort("No fit estimates `", terms[j], "`.")
  label <- coefficient_label(terms[j])
  if (length(estimates) > 30L) {
    bins <- graphics::hist(estimates, breaks = 30L, plot = FALSE)
    fill <- tint(plot_colours[["fit"]], 0.5)
    layers <- list(estimates = histogram_layer(bins, NULL, fill, bins$counts))
    return(new_panel(layers, style, xlab = label, ylab = "Fits"))
  }
  places <- seq_along(estimates)
  limits <- many_limits(fit, level)[(places - 1L) * length(terms) + j, ]
  dim(limits) <- c(length(places), 2L)
  layers <- list(
    confidence = new_layer(
      "bars", list(x = places, lower = limits[, 1L], upper = limits[, 2L]),
      paste0(100 * level, "% confidence")
    ),
    estimates = new_layer(
      "points", list(x = places, y = estimates),
      style = style
    )
  )
  new_panel(
    layers, style,
    xlab = keys_label(fit), ylab = label, levels = fit_names(fit)
  )
}

keys_label <- function(fit) paste(names(fit_keys(fit)), collapse = "/")
