# A table of odd data sets by calls. Each cell must give lm's answer, unless its
# data set lists the call as refused. To extend it, add a set or a call.

plain <- withr::with_seed(1L, {
  rows <- data.frame(
    x = sample(24L) + 0, z = round(rnorm(24L, sd = 20)),
    g = factor(rep(c("a", "b c", "d"), 8L)), w = rep(1:4, 6L) + 0,
    o = round(runif(24L, 0, 99)), keep = 1:24 %% 5L > 0L
  )
  noise <- round(rnorm(24L, sd = 50))
  transform(rows, y = 40 * x + z + 90 * as.integer(g) + noise)
})

# lm() gets the formula, the arguments in `...` and `data`. likelm gets
# held(data): the same numbers, as a user might hold them. It must refuse the
# calls named in `refuses`. It must answer those in `unlike_lm`, where lm's own
# answer is wrong or is only rounding.
odd_set <- function(formula = y ~ x + z + g, ..., data = plain, held = identity,
                    refuses = NULL, unlike_lm = NULL) {
  list(
    arguments = c(formula = formula, as.list(substitute(list(...)))[-1L]),
    data = data, held = held, refuses = refuses, unlike_lm = unlike_lm
  )
}

# For `held`: converts the columns that `...` names.
converting <- function(...) {
  converters <- list(...)
  function(data) {
    for (name in names(converters)) {
      data[[name]] <- converters[[name]](data[[name]])
    }
    data
  }
}

as_integer64 <- function(x) {
  skip_if_not_installed("bit64")
  bit64::as.integer64(x)
}

with_gaps <- transform(
  plain,
  y = replace(y, 3L, NA), x = replace(x, 24L, NaN), g = replace(g, 9L, NA),
  w = replace(w, 12L, NA)
)

needs_noise <- c(
  "known_sigma", "density", "draws", "profile", "bias", "bayes_verbs",
  "plot_samples", "plot_density", "plot_slices", "plot_noise", "plot_surface",
  "diagnostics", "detection", "lack_of_fit"
)
needs_slope <- c("inverse", "ridge_path", "plot_surface", "detection")

odd_sets <- list(
  `a line` = odd_set(y ~ x),
  `weights and an offset` = odd_set(
    y ~ x * g + offset(o), weights = w, unlike_lm = "r_squared"
  ),
  `tiny weights` = odd_set(weights = w, data = transform(plain, w = w / 1e9)),
  `a weight of 0` = odd_set(
    weights = w, data = transform(plain, w = replace(w, 7L, 0)),
    unlike_lm = c("terms", "sandwich")
  ),
  `missing values` = odd_set(weights = w, data = with_gaps),
  `excluded rows` = odd_set(
    na.action = na.exclude, data = with_gaps, unlike_lm = "augment"
  ),
  `a subset of named rows` = odd_set(
    subset = keep, data = `rownames<-`(plain, paste("row", 24:1)),
    refuses = "add_rows"
  ),
  `no intercept` = odd_set(y ~ 0 + x + z),
  `a mean for each group` = odd_set(y ~ 0 + g + x, unlike_lm = "r_squared"),
  `only an intercept, in a list` = odd_set(
    y ~ 1, held = as.list, refuses = c(needs_slope, "moments", "lack_of_fit")
  ),
  `no columns` = odd_set(
    y ~ 0, refuses = c(needs_slope, "matrix", "descent", "bias"),
    unlike_lm = c("names", "interval", "influence", "known_sigma", "variance")
  ),
  `computed terms` = odd_set(y ~ log(x) + poly(z, 2) + I(o > 50)),
  `a spline of a logarithm` = odd_set(
    y ~ splines::ns(log(x), 2), refuses = c("moments", "chunks")
  ),
  `a matrix column` = odd_set(
    y ~ x + m, data = within(plain, m <- cbind(z, o))
  ),
  `an aliased column` = odd_set(
    data = transform(plain, z = 2 * x), refuses = c("ridge", "detection"),
    unlike_lm = "inverse"
  ),
  `a constant predictor` = odd_set(
    y ~ x, data = transform(plain, x = 7),
    refuses = c(needs_slope, "lack_of_fit")
  ),
  `huge units` = odd_set(
    data = transform(plain, x = x * 1e150, y = y * 1e150),
    refuses = "orders", unlike_lm = "sandwich"
  ),
  `tiny units` = odd_set(
    data = transform(plain, x = x / 1e30, y = y / 1e150), unlike_lm = "sandwich"
  ),
  `three rows` = odd_set(y ~ x, data = plain[1:3, ], refuses = "bayes_verbs"),
  `two rows` = odd_set(
    y ~ x, data = plain[1:2, ], refuses = c(needs_noise, "simulate"),
    unlike_lm = c("influence", "leave_one_out", "compare")
  ),
  `one row` = odd_set(
    y ~ x, data = plain[1L, ], unlike_lm = c("influence", "leave_one_out"),
    refuses = c(needs_noise, needs_slope, "simulate", "compare", "orders")
  ),
  `a response of zeros` = odd_set(
    data = transform(plain, y = 0), refuses = c(needs_noise, "orders"),
    unlike_lm = c("inverse", "compare")
  ),
  `many rows` = odd_set(data = plain[rep(1:24, 250L), ]),
  `integers whose product overflows` = odd_set(
    y ~ x * z, data = transform(plain, x = x * 1e5, z = z * 1e4),
    held = converting(x = as.integer, z = as.integer, y = as.integer)
  ),
  `64-bit integers` = odd_set(weights = w, held = converting(
    x = as_integer64, y = as_integer64, w = as_integer64
  )),
  `dates and times` = odd_set(held = converting(
    x = .Date, z = function(z) .POSIXct(z, "Asia/Tokyo"),
    y = function(y) as.difftime(y, units = "hours")
  )),
  `arrays and series` = odd_set(
    y ~ x + z + offset(o), weights = w, unlike_lm = "r_squared",
    held = converting(x = matrix, z = array, y = ts, o = I, w = matrix)
  ),
  `names and labels` = odd_set(held = converting(
    y = function(y) setNames(y, seq_along(y)),
    x = function(x) structure(x, label = "A label", format = "%9.0g")
  )),
  `text in latin1` = odd_set(
    data = transform(plain, g = factor(g, labels = c("", "a", "d\u00e9"))),
    held = converting(g = function(g) iconv(g, "UTF-8", "latin1"))
  ),
  `unused levels` = odd_set(
    held = converting(g = function(g) factor(g, c("none", levels(g), "other")))
  ),
  `an ordered factor and a logical` = odd_set(
    y ~ x + g + keep, data = transform(plain, g = as.ordered(g))
  ),
  `names that need quotes` = odd_set(
    y ~ x + `dose mg` * `a:b` + `back\`tick`,
    data = cbind(plain, setNames(
      plain[c("z", "g", "o")], c("dose mg", "a:b", "back`tick")
    ))
  ),
  `names of arguments` = odd_set(
    y ~ x + sigma + weights,
    data = transform(plain, sigma = z, weights = g, fit = o, order = o)
  ),
  `unusable columns outside the model` = odd_set(held = function(data) {
    cbind(data, notes = I(as.list(data$x)), phase = 1i, blank = NA)
  }),
  `a tibble` = odd_set(held = function(data) {
    skip_if_not_installed("tibble")
    tibble::as_tibble(data)
  }),
  `a data.table` = odd_set(held = function(data) {
    skip_if_not_installed("data.table")
    data.table::as.data.table(data)
  })
)

# The calls may use these. Coefficients differ in scale, so they are compared in
# units of lm's standard errors.
#
#   fit, new       a fit and three new rows: ours or lm's, as the call is
#   refit(f, ...)  the same model from the function `f`, with other arguments
#   chunks         the data in two parts
#   peer, se       lm's fit, and its standard errors
#   x, y, a        its design, response less offset, and weights
#
# A call with one expression is made on both fits. With two, the second is the
# right answer. NULL there means that any answer will do.
odd_call <- function(ours, right) {
  list(
    ours = substitute(ours),
    right = if (missing(right)) substitute(ours) else substitute(right)
  )
}

odd_calls <- list(
  coef = odd_call(coef(fit) / se),
  names = odd_call(c(names(coef(fit)), labels(fit), names(model.frame(fit)))),
  fitted = odd_call(c(fitted(fit), residuals(fit, "pearson"))),
  design = odd_call(model.matrix(fit)),
  vcov = odd_call(t(vcov(fit) / se) / se),
  confint = odd_call(confint(fit) / se),
  sigma = odd_call(sigma(fit)),
  likelihood = odd_call(c(logLik(fit), AIC(fit), BIC(fit), nobs(fit))),
  summary = odd_call(summary(fit)$coefficients[, 3L]),
  r_squared = odd_call(summary(fit)$r.squared + 1),
  predict = odd_call(predict(fit, new)),
  interval = odd_call(predict(fit, new, interval = "prediction", weights = 2)),
  terms = odd_call(predict(fit, new, type = "terms")),
  simulate = odd_call(simulate(fit, 2L, seed = 1L)),
  anova = odd_call(anova(fit)$`Sum Sq`),
  drop1 = odd_call(drop1(fit)$RSS),
  add1 = odd_call(add1(fit, ~ . + I(o^2))$RSS),
  update = odd_call(deviance(update(fit, ~ . + I(o^2)))),
  leverage = odd_call(hatvalues(fit)),
  influence = odd_call(c(rstudent(fit), cooks.distance(fit), dfbetas(fit))),
  sandwich = odd_call(
    sandwich::vcovHC(fit, "HC0") / c(tcrossprod(na.omit(se)))
  ),
  coeftest = odd_call(lmtest::coeftest(fit)[, 3L]),
  tidy = odd_call(broom::tidy(fit)$statistic),
  augment = odd_call(broom::augment(fit)$.fitted),
  emmeans = odd_call(predict(emmeans::ref_grid(fit))),
  as_lm = odd_call(fitted(as_lm(fit)), fitted(fit)),
  matrix = odd_call(coef(likelm_fit(x, y, a)) / se, coef(fit) / se),
  descent = odd_call(
    fitted(likelm_descent(x * sqrt(a), y * sqrt(a))),
    (y - fit$residuals) * sqrt(a)
  ),
  moments = odd_call(deviance(likelm(refit(likelm_moments))), deviance(fit)),
  chunks = odd_call(
    predict(refit(likelm_chunks, data = NULL, source = chunks), new),
    predict(fit, new)
  ),
  add_rows = odd_call({
    twice <- add_rows(fit, data, keep = Inf)
    c(deviance(twice) / 2, predict(twice, new), tail(twice$fitted.values, 1L))
  }, c(deviance(fit), predict(fit, new), tail(fit$fitted.values, 1L))),
  known_sigma = odd_call(
    diag(vcov(refit(likelm, sigma = sigma(peer)))) / se / se, se / se
  ),
  ridge = odd_call(
    predict(refit(likelm_ridge, lambda = 0), new), predict(fit, new)
  ),
  bayes = odd_call(
    fitted(refit(likelm_bayes, prior_cov = Inf, sigma = 1)), fitted(fit)
  ),
  loglik_at = odd_call(
    sum(loglik_at(fit, pointwise = TRUE), na.rm = TRUE), logLik(fit)
  ),
  density = odd_call(
    predictive_density(fit, new, 0, weights = 1, log = TRUE),
    dnorm(0, predict(fit, new), sqrt(deviance(fit) / nobs(fit)), log = TRUE)
  ),
  variance = odd_call(
    predictive_variance(fit, new, weights = 1)$total,
    (predict(fit, new, se.fit = TRUE)$se.fit^2 + sigma(fit)^2) *
      df.residual(fit) / nobs(fit)
  ),
  leave_one_out = odd_call(
    cross_validate(fit)$mse,
    sum(rstandard(fit, type = "predictive")^2, na.rm = TRUE) / sum(a)
  ),
  compare = odd_call(compare_models(fit, fit, folds = 2L)$AIC[1L], AIC(fit)),
  inverse = odd_call(
    inverse_predict(
      fit, predict(fit, new), weights = 1, newdata = new, along = "x"
    )$estimate,
    new$x
  ),
  detection = odd_call(
    detection_limit(
      fit, weights = 1, newdata = new, along = "x",
      blank = min(data$x, na.rm = TRUE)
    ),
    NULL
  ),
  lack_of_fit = odd_call({
    rows <- seq_along(data$y)
    twice <- as.data.frame(data)[c(rows, rows), ]
    twice$y <- data$y[c(rows, rev(rows))]
    lack_of_fit(refit(likelm, data = twice))
  }, NULL),
  noise_coef = odd_call(noise_coef(fit), NULL),
  verbs = odd_call(common_verbs(fit, new), NULL),
  derivatives = odd_call(
    list(loglik_gradient(fit), loglik_hessian(fit), fisher_information(fit)),
    NULL
  ),
  draws = odd_call(
    list(sample_coef(fit, 2L), plot(sampling_distribution(fit, 20L), 1L)), NULL
  ),
  profile = odd_call(plot(profile(fit), 1L), NULL),
  orders = odd_call(
    best_fit(refit(compare_orders, formula = y ~ x, orders = 0:2)), NULL
  ),
  rbf = odd_call(fitted(refit(likelm, formula = y ~ rbf(x, NULL, 0:1))), NULL),
  bias = odd_call(plot(bias_variance(y, x[, ncol(x)], sigma(peer), 0:2)), NULL),
  ridge_path = odd_call(plot(refit(likelm_ridge), "path"), NULL),
  ridge_verbs = odd_call(common_verbs(refit(likelm_ridge), new), NULL),
  bayes_verbs = odd_call({
    bayes <- refit(likelm_bayes)
    list(log_evidence(bayes), common_verbs(bayes, new))
  }, NULL),
  one_fit = odd_call(
    coef(one_fit(refit(likelm, by = ~ is.na(x)), "FALSE")), coef(peer)
  ),
  absorbed = odd_call({
    absorbed <- refit(likelm, formula = y ~ x | is.na(x))
    list(group_effects(absorbed), predict(absorbed, new, se.fit = TRUE))
  }, NULL),
  plot_data = odd_call(plot_data(fit, bars = TRUE), NULL),
  plot_samples = odd_call(plot(fit, "samples", n = 2L), NULL),
  plot_density = odd_call(plot(fit, "density", weights = 1), NULL),
  plot_slices = odd_call(plot(fit, "slices", weights = 1), NULL),
  plot_noise = odd_call(list(plot(fit, "noise"), plot(fit, "sigma")), NULL),
  plot_surface = odd_call(plot(fit, "surface"), NULL),
  diagnostics = odd_call(plot(fit, which = 1:6), NULL)
)

common_verbs <- function(fit, new) {
  print(fit)
  print(summary(fit))
  plot(fit)
  list(
    vcov(fit), confint(fit), cross_validate(fit), model.matrix(fit),
    predict(fit, new, interval = "prediction", weights = 1)
  )
}

# What the calls may use, outside the namespace as a user's code is.
odd_scope <- function(set, fitter, held = identity) {
  scope <- new.env(parent = globalenv())
  environment(set$arguments$formula) <- scope
  scope$refit <- function(f, ...) {
    arguments <- c(set$arguments, data = quote(data))
    arguments <- utils::modifyList(arguments, as.list(match.call())[-(1:2)])
    eval(as.call(c(f, arguments)), scope)
  }
  rows <- seq_len(nrow(set$data))
  part <- function(rows) held(`rownames<-`(set$data[rows, ], NULL))
  scope$common_verbs <- common_verbs
  scope$data <- held(set$data)
  scope$new <- part(pmin(c(2L, 1L, 1L), max(rows)))
  scope$chunks <- lapply(split(rows, rows > 8L), function(rows) {
    structure(part(rows), class = "data.frame", row.names = seq_along(rows))
  })
  scope$fit <- suppressWarnings(scope$refit(fitter))
  scope
}

peer_values <- function(peer) {
  se <- suppressWarnings(sqrt(diag(vcov(peer))))
  list(
    peer = peer, se = if (any(se > 0, na.rm = TRUE)) se else 1,
    x = model.matrix(peer),
    y = model.response(peer$model) - (peer$offset %||% 0),
    a = peer$weights %||% rep(1, nrow(peer$model))
  )
}

# "answers", "refuses", or what is wrong. Only likelm's own warnings may occur.
outcome <- function(call, ours, theirs, compare) {
  found <- tryCatch(
    suppressWarnings(eval(call$ours, ours), "likelm_warning"),
    warning = identity, error = identity
  )
  if (inherits(found, "likelm_error")) {
    return("refuses")
  }
  if (inherits(found, "condition")) {
    return(conditionMessage(found))
  }
  if (!compare || is.null(call$right)) {
    return("answers")
  }
  right <- suppressWarnings(eval(call$right, theirs))
  if (agree(unlist(found), unlist(right))) "answers" else "differs from lm"
}

agree <- function(found, right) {
  found <- as.vector(unclass(found))
  right <- as.vector(unclass(right))
  if (!is.numeric(right) || !identical(is.na(found), is.na(right))) {
    return(identical(found, right))
  }
  scale <- max(abs(right[is.finite(right)]), 0)
  all(found == right | abs(found - right) <= 1e-9 * scale, na.rm = TRUE)
}

is_available <- function(call) {
  names <- all.names(call$ours)
  packages <- names[which(names == "::") + 1L]
  all(vapply(packages, requireNamespace, NA, quietly = TRUE))
}

for (name in names(odd_sets)) {
  test_that(paste("each call gives lm's answer or a listed error:", name), {
    set <- odd_sets[[name]]
    withr::local_seed(1L)
    withr::local_pdf(NULL)
    withr::local_output_sink(nullfile())
    theirs <- odd_scope(set, quote(lm))
    ours <- odd_scope(set, quote(likelm), set$held)
    for (scope in c(ours, theirs)) list2env(peer_values(theirs$fit), scope)
    calls <- Filter(is_available, odd_calls)
    found <- suppressMessages(mapply(
      outcome, calls, list(ours), list(theirs), !names(calls) %in% set$unlike_lm
    ))
    expected <- ifelse(names(calls) %in% set$refuses, "refuses", "answers")
    expect_identical(found, setNames(expected, names(calls)))
  })
}

test_that("every exported function is in the table", {
  called <- unlist(lapply(odd_calls, function(call) all.names(call$ours)))
  expect_identical(setdiff(getNamespaceExports("likelm"), called), character())
})

test_that("a response that is not numbers is refused by every fitter", {
  responses <- list(
    Inf, NA, I(as.list(plain$y)), plain$y + 1i, as.raw(1:24), paste0(1:24, ",5")
  )
  for (response in responses) {
    data <- replace(plain, "y", list(response))
    for (fitter in c(likelm, likelm_ridge, likelm_bayes, compare_orders)) {
      expect_likelm_error(fitter(y ~ x, data))
    }
    expect_likelm_error(likelm_chunks(y ~ x, list(data)))
  }
})

test_that("a wrong answer, a refusal and a bare error are told apart", {
  scope <- list2env(list(fit = likelm(y ~ x, d5)))
  calls <- list(
    odd_call(sigma(fit), sqrt(1.2)), odd_call(sigma(fit, "ml"), sqrt(1.2)),
    odd_call(sigma(fit, "neither")), odd_call(warning("bare"))
  )
  expect_identical(
    vapply(calls, outcome, "", scope, scope, TRUE),
    c("answers", "differs from lm", "refuses", "bare")
  )
})
