# What to call on odd data, and the right answers. helper-odd-run.R has the
# rules, and helper-odd-facts.R the names in use. Coefficients and covariances
# are compared in units of the standard errors, since their scales differ.

fit_probes <- function() {
  list(
    probe(refit("likelm"), coef(peer) / se_all, coef(value) / se_all),
    probe(
      likelm_fit(x_all, model.response(peer$model), peer$weights, peer$offset),
      peer$residuals, unname(value$residuals)
    ),
    probe(predict(matrix_fit, se.fit = TRUE), sigma(peer), value$residual.scale),
    probe(as_lm(fit), fitted(peer), fitted(value)),
    probe_as_lm(update(fit, wider), deviance(value), refusable = TRUE),
    probe_as_lm(coef(fit), list(names(value), value / se_all)),
    probe_as_lm(vcov(fit), c(value / tcrossprod(se_all))),
    probe_as_lm(confint(fit), value / se_all),
    probe_as_lm(sigma(fit)),
    probe_as_lm(logLik(fit), c(value, attr(value, "df"))),
    probe_as_lm(nobs(fit)),
    probe_as_lm(deviance(fit)),
    probe_as_lm(fitted(fit)),
    probe_as_lm(residuals(fit, "pearson")),
    probe_as_lm(residuals(fit, "partial"), c(value), full && has_terms && all_count),
    probe_as_lm(weights(fit)),
    probe_as_lm(terms(fit), attr(value, "factors")),
    probe_as_lm(formula(fit), deparse(value)),
    probe_as_lm(labels(fit)),
    probe_as_lm(variable.names(fit)),
    probe_as_lm(case.names(fit), length(value)),
    probe_as_lm(family(fit), value$family),
    probe_as_lm(model.frame(fit), list(dim(value), names(value))),
    probe_as_lm(model.matrix(fit)),
    probe(model.matrix(fit, new), x_all[match(picked, used), , drop = FALSE]),
    probe_as_lm(summary(fit), value$coefficients[, 3L]),
    probe_as_lm(summary(fit), c(value$r.squared, 1), centred),
    probe_as_lm(predict(fit, se.fit = TRUE), value[1:2], all_count || full),
    probe_as_lm(predict(fit, new, interval = "prediction", weights = a_new)),
    probe_as_lm(predict(fit, new, type = "terms"), c(value), full && has_terms && all_count),
    probe_as_lm(simulate(fit, 2, seed = 1), right = all_count && (is.null(peer$weights) || !inherits(peer$na.action, "exclude"))),
    probe(summary(known), se / sigma(peer) * 50 * units[["y"]] / se, value$coefficients[, 2L] / se),
    probe(print(fit)), probe(print(summary(fit))), probe(print(summary(known)))
  )
}

table_probes <- function() {
  list(
    probe_as_lm(anova(fit), list(value$Df, value$`Sum Sq`)),
    probe_as_lm(anova(fit, fit), value$RSS),
    probe(anova(known)),
    probe_as_lm(drop1(fit, test = "F"), list(value$Df, value$RSS), all_count),
    probe_as_lm(add1(fit, wider), value$RSS, all_count, refusable = TRUE),
    probe_as_lm(extractAIC(fit), right = all_count),
    probe_as_lm(hatvalues(fit), right = all_count),
    probe_as_lm(influence(fit), value[c("sigma", "wt.res")], roomy && all_count),
    probe_as_lm(rstandard(fit), right = roomy && all_count),
    probe_as_lm(rstudent(fit), right = roomy && all_count),
    probe_as_lm(cooks.distance(fit), right = roomy && all_count),
    probe_as_lm(dfbeta(fit), c(t(value) / se), roomy && all_count),
    probe_as_lm(dfbetas(fit), c(value), roomy && all_count)
  )
}

likelihood_probes <- function() {
  list(
    probe(loglik_at(fit)),
    probe(loglik_at(fit, trial, ml), sum(dnorm(r_trial, 0, ml / sqrt(a), TRUE))),
    probe(
      loglik_at(fit, newdata = new, pointwise = TRUE),
      dnorm(r[c(n, 1L, 1L)], 0, ml / sqrt(a_new), TRUE)
    ),
    probe(
      loglik_gradient(fit, trial),
      c(crossprod(z, r_trial * sqrt(a) / ml), sum(a * (r_trial / ml)^2) - n),
      value * c(se, ml)
    ),
    probe(
      loglik_hessian(fit), -c(colSums(z^2), 2 * n),
      diag(value) * c(se, ml) * c(se, ml)
    ),
    probe(
      fisher_information(fit), c(crossprod(z)),
      c(t(value[1:p, 1:p] * se) * se)
    ),
    probe(
      predictive_variance(fit, new),
      ml^2 * (1 + h[c(n, 1L, 1L)]) / a_new, value$total
    ),
    probe(
      predictive_density(fit, new, 400 * units[["y"]], log = TRUE),
      dnorm(400 * units[["y"]], predict(peer, new), ml / sqrt(a_new), TRUE),
      c(value)
    ),
    probe(
      sample_coef(fit, 2000), rep(TRUE, p),
      abs(colMeans(t((t(value) - w) / se)^2) / (1 - p / n) - 1) < 0.2
    ),
    probe(
      sampling_distribution(fit, 20), rep(sqrt(1 - p / n), p),
      value$summary$sd_theory[1:p] / se
    ),
    probe(profile(fit), c(logLik(peer)), max(value[[1L]]$logLik)),
    probe(confint(profiles), confint(peer)[kept, , drop = FALSE] / se, value[1:p, , drop = FALSE] / se),
    probe(confint(profiles, method = "chisq")),
    probe(print(refits)), probe(print(profiles)),
    probe(
      inverse_predict(
        fit, peer$fitted.values[match(picked, used)], 2,
        newdata = new, along = names[["x"]]
      ),
      if (full) c(TRUE, TRUE, TRUE),
      value$not_unique | value$unbounded |
        abs(as.double(value$estimate) / plain[picked, names[["x"]]] - 1) < 1e-6,
      refusable = !has_x || sd(plain[used[a_all > 0], names[["x"]]]) == 0
    )
  )
}

shrunk_probes <- function() {
  methods <- expression(
    coef(.), vcov(.), confint(.), sigma(.), nobs(.), deviance(.), fitted(.),
    residuals(.), weights(.), terms(.), formula(.), model.frame(.),
    labels(.), variable.names(.), case.names(.),
    model.matrix(.), print(.), summary(.), print(summary(.)),
    predict(., new, interval = "prediction"), predictive_variance(., new),
    predictive_density(., new, 1), sample_coef(., 2), cross_validate(.),
    cross_validate(., 2)
  )
  each <- function(object) {
    lapply(methods, function(call) {
      call <- do.call(substitute, list(call, list(. = as.name(object))))
      do.call(probe, list(call, refusable = quote(!roomy || !has_terms)))
    })
  }
  c(each("ridge"), each("bayes"), list(
    probe(
      refit("likelm_ridge", lambda = 3),
      if (full) ridge_by_qr(x, y, a, intercept, 3) / se, coef(value) / se,
      refusable = !has_terms
    ),
    probe(logLik(ridge), refusable = !roomy || !has_terms),
    probe(refit("likelm_bayes"), refusable = !roomy),
    probe(coef(flat), if (full) w / se, value / se, refusable = !full),
    probe(vcov(flat), if (full) rep(1, p), diag(value) / se / se, refusable = !full),
    probe(log_evidence(bayes), TRUE, is.finite(value), refusable = !roomy)
  ))
}

# Least squares with a row more for each penalty, on standardised columns.
ridge_by_qr <- function(x, y, a, intercept, lambda) {
  centred <- if (intercept) sweep(x, 2L, colSums(a * x) / sum(a)) else x
  scales <- sqrt(colSums(a * centred^2) / sum(a))
  if (intercept) scales[1L] <- 0
  rows <- rbind(x * sqrt(a), diag(sqrt(lambda) * scales, ncol(x)))
  qr.coef(qr(rows), c(y * sqrt(a), 0 * scales))
}

choice_probes <- function() {
  list(
    probe(cross_validate(fit), if (roomy) sum(a * (r / (1 - h))^2) / sum(a), value$mse),
    probe(cross_validate(fit, labels), refusable = !roomy),
    probe(print(validation)),
    probe(
      refit("compare_orders", formula = order_formula, orders = 0:3),
      if (identical(shape, quote(y ~ x))) c(logLik(peer)), value$logLik[2L],
      refusable = !has_x || !roomy || !modest
    ),
    probe(print(orders), refusable = TRUE),
    probe(best_fit(orders), refusable = TRUE),
    probe(compare_models(fit, known, folds = 2, newdata = new), AIC(peer), value$AIC[1L], refusable = !roomy),
    probe(compare_models(fit, ridge, bayes), refusable = !roomy || !has_terms),
    probe(
      bias_variance(plain[[names[["y"]]]], data[[names[["x"]]]], units[["y"]], 0:2),
      mean(scale(plain[[names[["y"]]]], scale = FALSE)^2), value$bias2[1L],
      refusable = TRUE
    )
  )
}

big_probes <- function() {
  list(
    probe(
      refit("likelm_chunks", data = NULL, source = chunks),
      coef(peer) / se_all, coef(value) / se_all,
      refusable = "ns" %in% all.names(shape)
    ),
    probe(predict(chunked, new), predict(peer, new), refusable = "ns" %in% all.names(shape)),
    probe(print(summary(chunked)), refusable = TRUE),
    probe(anova(chunked), anova(peer)$`Sum Sq`, value$`Sum Sq`, refusable = TRUE),
    probe(refit("likelm_moments"), deviance(peer), deviance(likelm(value)), refusable = TRUE),
    probe(merge(late, early), deviance(peer), deviance(likelm(value)), refusable = TRUE),
    probe(print(late), refusable = TRUE),
    probe(likelm_descent(x * sqrt(a), y * sqrt(a)), w / se, coef(value) / se),
    probe(predict(descent, x), drop(x %*% w)),
    probe(sigma(descent), sigma(peer)),
    probe(nobs(descent), n),
    probe(logLik(descent), c(logLik(peer)) - sum(log(a)) / 2),
    probe(print(descent))
  )
}

plot_probes <- function() {
  calls <- expression(
    plot(fit), plot(fit, "samples"), plot(fit, "density"), plot(fit, "slices"),
    plot(fit, "sigma"), plot(fit, "surface"), plot(fit, "noise"),
    plot(fit, by = names[["g"]], noise_bars = TRUE), plot(fit, which = 1:6),
    plot(matrix_fit), plot(chunked, "surface"), plot(ridge),
    plot(ridge, "path"), plot(bayes, "samples"), plot(orders),
    plot(orders, "fits"), plot(parts), plot(profiles), plot(refits),
    plot(descent)
  )
  lapply(calls, function(call) do.call(probe, list(call, refusable = TRUE)))
}

package_probes <- function() {
  probes <- list(
    probe_as_lm(MASS::dropterm(fit), value$RSS, all_count),
    probe_as_lm(MASS::addterm(fit, wider), value$RSS, all_count, TRUE),
    probe_as_lm(sandwich::estfun(fit), c(t(value) * se), all_count),
    probe_as_lm(sandwich::bread(fit), c(value / tcrossprod(se))),
    probe(
      sandwich::vcovHC(fit),
      if (roomy) c(crossprod((z * sqrt(a) * r / ml / (1 - h)) %*% solve(crossprod(z)))),
      c(value / tcrossprod(se))
    ),
    probe_as_lm(lmtest::coeftest(fit), value[, 3L]),
    probe_as_lm(lmtest::coefci(fit), c(value / se_all)),
    probe_as_lm(lmtest::waldtest(fit), value$`F`, refusable = !full || !has_terms),
    probe_as_lm(car::Anova(fit), value$`Sum Sq`, full && has_terms && all(units == 1)),
    probe_as_lm(car::hccm(fit, "hc0"), c(value / tcrossprod(se)), all_count),
    probe_as_lm(car::vif(fit), c(value)),
    probe_as_lm(car::linearHypothesis(fit, diag(p)[1L, ]), value$`F`),
    probe_as_lm(generics::tidy(fit), value$statistic),
    probe_as_lm(generics::glance(fit), value$AIC),
    probe_as_lm(generics::augment(fit), value$.fitted),
    probe(generics::tidy(ridge, conf.int = TRUE), refusable = TRUE),
    probe(generics::tidy(orders), refusable = TRUE),
    probe(generics::glance(ridge), refusable = TRUE),
    probe(generics::glance(bayes), refusable = TRUE),
    probe(generics::augment(bayes, newdata = new), refusable = TRUE),
    probe(modelsummary::glance_custom(known), sqrt(mean(r^2)), value$rmse),
    probe_as_lm(multcomp::modelparm(fit), c(value$coef / se, value$df)),
    probe_as_lm(
      emmeans::ref_grid(fit), predict(value),
      drives = c("recover_data.likelm", "emm_basis.likelm")
    ),
    probe(marginaleffects::get_coef(fit), w / se, value / se),
    probe(marginaleffects::set_coef(fit, trial), trial / se, coef(value, FALSE) / se),
    probe(marginaleffects::get_vcov(fit), rep(1, p), diag(value) / se / se),
    probe(marginaleffects::get_predict(fit, new), predict(peer, new), value$estimate)
  )
  # The methods for lm that tidy() and its kin need are in broom.
  requireNamespace("broom", quietly = TRUE)
  Filter(function(p) is_installed(as.character(p$call[[1L]][[2L]])), probes)
}

odd_probes <- function() {
  c(
    fit_probes(), table_probes(), likelihood_probes(), shrunk_probes(),
    choice_probes(), big_probes(), plot_probes(), package_probes()
  )
}
