# What to call on odd data, and the right answers. helper-odd-calls.R has the
# form, and helper-odd-facts.R the names in use. Coefficients and covariances
# are compared in units of the standard errors, since their scales differ.

fit_probes <- list(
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
  probe_as_lm(
    residuals(fit, "partial"), c(value), full & has_terms & all_count
  ),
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
  probe_as_lm(predict(fit, se.fit = TRUE), value[1:2], all_count | full),
  probe_as_lm(predict(fit, new, interval = "prediction", weights = a_new)),
  probe_as_lm(
    predict(fit, new, type = "terms"), c(value), full & has_terms & all_count
  ),
  probe_as_lm(simulate(fit, 2, seed = 1), right = all_count & !padded_weights),
  probe(
    summary(known), rep(50 * units[["y"]] / sigma(peer), p),
    value$coefficients[, 2L] / se
  ),
  probe(print(fit)), probe(print(summary(fit))), probe(print(summary(known)))
)

table_probes <- list(
  probe_as_lm(anova(fit), list(value$Df, value$`Sum Sq`)),
  probe_as_lm(anova(fit, fit), value$RSS),
  probe(anova(known)),
  probe_as_lm(drop1(fit, test = "F"), list(value$Df, value$RSS), all_count),
  probe_as_lm(add1(fit, wider), value$RSS, all_count, refusable = TRUE),
  probe_as_lm(extractAIC(fit), right = all_count),
  probe_as_lm(hatvalues(fit), right = all_count),
  probe_as_lm(influence(fit), value[c("sigma", "wt.res")], roomy & all_count),
  probe_as_lm(rstandard(fit), right = roomy & all_count),
  probe_as_lm(rstudent(fit), right = roomy & all_count),
  probe_as_lm(cooks.distance(fit), right = roomy & all_count),
  probe_as_lm(dfbeta(fit), c(t(value) / se), roomy & all_count),
  probe_as_lm(dfbetas(fit), c(value), roomy & all_count)
)
if (getRversion() >= "4.6.0") {
  table_probes$dffits <- probe_as_lm(dffits(fit), right = roomy & all_count)
}

likelihood_probes <- list(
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
  probe(
    confint(profiles), confint(peer)[kept, , drop = FALSE] / se,
    value[1:p, , drop = FALSE] / se
  ),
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
    refusable = !has_x | !x_varies
  )
)
