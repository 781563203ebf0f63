# As helper-odd-probes-fit.R, for the other models, plots and other packages.

shrunk_calls <- expression(
  coef(fit), vcov(fit), confint(fit), sigma(fit), nobs(fit), deviance(fit),
  fitted(fit), residuals(fit), weights(fit), terms(fit), formula(fit),
  model.frame(fit), model.matrix(fit), labels(fit), variable.names(fit),
  case.names(fit), print(fit), summary(fit), print(summary(fit)),
  predict(fit, new, interval = "prediction"), predictive_variance(fit, new),
  predictive_density(fit, new, 1), sample_coef(fit, 2), cross_validate(fit),
  cross_validate(fit, 2), getCall(fit)
)

shrunk_probes <- list(
  probe(
    refit("likelm_ridge", lambda = 3),
    if (full) ridge_by_qr(x, y, a, intercept, 3) / se, coef(value) / se,
    refusable = !has_terms
  ),
  probe(logLik(ridge), refusable = !roomy | !has_terms),
  probe(AIC(ridge), refusable = !roomy | !has_terms),
  probe(BIC(ridge), refusable = !roomy | !has_terms),
  probe(refit("likelm_bayes"), refusable = !roomy),
  probe(coef(flat), if (full) w / se, value / se, refusable = !full),
  probe(
    vcov(flat), if (full) rep(1, p), diag(value) / se / se, refusable = !full
  ),
  probe(log_evidence(bayes), TRUE, is.finite(value), refusable = !roomy)
)

# Least squares with a row more for each penalty, on standardised columns.
ridge_by_qr <- function(x, y, a, intercept, lambda) {
  centred <- if (intercept) sweep(x, 2L, colSums(a * x) / sum(a)) else x
  scales <- sqrt(colSums(a * centred^2) / sum(a))
  if (intercept) scales[1L] <- 0
  rows <- rbind(x * sqrt(a), diag(sqrt(lambda) * scales, ncol(x)))
  qr.coef(qr(rows), c(y * sqrt(a), 0 * scales))
}

choice_probes <- list(
  probe_as_lm(AIC(fit)),
  probe_as_lm(BIC(fit)),
  probe_as_lm(getCall(fit), deparse1(value$formula)),
  probe(
    cross_validate(fit), if (roomy) sum(a * (r / (1 - h))^2) / sum(a), value$mse
  ),
  probe(cross_validate(fit, folds), refusable = !roomy),
  probe(print(validation)),
  probe(
    refit("compare_orders", formula = order_formula, orders = 0:3),
    if (identical(shape, quote(y ~ x))) c(logLik(peer)), value$logLik[2L],
    refusable = !has_x | !roomy | !modest
  ),
  probe(print(orders), refusable = TRUE),
  probe(best_fit(orders), refusable = TRUE),
  probe(
    compare_models(fit, known, folds = 2, newdata = new), AIC(peer),
    value$AIC[1L], refusable = !roomy
  ),
  probe(compare_models(fit, ridge, bayes), refusable = !roomy | !has_terms),
  probe(
    bias_variance(
      plain[[names[["y"]]]], data[[names[["x"]]]], units[["y"]], 0:2
    ),
    mean(scale(plain[[names[["y"]]]], scale = FALSE)^2), value$bias2[1L],
    refusable = TRUE
  )
)

big_probes <- list(
  probe(
    refit("likelm_chunks", data = NULL, source = chunks),
    coef(peer) / se_all, coef(value) / se_all,
    refusable = "ns" %in% all.names(shape)
  ),
  probe(
    predict(chunked, new), predict(peer, new),
    refusable = "ns" %in% all.names(shape)
  ),
  probe(print(summary(chunked)), refusable = TRUE),
  probe(anova(chunked), anova(peer)$`Sum Sq`, value$`Sum Sq`, refusable = TRUE),
  probe(
    refit("likelm_moments"), deviance(peer), deviance(likelm(value)),
    refusable = TRUE
  ),
  probe(
    merge(late, early), deviance(peer), deviance(likelm(value)),
    refusable = TRUE
  ),
  probe(print(late), refusable = TRUE),
  probe(likelm_descent(x * sqrt(a), y * sqrt(a)), w / se, coef(value) / se),
  probe(predict(descent, x), drop(x %*% w)),
  probe(sigma(descent), sigma(peer)),
  probe(nobs(descent), n),
  probe(deviance(descent), deviance(peer)),
  probe(logLik(descent), c(logLik(peer)) - sum(log(a)) / 2),
  probe(print(descent))
)

plot_calls <- expression(
  plot(fit), plot(fit, "samples"), plot(fit, "density"), plot(fit, "slices"),
  plot(fit, "sigma"), plot(fit, "surface"), plot(fit, "noise"),
  plot(fit, by = names[["g"]], noise_bars = TRUE), plot(fit, which = 1:6),
  plot(matrix_fit), plot(chunked, "surface"), plot(ridge),
  plot(ridge, "path"), plot(bayes, "samples"), plot(orders),
  plot(orders, "fits"), plot(parts), plot(profiles), plot(refits),
  plot(descent)
)

package_probes <- list(
  probe_as_lm(MASS::dropterm(fit), value$RSS, all_count),
  probe_as_lm(MASS::addterm(fit, wider), value$RSS, all_count, TRUE),
  probe_as_lm(sandwich::estfun(fit), c(t(value) * se), all_count),
  probe_as_lm(sandwich::bread(fit), c(value / tcrossprod(se))),
  probe(
    sandwich::vcovHC(fit),
    if (roomy) c(crossprod(pulls / (1 - h))),
    c(value / tcrossprod(se))
  ),
  probe_as_lm(lmtest::coeftest(fit), value[, 3L]),
  probe_as_lm(lmtest::coefci(fit), c(value / se_all)),
  probe_as_lm(lmtest::waldtest(fit), value$`F`, refusable = !full | !has_terms),
  probe_as_lm(
    car::Anova(fit), value$`Sum Sq`, full & has_terms & all(units == 1)
  ),
  probe_as_lm(car::hccm(fit, "hc0"), c(value / tcrossprod(se)), all_count),
  probe_as_lm(car::vif(fit), c(value)),
  probe_as_lm(car::linearHypothesis(fit, diag(p)[1L, ]), value$`F`),
  probe_as_lm(generics::tidy(fit), value$statistic),
  probe_as_lm(generics::glance(fit), value$AIC),
  probe_as_lm(generics::augment(fit), value$.fitted),
  probe(generics::tidy(ridge, conf.int = TRUE), refusable = TRUE),
  probe(generics::tidy(bayes), refusable = TRUE),
  probe(generics::augment(ridge, lambda = 1), refusable = TRUE),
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
  probe_as_lm(car::Confint(fit), c(value / se)),
  probe(car::Predict(fit, new), predict(peer, new)),
  probe(base::with(fit, rank), p, drives = "[.likelm"),
  probe(base::`$`(fit, rank), p),
  probe(base::`[[`(fit, "rank"), p),
  probe(base::all.equal(fit, fit), TRUE),
  probe(insight::find_statistic(fit), "t-statistic"),
  probe(insight::get_df(known), Inf),
  probe(insight::get_data(known), nrow(peer$model), nrow(value)),
  probe(performance::r2(known), summary(known)$r.squared, unname(value$R2)),
  probe(performance::model_performance(known), AIC(known), value$AIC),
  probe(marginaleffects::get_coef(fit), w / se, value / se),
  probe(
    marginaleffects::set_coef(fit, trial), trial / se, coef(value, FALSE) / se
  ),
  probe(marginaleffects::get_vcov(fit), rep(1, p), diag(value) / se / se),
  probe(
    marginaleffects::get_predict(fit, new), predict(peer, new), value$estimate
  )
)
