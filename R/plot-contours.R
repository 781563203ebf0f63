# A *surface* over a pair of coefficients has a `centre`, and two rows of a
# `root` of their covariance, up to a factor. In units of that root, its region
# has a `radius`, and its contours have `radii`, from the outermost in, at
# evenly spaced `levels` of their `height`. The rest are words for the key.

likelihood_surface <- function(fit, pair, level, sigma) {
  noise_sd(fit, sigma, positive = TRUE)
  noise <- if (is.null(sigma)) fit_noise(fit) else given_noise(sigma)
  radius <- noise$sd * sqrt(2 * qf(level, 2, noise$df))
  norm <- residual_norm(fit)
  sigma <- sigma %||% known_sd(fit)
  top <- gaussian_loglik(fit, norm, sigma)
  count <- row_count(fit)
  depth <- if (is.null(sigma)) {
    count / 2 * log1p((1.45 * radius / norm)^2)
  } else {
    (1.45 * radius / sigma)^2 / 2
  }
  drops <- pretty(c(0, depth), 7L)
  drops <- rev(drops[drops > 0 & drops <= depth])
  decimals <- max(1L, -floor(log10(min(drops))))
  c(fitted_pair(fit, pair), list(
    radius = radius, levels = top - drops,
    radii = if (is.null(sigma)) {
      norm * sqrt(expm1(2 * drops / count))
    } else {
      sigma * sqrt(2 * drops)
    },
    ends = formatC(top - c(drops[1L], 0), format = "f", digits = decimals),
    height = "loglik", label = "log-likelihood", top = "maximum",
    region = "confidence"
  ))
}

fitted_pair <- function(fit, pair, sd = 1) {
  list(
    centre = setNames(estimates(fit)[!is_aliased(fit)], kept_names(fit))[pair],
    root = sd * coef_covariance(fit)$root[pair, , drop = FALSE]
  )
}

# The prior or the posterior. As for intervals, a mixture is taken as the one t
# distribution with its mean, covariance and degrees of freedom. In a plane, at
# radius r, that has the density (1 + r^2 / df)^(-df / 2 - 1) / (2 pi |root|).
belief_surface <- function(fit, pair, level, sigma, from) {
  df <- Inf
  if (from == "prior") {
    prior <- proper_prior(fit)
    root <- prior$root
    root <- if (is.matrix(root)) root[pair, ] else diag(root[pair])
    found <- list(centre = prior$mean[pair], root = root)
  } else {
    df <- fit_noise(fit)$df
    found <- fitted_pair(fit, pair, fit_noise(fit)$sd * sqrt(1 - 2 / df))
  }
  if (!is.null(sigma)) {
    abort("A ", from, " is fixed by the fit. Give `sigma` to likelm_bayes().")
  }
  sides <- abs(diag(qr.R(qr(t(found$root), tol = 0))))
  peak <- 1 / (2 * pi * sides[1L] * sides[2L])
  shares <- seq(1, 15, by = 2) / 16
  squares <- -2 * log(shares)
  if (is.finite(df)) squares <- df * expm1(squares / (df + 2))
  c(found, list(
    radius = sqrt(2 * qf(level, 2, df)), radii = sqrt(squares),
    levels = peak * shares, ends = c("0", format(peak, digits = 2L)),
    height = "density", label = paste(from, "density"), top = "mean",
    region = if (from == "prior") "of the prior" else "credible"
  ))
}
