# What is asked of a fit once it is made, beside the same from an lm.

source("bench/problems.R", local = TRUE)

# Rows and predictors.
shapes <- list(
  "small 27 x 1" = c(27, 1), "medium 1e4 x 10" = c(1e4, 10),
  "large 1e6 x 20" = c(1e6, 20)
)

fit_both <- quote({
  data <- normal_frame(shape[1L], shape[2L])
  fits <- list(likelm = likelm(y ~ ., data), lm = lm(y ~ ., data))
  one <- data[1L, ]
  x <- model.matrix(fits$lm)
  w <- coef(fits$lm) + 0.01
})

# Declares a case at each size. `fit` is the likelm in `ours`, and the lm in
# `theirs`.
method_case <- function(name, ours, theirs = ours) {
  on <- function(call, fit) do.call(substitute, list(call, list(fit = fit)))
  for (size in names(shapes)) {
    do.call(bench_case, list(
      name, size,
      setup = call("{", call("<-", quote(shape), shapes[[size]]), fit_both),
      ours = on(ours, quote(fits$likelm)),
      peers = call("list", lm = on(theirs, quote(fits$lm))), target = 1
    ), envir = parent.frame())
  }
}

generics <- c(
  "summary", "coef", "vcov", "sigma", "confint", "logLik", "AIC", "BIC", "nobs",
  "df.residual", "deviance", "fitted", "residuals", "weights", "formula",
  "terms", "model.frame", "model.matrix", "predict"
)
for (name in generics) method_case(name, call(name, quote(fit)))

calls <- alist(
  "print" = utils::capture.output(print(fit)),
  "print, summary" = utils::capture.output(print(summary(fit))),
  "update" = update(fit, . ~ . - x1),
  "predict, new rows" = predict(fit, data),
  "predict, interval" = predict(fit, data, interval = "prediction"),
  "predict, one row" = predict(fit, one, interval = "prediction")
)
for (name in names(calls)) method_case(name, calls[[name]])

# lm() has none of these, so the peer is what its user would write, given the
# model matrix ready made.
method_case(
  "loglik_at", quote(loglik_at(fit, w, 1.1)),
  quote(sum(dnorm(data$y, x %*% w, 1.1, log = TRUE)))
)
method_case(
  "loglik_at, pointwise", quote(loglik_at(fit, w, 1.1, pointwise = TRUE)),
  quote(dnorm(data$y, x %*% w, 1.1, log = TRUE))
)
method_case("loglik_gradient", quote(loglik_gradient(fit, w, 1.1)), quote({
  r <- data$y - x %*% w
  c(crossprod(x, r) / 1.1^2, sum(r^2) / 1.1^3 - nrow(x) / 1.1)
}))
method_case("loglik_hessian", quote(loglik_hessian(fit, w, 1.1)), quote({
  r <- data$y - x %*% w
  between <- -2 * crossprod(x, r) / 1.1^3
  rbind(
    cbind(-crossprod(x) / 1.1^2, between),
    c(between, nrow(x) / 1.1^2 - 3 * sum(r^2) / 1.1^4)
  )
}))
method_case(
  "fisher_information", quote(fisher_information(fit)), quote(solve(vcov(fit)))
)
method_case(
  "predictive_variance", quote(predictive_variance(fit, data)),
  quote(predict(fit, data, se.fit = TRUE))
)

for (size in names(shapes)) {
  shape <- shapes[[size]]
  if (startsWith(size, "large")) {
    bench_case(
      "predict, se.fit", size,
      setup = {
        eval(fit_both)
        v <- vcov(fits$lm)
      },
      ours = predict(fits$likelm, data, se.fit = TRUE)$se.fit,
      peers = list(
        `by hand` = sqrt(rowSums((x %*% v) * x)),
        lm = predict(fits$lm, data, se.fit = TRUE)$se.fit
      ),
      target = 10, tolerance = 1e-8,
      work = 1e6 * c(bytes = 8 * (20 + 2), flops = 21^2)
    )
  } else {
    bench_case(
      "predict, se.fit", size,
      setup = eval(fit_both),
      ours = predict(fits$likelm, data, se.fit = TRUE)$se.fit,
      peers = list(lm = predict(fits$lm, data, se.fit = TRUE)$se.fit),
      target = 1, tolerance = 1e-8
    )
  }
}

# The iterative fit of a dense matrix, and its methods.
descend_both <- quote({
  m <- normal_matrix(shape[1L], shape[2L] + 1)
  fit <- likelm_descent(m$x, m$y)
  peer <- lm(y ~ 0 + x, m)
})
descent_calls <- list(
  "likelm_descent, dense" = alist(likelm_descent(m$x, m$y), lm.fit(m$x, m$y)),
  "likelm_descent, predict" = alist(predict(fit, m$x), predict(peer, m)),
  "likelm_descent, sigma" = alist(sigma(fit), sigma(peer)),
  "likelm_descent, logLik" = alist(logLik(fit), logLik(peer)),
  "likelm_descent, nobs" = alist(nobs(fit), nobs(peer)),
  "likelm_descent, print" = alist(
    utils::capture.output(fit), utils::capture.output(peer)
  ),
  "likelm_descent, plot" = alist(
    undrawn(plot(fit)), undrawn(plot(peer, which = 1L, add.smooth = FALSE))
  )
)

undrawn <- function(plot) {
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  force(plot)
}

for (size in names(shapes)) {
  shape <- shapes[[size]]
  for (name in names(descent_calls)) {
    pair <- descent_calls[[name]]
    do.call(bench_case, list(
      name, size,
      setup = descend_both, ours = pair[[1L]],
      peers = call("list", lm = pair[[2L]]), target = 1
    ))
  }
}
