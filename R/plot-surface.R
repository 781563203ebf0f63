# Contours over two coefficients: of the log-likelihood, maximised over the
# rest, or of a Bayesian fit's density, integrated over them.
#
# The pair has covariance sigma^2 M M', where M is its rows of the inverse root.
# At the maximum plus M u, for the shortest such u, RSS is greater by |u|^2. So
# every contour is an exact ellipse, the image of a circle.
surface_picture <- function(fit, ..., parm = NULL, shear = NULL, level = 0.95,
                            coef = NULL, sigma = NULL, truth = NULL,
                            from = c("posterior", "prior")) {
  style <- plot_style(...)
  check_level(level)
  from <- check_choice(from, c("posterior", "prior"))
  check_trial(fit, coef, sigma)
  pair <- choose_pair(fit, parm)
  if (traits(fit)$evidence || from == "prior") {
    surface <- belief_surface(fit, pair, level, sigma, from)
    # Limits keep the axes still from one picture of a belief to the next.
    shear <- shear %||% if (!is.null(style$ylim)) FALSE
  } else {
    surface <- likelihood_surface(fit, pair, level, sigma)
  }
  plane <- coefficient_plane(surface$centre, surface$root, shear)
  ellipse <- plane_circle(plane, surface$radius)
  rings <- lapply(surface$radii, plane_circle, plane = plane)
  seen <- function(pairs, ...) {
    xy <- pairs %*% plane$view
    list(x = xy[, 1L], y = xy[, 2L], ...)
  }
  mark <- function(coef, ...) {
    if (length(coef)) new_layer("points", seen(coef[pair]), cex = 1, ...)
  }
  ring <- rep(seq_along(rings), each = nrow(ellipse))
  layers <- list(
    contours = new_layer(
      "outline",
      seen(do.call(rbind, rings), group = as_group(ring, surface$levels)),
      surface$label,
      fill = ramp_colours(length(rings) + 5L)[seq_along(rings) + 1L],
      col = ramp_colours(9L)[6L], lwd = 0.6, ends = surface$ends
    ),
    ellipse = new_layer(
      "line", seen(ellipse), paste0(brief(100 * level), "% ", surface$region),
      col = plot_colours[["truth"]], style = style
    ),
    centre = new_layer("points", seen(plane$centre), surface$top, pch = 3L),
    given = mark(
      if (length(coef)) kept_coef(fit, coef), "given coef",
      col = plot_colours[["trial"]]
    ),
    truth = mark(
      true_coef(fit, truth), "truth",
      col = plot_colours[["truth"]], pch = 23L
    )
  )
  panel <- new_panel(
    layers, style,
    note = c(plane$note, trial_note(fit, coef, sigma)),
    xlab = plane$labels[1L], ylab = plane$labels[2L]
  )
  contours <- Map(list, surface$levels, coef = rings)
  new_picture(panel, list(
    maximum = plane$centre, ellipse = ellipse,
    contours = lapply(contours, setNames, c(surface$height, "coef")),
    correlation = plane$correlation, shear = plane$shear,
    loglik = trial_loglik(fit, coef, sigma)
  ))
}

true_coef <- function(fit, truth) {
  if (is.null(truth)) {
    return(NULL)
  }
  count <- length(coef_names(fit))
  if (!is.numeric(truth) || length(truth) != count || !all(is.finite(truth))) {
    abort("For a surface, `truth` must be the ", count, " true coefficients.")
  }
  kept_coef(fit, truth)
}

# The pair's `centre`, the `root` that takes a unit circle to its contour, and
# the `view` that takes a row of the pair to the plot's x and y.
coefficient_plane <- function(centre, rows, shear) {
  scales <- apply(abs(rows), 1L, max)
  root <- qr.R(qr(t(rows / scales), tol = 0))
  # The first's regression on the second, and the share of its SD left over.
  second <- sqrt(sum(root[, 2L]^2))
  correlation <- sign(root[1L]) * root[1L, 2L] / second
  left <- abs(root[2L, 2L]) / second
  slope <- correlation * abs(root[1L]) / second * scales[1L] / scales[2L]

  shear <- shear %||% (abs(correlation) > 0.95)
  check_flag(shear)
  shear <- if (shear) signif(-slope, ceiling(2 - log10(left))) else 0
  # Enough to show that the correlation is not 1, since 1 - |r| is left^2 / 2.
  digits <- min(15, max(2, ceiling(-log10(left^2 / 2))))
  list(
    centre = centre, root = root * rep(scales, each = 2L),
    correlation = correlation, shear = shear, view = cbind(0:1, c(1, shear)),
    labels = c(
      coefficient_label(names(centre)[2L]), sheared_label(names(centre), shear)
    ),
    note = paste0(
      "correlation ", format(correlation, digits = digits),
      if (shear != 0) ", sheared away"
    )
  )
}

coefficient_label <- function(name) {
  if (name == "(Intercept)") "Intercept" else paste("Coefficient of", name)
}

sheared_label <- function(names, shear) {
  if (shear == 0) {
    return(coefficient_label(names[1L]))
  }
  sign <- if (shear > 0) "+" else "-"
  paste(names[1L], sign, format(abs(shear), digits = 15L), "\u00d7", names[2L])
}

# By default the first two, passing over the intercept if there are others.
choose_pair <- function(fit, parm) {
  names <- kept_names(fit)
  if (length(names) < 2L) {
    abort(
      "A surface needs two coefficients, and the fit has ", length(names),
      ". Use profile() for one."
    )
  }
  if (is.null(parm)) {
    return(1:2 + (length(names) > 2L && has_intercept(fit)))
  }
  pair <- match(coef_names(fit)[match_parm(parm, coef_names(fit))], names)
  if (length(pair) != 2L || anyNA(pair) || pair[1L] == pair[2L]) {
    abort(
      "`parm` must be two different coefficients among ", enumerate(names), "."
    )
  }
  pair
}

plane_circle <- function(plane, radius) {
  angle <- seq(0, 2 * pi, length.out = 181L)
  steps <- radius * cbind(cos(angle), sin(angle)) %*% plane$root
  colnames(steps) <- names(plane$centre)
  steps + rep(plane$centre, each = length(angle))
}
