# What probes may refer to, in the worlds of helper-odd-run.R.

# Known in both worlds, and all from `peer`, the lm fit. Matrices have the rows
# of positive weight and the columns that are not aliased.
odd_facts <- expression(
  a_all = peer$weights %||% rep(1, length(peer$residuals)),
  a = a_all[a_all > 0],
  n = length(a),
  p = peer$rank,
  kept = !is.na(coef(peer)),
  w = coef(peer)[kept],
  x_all = model.matrix(peer),
  x = x_all[a_all > 0, kept, drop = FALSE],
  y = (model.response(peer$model) - (peer$offset %||% 0))[a_all > 0],
  r = peer$residuals[a_all > 0],
  ml = sqrt(deviance(peer) / n),
  se_all = sqrt(diag(vcov(peer))),
  se = se_all[kept],
  h = if (p) rowSums(qr.Q(peer$qr)[, seq_len(p), drop = FALSE]^2) else 0 * a,
  sound = !is.null(peer) && peer$df.residual > 0 && p > 0 &&
    sum(a * r^2) > 1e-12 * sum(a * y^2),
  # Where a row or two more or fewer would leave some measure undefined.
  roomy = peer$df.residual > 2 & max(h) < 0.999,
  full = all(kept),
  # Powers of x are within the range of doubles.
  modest = abs(log10(units[["x"]])) < 50,
  all_count = all(a_all > 0),
  intercept = attr(terms(peer), "intercept") == 1L,
  # Where lm takes R-squared about the right centre.
  centred = is.null(peer$offset) &
    (intercept | !"g" %in% all.vars(shape) & x_varies),
  x_varies = isTRUE(sd(plain[used[a_all > 0], names[["x"]]]) > 0),
  # lm's simulate() misaligns these.
  padded_weights = !is.null(peer$weights) & inherits(peer$na.action, "exclude"),
  has_x = "x" %in% all.vars(shape),
  has_terms = length(labels(terms(peer))) > 0L,
  used = match(names(peer$residuals), rownames(plain)),
  picked = if (is.null(peer)) 1L else used[a_all > 0][c(n, 1L, 1L)],
  a_new = if (is.null(peer$weights)) 1 else a[c(n, 1L, 1L)],
  # Other parameters than the best, and the residuals that they leave.
  trial = w + se,
  r_trial = drop(y - x %*% trial),
  # The columns in units of their coefficients' standard errors, over sigma.
  z = t(t(x) * se) * sqrt(a) / ml,
  pulls = (z * sqrt(a) * r / ml) %*% solve(crossprod(z)),
  folds = rep_len(1:3, nrow(plain)),
  halves = split(seq_len(nrow(plain)), seq_len(nrow(plain)) > nrow(plain) / 3),
  order_formula = as.formula(
    call("~", as.name(names[["y"]]), as.name(names[["x"]]))
  ),
  wider = call("~", quote(.), call("+", quote(.), as.name(names[["keep"]])))
)

# Known in our world alone.
odd_objects <- expression(
  fit = refit("likelm"),
  new = dress(plain[picked, ]),
  chunks = lapply(halves, function(rows) {
    chunk <- dress(plain[rows, ])
    structure(chunk, class = "data.frame", row.names = seq_along(rows))
  }),
  known = refit("likelm", sigma = 50 * units[["y"]]),
  matrix_fit = likelm_fit(
    x_all, model.response(peer$model), peer$weights, peer$offset
  ),
  ridge = refit("likelm_ridge"),
  bayes = refit("likelm_bayes"),
  flat = refit("likelm_bayes", prior_cov = Inf, sigma = sigma(peer)),
  descent = likelm_descent(x * sqrt(a), y * sqrt(a)),
  early = refit("likelm_moments", data = chunks[[1L]]),
  late = refit("likelm_moments", data = chunks[[2L]]),
  chunked = refit("likelm_chunks", data = NULL, source = chunks),
  orders = refit("compare_orders", formula = order_formula, orders = 0:3),
  parts = bias_variance(
    plain[[names[["y"]]]], data[[names[["x"]]]], units[["y"]], 0:2
  ),
  refits = sampling_distribution(fit, 20),
  profiles = profile(fit),
  validation = cross_validate(fit)
)
