# Designs whose groups lie at different places and on different scales, with
# their fits in exact rationals.

# `X` stands for the numeric columns, and `d` is a numeric 0 or 1.
group_shapes <- c(
  "g / X", "g * X", "0 + g / X", "X * g + h", "g * h * X", "g:h + g:h:X - 1",
  "g * X + h * X", "g + X", "d * X", "g * d * X"
)

group_columns <- list(
  line = list(call = "x", degree = 1L),
  several = list(call = "m", degree = 1L),
  square = list(call = "poly(x, 2, raw = TRUE)", degree = 2L),
  cube = list(call = "poly(x, 3, raw = TRUE)", degree = 3L),
  quintic = list(call = "poly(x, 5, raw = TRUE)", degree = 5L),
  orthogonal = list(call = "poly(x, 3)", degree = 3L)
)

group_case <- function(seed) {
  withr::local_seed(seed)
  pick <- function(x) x[[sample(length(x), 1L)]]
  shape <- pick(group_shapes)
  columns <- pick(group_columns)
  has <- function(name) grepl(name, shape, fixed = TRUE)
  simple <- !has("h") && !has("d")
  count <- pick(c(2L, if (simple) c(3L, if (columns$degree < 3L) 9L)))
  data <- expand.grid(
    row = seq_len(max(7L, columns$degree + 4L)), g = factor(seq_len(count)),
    h = factor(if (has("h")) 1:2 else 1L), d = if (has("d")) 0:1 else 0L
  )
  cell <- as.integer(interaction(data[c("g", "h", "d")]))
  digits <- pick(c(0, 2, 5, 8, 8))
  column <- function() {
    powers <- function() 10^(digits * sample(c(0, 1, runif(max(cell) - 2L))))
    scale <- powers()
    place <- rbinom(max(cell), 1, 0.5) * powers() * sign(rnorm(max(cell)))
    # No factor sets a numeric dummy's rows apart, so its polynomials are only
    # as well conditioned as the user's columns, which need them about 0.
    if (has("d") && columns$degree > 1L) {
      place[] <- 0
      scale <- rep(sample(c(max(scale), 1)), each = count)
    }
    signif(place[cell] + scale[cell] * rnorm(length(cell)), 12L)
  }
  data$x <- column()
  data$m <- cbind(column(), column())
  data$w <- if (pick(c(TRUE, FALSE))) few_weights(nrow(data)) else 1
  data$y <- sin(data$row) + cell + rnorm(nrow(data))
  codings <- c("contr.treatment", "contr.SAS", "contr.sum", "contr.helmert")
  contrasts <- list(g = pick(c(codings, "contr.poly")), h = pick(codings))
  list(
    data = data, shape = shape, columns = columns,
    contrasts = contrasts[vapply(names(contrasts), has, NA)],
    formula = reformulate(gsub("X", columns$call, shape, fixed = TRUE), "y")
  )
}

# The columns that `X` stands for. Orthogonal ones take the fit's recurrence.
exact_columns <- function(case, fit) {
  x <- gmp::as.bigq(case$data$x)
  if (case$columns$call == "m") {
    return(lapply(1:2, function(j) gmp::as.bigq(case$data$m[, j])))
  }
  if (case$columns$call != "poly(x, 3)") {
    return(lapply(seq_len(case$columns$degree), function(k) x^k))
  }
  calls <- as.list(attr(terms(fit), "predvars"))
  coefs <- Find(function(call) "coefs" %in% names(call), calls)$coefs
  norm2 <- gmp::as.bigq(coefs$norm2)
  q <- list(0 * x, x^0)
  for (k in 1:3) {
    q[[k + 2L]] <- (x - coefs$alpha[k]) * q[[k + 1L]] -
      norm2[k + 1L] / norm2[k] * q[[k]]
  }
  lapply(1:3, function(k) q[[k + 2L]] / sqrt(coefs$norm2[k + 2L]))
}

# The model matrix is linear in the columns of `X`.
exact_model_matrix <- function(case, fit) {
  columns <- exact_columns(case, fit)
  at <- function(row) {
    data <- case$data
    data$X <- matrix(row, nrow(data), length(columns), byrow = TRUE)
    model.matrix(reformulate(case$shape), data, case$contrasts)[, ]
  }
  base <- at(0)
  x <- gmp::as.bigq(base)
  for (j in seq_along(columns)) {
    unit <- at(as.double(seq_along(columns) == j)) - base
    x <- x + gmp::as.bigq(unit) * rep(columns[[j]], ncol(base))
  }
  x
}

group_lm <- function(case) {
  eval(bquote(
    lm(.(case$formula), case$data, weights = w, contrasts = case$contrasts)
  ))
}

# Each way to fit a case. The large one repeats its rows.
group_fits <- function(case) {
  data <- case$data
  fit <- function(fitter, rows) {
    eval(bquote(
      fitter(.(case$formula), rows, weights = w, contrasts = case$contrasts)
    ))
  }
  in_chunks <- function(rows) fit(likelm_chunks, cut_rows(rows, nrow(rows) / 3))
  small <- fit(likelm, data)
  # Just too many rows to start in double-double.
  copies <- ceiling(2^21 / length(coef(small))^2 / nrow(data))
  list(
    small = small,
    large = fit(likelm, data[rep(seq_len(nrow(data)), copies), ]),
    sorted = in_chunks(data[order(data$x), ]),
    shuffled = in_chunks(data[order(sin(seq_len(nrow(data)))), ])
  )
}

# The largest relative errors of each way to fit a case. Those of coefficients
# and means are on the scale of their standard errors, if that is larger.
group_errors <- function(case, fits = group_fits(case)) {
  data <- case$data
  exact <- NULL
  vapply(fits, function(fit) {
    if (is.null(exact) || case$columns$call == "poly(x, 3)") {
      x <- exact_model_matrix(case, fit)
      exact <<- exact_fit(x, data$y, data$w)
      exact$at <<- list(mean = exact$mean(x), spread = exact$spread(x))
    }
    p <- length(exact$coef)
    copies <- nobs(fit) / nrow(data)
    se <- exact$se * sqrt((nrow(data) - p) / (nobs(fit) - p))
    mean_se <- sqrt(exact$at$spread * exact$rss / (nobs(fit) - p))
    new <- predict(fit, data, se.fit = TRUE)
    c(
      rank = p - fit$rank,
      rss = relative_error(deviance(fit), copies * exact$rss),
      coef = max(abs(coef(fit) - exact$coef) / pmax(abs(exact$coef), se)),
      se = relative_error(sqrt(diag(vcov(fit))), se),
      mean = max(abs(new$fit - exact$at$mean) / pmax(abs(new$fit), mean_se)),
      mean_se = relative_error(new$se.fit, mean_se)
    )
  }, numeric(6L))
}
