#' Draw any plot with ggplot2
#'
#' `ggplot2::autoplot()` takes whatever `plot()` takes in this package, and
#' draws the same picture. Add themes, labels and layers to it with `+`. Its
#' axes are fixed, so give `xlim` or `ylim` to make room for your layers. So are
#' its colours, which leaves the colour scale free for you. For a design of your
#' own, start from [plot_data()].
#'
#' Several panels become facets. Of the graphical arguments of `plot()`, these
#' apply: `xlim`, `ylim`, `log`, `main`, `sub`, `xlab`, `ylab`, `col`, `pch`,
#' `cex`, `bg`, `lty`, `lwd` and `legend`. For the rest, use ggplot2's themes.
#'
#' @param object Any object of this package that `plot()` draws.
#' @param ... The arguments of its `plot()` method, such as the type.
#' @return A ggplot.
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' library(ggplot2)
#' fit <- likelm(time ~ year, olympic100m)
#' autoplot(fit, xlim = c(1896, 2030)) +
#'   geom_point(aes(year, time), olympic100m_later, colour = "red")
#' autoplot(fit, "surface") + theme_minimal()
#' @exportS3Method ggplot2::autoplot
#' @rawNamespace S3method(ggplot2::autoplot,likelm_bayes,autoplot.likelm)
#' @rawNamespace S3method(ggplot2::autoplot,likelm_ridge,autoplot.likelm)
#' @rawNamespace S3method(ggplot2::autoplot,likelm_descent,autoplot.likelm)
#' @rawNamespace S3method(ggplot2::autoplot,likelm_profile,autoplot.likelm)
#' @rawNamespace S3method(ggplot2::autoplot,likelm_sampling,autoplot.likelm)
#' @rawNamespace S3method(ggplot2::autoplot,likelm_comparison,autoplot.likelm)
#' @rawNamespace S3method(ggplot2::autoplot,likelm_many,autoplot.likelm)
#' @rawNamespace S3method(ggplot2::autoplot,likelm_absorbed,autoplot.likelm)
#' @rawNamespace
#' S3method(ggplot2::autoplot,likelm_bias_variance,autoplot.likelm)
autoplot.likelm <- function(object, ...) { # nolint: object_name_linter.
  panels <- picture(object, ...)$panels
  honoured <- c(
    "xlim", "ylim", "log", "main", "sub", "xlab", "ylab", "col", "pch", "cex",
    "bg", "lty", "lwd"
  )
  unused <- setdiff(intersect(...names(), graphical_names()), honoured)
  if (length(unused)) {
    abort("Only plot() takes ", enumerate(unused), ". Use a ggplot2 theme.")
  }
  if (length(unique(lapply(panels, `[`, c("ticks", "levels", "like")))) > 1L) {
    abort("Facets cannot have these different kinds of x axis. Use plot().")
  }
  shared <- shared_axes(panels)
  notes <- paste(unique(unlist(lapply(panels, `[[`, "note"))), collapse = "; ")
  key <- do.call(c, lapply(unname(panels), `[[`, "key"))
  ggplot2::ggplot() +
    Map(gg_panel, panels, seq_along(panels), length(panels)) +
    gg_axes(panels[[1L]], shared) +
    gg_facets(panels, shared) +
    gg_key(key[!duplicated(lapply(key, `[[`, "label"))], panels[[1L]]) +
    ggplot2::labs(
      x = shared$xlab, y = shared$ylab, title = shared$main,
      subtitle = if (nzchar(notes)) paste(strwrap(notes, 60L), collapse = "\n"),
      caption = shared$sub
    ) +
    ggplot2::theme_classic() +
    ggplot2::theme(
      legend.position = if (length(panels) > 1L) "bottom" else "right",
      plot.subtitle = ggplot2::element_text(size = 9, face = "italic"),
      strip.background = ggplot2::element_blank()
    )
}

# What all the panels agree on belongs to the whole plot.
shared_axes <- function(panels) {
  axes <- lapply(panels, `[[`, "axes")
  agreed <- function(name) length(unique(lapply(axes, `[[`, name))) == 1L
  axes[[1L]][Filter(agreed, names(axes[[1L]]))]
}

gg_panel <- function(panel, number, count) {
  axes <- panel$axes
  view <- list(
    x = padded(axes$xlim, is_log(axes, "x")),
    y = padded(axes$ylim, is_log(axes, "y")), inches = c(5, 3.5) / sqrt(count)
  )
  corners <- list(
    shape = "blank", data = data.frame(x = axes$xlim, y = axes$ylim)
  )
  lapply(c(panel_marks(panel, view), list(corners)), function(mark) {
    data <- with_dates(mark$data, panel)
    gg_mark(mark$shape, cbind(data, panel = number), mark$looks)
  })
}

# The layers that draw a mark. Its columns are mapped, and its looks are set.
gg_mark <- function(shape, data, looks) {
  if (shape == "text") data$label <- paste0(" ", data$label, " ")
  if (shape == "image") {
    shade <- ceiling(pmin(data$value / looks$top, 1) * length(looks$fill))
    looks$fill <- looks$fill[pmax(shade, 1L)]
  }
  columns <- c(
    x = "x", y = "y", group = "piece", xmin = "left", xmax = "right",
    ymin = "lower", ymax = "upper", label = "label", intercept = "intercept",
    slope = "slope"
  )
  if (shape == "rule") names(columns)[1:2] <- c("xintercept", "yintercept")
  columns <- columns[columns %in% names(data)]
  mapping <- gg_mapping(columns)
  settings <- lapply(gg_looks(looks), function(look) {
    if (length(look) > 1L) rep_len(look, nrow(data)) else look
  })
  draw <- function(geom, names = NULL, ...) {
    own <- settings[names(settings) %in% names]
    do.call(geom, c(list(mapping, data, na.rm = TRUE, ...), own))
  }
  line <- c("colour", "linetype", "linewidth")
  point <- c("colour", "shape", "size", "fill")
  rules <- list(
    xintercept = ggplot2::geom_vline, yintercept = ggplot2::geom_hline,
    intercept = ggplot2::geom_abline
  )
  switch(shape,
    points = draw(ggplot2::geom_point, point),
    line = list(
      draw(ggplot2::geom_path, line),
      if (length(looks$pch)) draw(ggplot2::geom_point, point)
    ),
    outline = draw(ggplot2::geom_polygon, c(line, "fill")),
    boxes = draw(ggplot2::geom_rect, c("colour", "fill"), linewidth = 0.3),
    rule = draw(rules[[names(columns)[1L]]], line),
    image = draw(ggplot2::geom_raster, "fill"),
    text = draw(ggplot2::geom_text, hjust = "inward", size = 2.5),
    blank = ggplot2::geom_blank(mapping, data)
  )
}

gg_mapping <- function(columns) do.call(ggplot2::aes, lapply(columns, as.name))

# Base graphics' looks, in ggplot2's names and units.
gg_looks <- function(looks) {
  colour <- function(x) {
    if (length(x)) {
      hex <- with_context(grDevices::adjustcolor(unclass(x)), "Cannot draw")
      ifelse(is.na(x), NA, hex)
    }
  }
  looks <- list(
    colour = colour(looks$col), fill = colour(looks$fill %||% looks$bg),
    shape = unclass(looks$pch), size = 2.4 * looks$cex, linetype = looks$lty,
    linewidth = looks$lwd / ggplot2::.pt
  )
  looks[lengths(looks) > 0L]
}

gg_axes <- function(panel, shared) {
  scale <- if (is_log(shared, "x")) {
    ggplot2::scale_x_log10
  } else {
    ggplot2::scale_x_continuous
  }
  list(
    if (length(panel$ticks)) {
      labels <- as.character(panel$levels %||% panel$ticks)
      scale(breaks = panel$ticks, minor_breaks = NULL, labels = labels)
    } else if (is_log(shared, "x")) {
      scale()
    },
    if (is_log(shared, "y")) {
      ggplot2::scale_y_log10()
    } else if (length(shared$ylim) && max(abs(shared$ylim)) < 1e-12) {
      # ggplot2's own breaks are not round for values as small as a likelihood.
      ggplot2::scale_y_continuous(breaks = pretty)
    },
    ggplot2::guides(x = ggplot2::guide_axis(check.overlap = TRUE)),
    ggplot2::coord_cartesian(
      if (length(shared$xlim)) as_type_of(shared$xlim, panel$like %||% 0),
      shared$ylim,
      expand = is.null(shared$xaxs)
    )
  )
}

# A facet's strip has the titles that it does not share with the others.
gg_facets <- function(panels, shared) {
  if (length(panels) == 1L) {
    return(NULL)
  }
  strips <- vapply(panels, function(panel) {
    own <- panel$axes[!names(panel$axes) %in% names(shared)]
    axes <- paste(c(own$ylab, own$xlab), collapse = " against ")
    paste(c(own$main, strwrap(axes[nzchar(axes)], 30L)), collapse = "\n")
  }, "")
  free <- is.null(shared$xlim) + 2L * is.null(shared$ylim)
  ggplot2::facet_wrap(
    "panel",
    scales = c("fixed", "free_x", "free_y", "free")[free + 1L],
    labeller = ggplot2::as_labeller(setNames(strips, seq_along(strips)))
  )
}

# A layer that draws nothing carries the key, as the levels of its `stroke`, so
# that one legend can mix points, lines and patches.
gg_key <- function(key, panel) {
  is_bar <- vapply(key, function(entry) length(entry$ends) > 0L, NA)
  entries <- key[!is_bar]
  labels <- vapply(entries, `[[`, "", "label")
  corner <- list(x = panel$axes$xlim[1L], y = panel$axes$ylim[1L], panel = 1L)
  carrier <- function(column, values, ...) {
    data <- with_dates(data.frame(corner, values), panel)
    columns <- setNames(c("x", "y", "values"), c("x", "y", column))
    mapping <- gg_mapping(columns)
    ggplot2::geom_point(mapping, data, shape = NA, na.rm = TRUE, ...)
  }
  glyph <- function(data, params, size) gg_glyph(entries[[data$stroke]], size)
  list(
    if (length(entries)) {
      list(
        carrier("stroke", factor(labels, labels), key_glyph = glyph),
        ggplot2::scale_discrete_manual(
          "stroke",
          name = NULL, values = seq_along(labels),
          guide = ggplot2::guide_legend(order = 1L)
        )
      )
    },
    if (any(is_bar)) list(carrier("fill", 0), gg_colour_bar(key[is_bar][[1L]]))
  )
}

gg_colour_bar <- function(entry) {
  ggplot2::scale_fill_gradientn(
    name = entry$label, colours = entry$fill, limits = 0:1, breaks = 0:1,
    labels = entry$ends
  )
}

gg_glyph <- function(entry, size) {
  looks <- c(gg_looks(replace(entry, "cex", 0.8)), alpha = NA)
  grid::grobTree(
    if (length(entry$fill)) ggplot2::draw_key_rect(looks, list(), size),
    if (length(entry$lty)) ggplot2::draw_key_path(looks, list(), size),
    if (length(entry$pch)) ggplot2::draw_key_point(looks, list(), size)
  )
}
