# Gives a fit from lm() and one from likelm() to other packages' tools, and
# prints each disagreement. FILTER is a regex that chooses among the calls.
# With lm as FITTER, it checks the comparison itself.
#
#   Rscript tools/lm-tools.R [FILTER [FITTER]]

library(likelm)
helpers <- new.env()
for (name in c("canvas", "lm", "lm-tools", "lm-tools-calls")) {
  sys.source(sprintf("tests/testthat/helper-%s.R", name), helpers)
}
options(rgl.useNULL = TRUE)
# marginaleffects counts on this, which base R has from 4.4.
`%||%` <- function(x, y) if (is.null(x)) y else x

heavy_tools <- expression(
  car::avPlot3d(fit, "x", "z"),
  car::crPlot3d(fit, "x", "z"),
  caret::varImp(fit),
  effects::allEffects(fit),
  effects::Effect("x", fit),
  effects::predictorEffects(fit),
  forecast::accuracy(fit),
  forecast::CV(fit),
  forecast::forecast(fit, new),
  ggeffects::ggeffect(fit, "x"),
  ggeffects::ggemmeans(fit, "g"),
  ggeffects::ggpredict(fit, "x"),
  insight::find_formula(fit),
  insight::find_parameters(fit),
  insight::find_statistic(fit),
  insight::find_variables(fit),
  insight::find_weights(fit),
  insight::get_data(fit),
  insight::get_df(fit),
  insight::get_loglikelihood(fit),
  insight::get_parameters(fit),
  insight::get_predicted(fit),
  insight::get_residuals(fit),
  insight::get_sigma(fit),
  insight::get_statistic(fit),
  insight::get_varcov(fit),
  insight::get_weights(fit),
  insight::is_model_supported(fit),
  insight::model_info(fit),
  insight::n_obs(fit),
  as.data.frame(marginaleffects::avg_comparisons(fit)),
  as.data.frame(marginaleffects::avg_predictions(fit)),
  as.data.frame(marginaleffects::avg_slopes(fit)),
  as.data.frame(marginaleffects::hypotheses(fit)),
  as.data.frame(marginaleffects::predictions(fit)),
  as.data.frame(marginaleffects::slopes(fit)),
  mice::pool(imputed(fit)),
  mice::pool.r.squared(imputed(fit)),
  mice::pool.r.squared(mice::pool(imputed(fit))),
  modelr::add_predictions(new, fit),
  modelr::add_residuals(new, fit),
  modelr::rmse(fit, complete),
  modelr::rsquare(fit, complete),
  modelsummary::get_gof(fit),
  modelsummary::modelsummary(fit, output = "data.frame"),
  parameters::ci(fit),
  parameters::model_parameters(fit),
  parameters::p_value(fit),
  parameters::standard_error(fit),
  parameters::standardize_parameters(fit),
  performance::check_autocorrelation(fit),
  performance::check_collinearity(fit),
  performance::check_heteroscedasticity(fit),
  performance::check_normality(fit),
  performance::check_outliers(fit),
  performance::compare_performance(fit, update(fit, . ~ . - z)),
  performance::model_performance(fit),
  performance::r2(fit),
  stargazer::stargazer(fit, type = "text"),
  texreg::extract(fit),
  texreg::screenreg(fit)
)

# The same model on each of three completions of its data.
imputed <- function(fit) {
  columns <- helpers$plants[c("g", "x", "y", "z")]
  sets <- mice::complete(mice::mice(columns, 3L, printFlag = FALSE), "all")
  mice::as.mira(lapply(sets, function(set) {
    rows <- cbind(set, helpers$plants[c("id", "w")], twice = 2 * set$x)
    do.call(update, list(fit, data = rows))
  }))
}

arguments <- commandArgs(TRUE)
filter <- c(arguments, "")[1L]
fitter <- c(arguments[-1L], "likelm")[1L]

calls <- c(do.call(c, unname(helpers$lm_tools)), heavy_tools)
calls <- calls[grepl(filter, vapply(calls, deparse1, ""))]
verdicts <- vapply(calls, function(call) {
  lines <- helpers$tool_disagreements(list(call), fitter)
  reasons <- helpers$tool_reasons(lines)
  known <- !is.na(reasons)
  lines[known] <- paste0("documented: ", deparse1(call), ": ", reasons[known])
  writeLines(strtrim(unique(lines), 300L))
  if (!all(known)) "differ" else if (any(known)) "documented" else "agree"
}, "")
counts <- table(factor(verdicts, c("agree", "documented", "differ")))
cat("lm tools: ", toString(paste(counts, names(counts))), "\n", sep = "")
quit(status = any(verdicts == "differ"))
