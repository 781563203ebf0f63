# Calls of the tools written for lm, by package.
lm_tools <- list(
  stats = expression(
    influence.measures(fit), lm.influence(fit), dffits(fit), covratio(fit),
    alias(fit), effects(fit), dummy.coef(fit), kappa(fit), proj(fit),
    termplot(fit)
  ),
  MASS = expression(
    MASS::boxcox(fit), MASS::logtrans(fit), MASS::stdres(fit),
    MASS::studres(fit)
  ),
  car = expression(
    car::Anova(fit),
    car::avPlot(fit, "z"),
    car::avPlots(fit),
    car::Boot(fit, R = 20),
    car::boxCox(fit),
    car::brief(fit),
    car::ceresPlot(fit, "z"),
    car::compareCoefs(fit, update(fit, . ~ . - z)),
    car::confidenceEllipse(fit),
    car::Confint(fit),
    car::crPlot(fit, "z"),
    car::crPlots(fit),
    car::deltaMethod(fit, "x / z"),
    car::dfbetaPlots(fit),
    car::dfbetasPlots(fit),
    car::durbinWatsonTest(fit),
    car::hccm(fit),
    car::infIndexPlot(fit),
    car::influencePlot(fit),
    car::inverseResponsePlot(fit),
    car::leveneTest(update(fit, . ~ g)),
    car::leveragePlot(fit, "z"),
    car::leveragePlots(fit),
    car::linearHypothesis(fit, "gb = gc"),
    car::mcPlot(fit, "z"),
    car::mmp(fit),
    car::mmps(fit),
    car::ncvTest(fit),
    car::nextBoot(fit, 1:40),
    car::outlierTest(fit),
    car::powerTransform(fit),
    car::Predict(fit, new),
    car::qqPlot(fit),
    car::residualPlot(fit),
    car::residualPlots(fit),
    print(car::S(fit)),
    car::sigmaHat(fit),
    car::spreadLevelPlot(fit),
    car::symbox(fit),
    car::vif(fit)
  ),
  lmtest = expression(
    lmtest::bgtest(fit),
    lmtest::bptest(fit),
    lmtest::coefci(fit),
    lmtest::coeftest(fit),
    lmtest::coxtest(fit, update(fit, . ~ . - z + h)),
    lmtest::dwtest(fit),
    lmtest::encomptest(fit, update(fit, . ~ . - z + h)),
    lmtest::gqtest(fit),
    lmtest::harvtest(fit),
    lmtest::hmctest(fit),
    lmtest::jtest(fit, update(fit, . ~ . - z + h)),
    lmtest::lrtest(fit),
    lmtest::lrtest(fit, update(fit, . ~ . - z)),
    lmtest::petest(fit, update(fit, log(.) ~ .)),
    lmtest::raintest(fit),
    lmtest::resettest(fit),
    lmtest::waldtest(fit),
    lmtest::waldtest(fit, update(fit, . ~ . - z))
  ),
  sandwich = expression(
    sandwich::NeweyWest(fit), sandwich::vcovBS(fit), sandwich::vcovHAC(fit),
    sandwich::vcovHC(fit), sandwich::vcovJK(fit), sandwich::vcovOPG(fit)
  ),
  ggplot2 = expression(
    ggplot2::fortify(fit),
    ggplot2::ggplot(fit, ggplot2::aes(.fitted, .resid)) + ggplot2::geom_point()
  )
)

# The disagreements that vignettes/from-lm.Rmd gives, each by how its line
# starts.
documented_tools <- c(
  "car::Boot(fit, R = 20) [awkward]" = "for lm it forgets `subset`",
  "sandwich::vcovBS(fit) [awkward]" = "lm's is shifted by an aliased column",
  "sandwich::vcovJK(fit) [awkward]" = "lm's is shifted by an aliased column",
  "forecast::forecast(fit, new) [awkward]" = "new rows have their own weights",
  "ggeffects::ggpredict(fit, \"x\") [awkward]" = "its rows cannot be estimated",
  "mice::pool.r.squared(imputed(fit)) [" = "it goes by the first class",
  "stargazer::stargazer(" = "it goes by the call's name"
)

# NA for a line that is not documented.
tool_reasons <- function(lines) {
  vapply(lines, function(line) {
    documented_tools[startsWith(line, names(documented_tools))][1L]
  }, "", USE.NAMES = FALSE)
}
