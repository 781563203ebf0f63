# Contours of the log-likelihood over two coefficients, maximised over the rest.
#
# The pair has covariance sigma^2 M M', where M is its rows of the inverse root.
# At the maximum plus M u, for the shortest such u, RSS is greater by |u|^2. So
# every contour is an exact ellipse, the image of a circle.
plot_surface <- function(fit, ..., parm = NULL, shear = NULL, level = 0.95,
                         coef = NULL, sigma = NULL, legend = TRUE) {
  style <- plot_style(...)
  check_level(level)
  check_trial(fit, coef, sigma)
  noise_sd(fit, sigma, positive = TRUE)
  plane <- coefficient_plane(fit, parm, shear)
  noise <- if (is.null(sigma)) fit_noise(fit) else given_noise(sigma)
  radius <- noise$sd * sqrt(2 * qf(level, 2, noise$df))
  ellipse <- plane_circle(plane, radius)
  trial <- if (!is.null(coef)) plane$centre + single_step(fit, coef)[plane$pair]
  contours <- surface_contours(fit, 1.45 * radius, sigma)
  rings <- lapply(contours$radius, plane_circle, plane = plane)

  colours <- ramp_colours(length(rings) + 5L)[seq_along(rings) + 1L]
  key <- surface_key(contours, colours, level, trial)
  shown <- rbind(rings[[1L]], ellipse, trial) %*% plane$view
  open_plot(
    shown[, 1L], shown[, 2L], style, key,
    c(plane$note, trial_note(fit, coef, sigma)),
    xlab = plane$labels[1L], ylab = plane$labels[2L], legend = legend
  )
  for (i in seq_along(rings)) {
    graphics::polygon(
      rings[[i]] %*% plane$view,
      col = colours[i], border = ramp_colours(9L)[6L], lwd = 0.6
    )
  }
  draw_line(ellipse %*% plane$view, NULL, style, plot_colours[["truth"]])
  graphics::points(
    rbind(plane$centre, trial) %*% plane$view,
    pch = c(3L, 19L), lwd = 2, col = plot_colours[c("data", "trial")]
  )
  invisible(list(
    maximum = plane$centre, ellipse = ellipse,
    contours = Map(list, loglik = contours$loglik, coef = rings),
    correlation = plane$correlation, shear = plane$shear,
    loglik = trial_loglik(fit, coef, sigma)
  ))
}

surface_key <- function(contours, colours, level, trial) {
  ends <- c(contours$loglik[1L], contours$top)
  ends <- formatC(ends, format = "f", digits = contours$decimals)
  confidence <- paste0(brief(100 * level), "% confidence")
  list(
    key_entry("log-likelihood", fill = colours, ends = ends),
    key_entry("maximum", plot_colours[["data"]], pch = 3L),
    key_entry(confidence, plot_colours[["truth"]], 1L),
    if (length(trial)) {
      key_entry("given coef", plot_colours[["trial"]], pch = 19L)
    }
  )
}

# Evenly spaced levels, from the outermost in, down to the radius `reach`.
surface_contours <- function(fit, reach, sigma) {
  norm <- residual_norm(fit)
  sigma <- sigma %||% known_sd(fit)
  top <- gaussian_loglik(fit, norm, sigma)
  count <- row_count(fit)
  depth <- if (is.null(sigma)) {
    count / 2 * log1p((reach / norm)^2)
  } else {
    (reach / sigma)^2 / 2
  }
  drops <- pretty(c(0, depth), 7L)
  drops <- rev(drops[drops > 0 & drops <= depth])
  list(
    top = top, loglik = top - drops,
    decimals = max(1L, -floor(log10(min(drops)))),
    radius = if (is.null(sigma)) {
      norm * sqrt(expm1(2 * drops / count))
    } else {
      sigma * sqrt(2 * drops)
    }
  )
}

# The pair's `centre`, the `root` that takes a unit circle to its contour, and
# the `view` that takes a row of the pair to the plot's x and y.
coefficient_plane <- function(fit, parm, shear) {
  names <- kept_names(fit)
  pair <- choose_pair(fit, parm)
  rows <- coef_covariance(fit)$root[pair, , drop = FALSE]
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
    pair = pair,
    centre = setNames(estimates(fit)[!is_aliased(fit)], names)[pair],
    root = root * rep(scales, each = 2L), correlation = correlation,
    shear = shear,
    view = cbind(0:1, c(1, shear)),
    labels = c(
      coefficient_label(names[pair[2L]]),
      sheared_label(names[pair], shear)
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
