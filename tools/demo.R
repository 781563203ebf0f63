# Fits a line to the Olympic winning times, forecasts 2012 and draws the fit.
#
#   Rscript tools/demo.R PLOT.png

library(likelm)

fit <- likelm(time ~ year, olympic100m)
print(fit)

london <- olympic100m_later[olympic100m_later$year == 2012, ]
forecast <- predict(fit, london, interval = "prediction")
cat(sprintf(
  "\nForecast for 2012: %.2f s (95%% prediction interval %.2f to %.2f).\n",
  forecast[, "fit"], forecast[, "lwr"], forecast[, "upr"]
))
cat(sprintf("The race was won in %.2f s.\n", london$time))

file <- commandArgs(TRUE)[1L]
png(file, width = 1200, height = 800, res = 150)
plot(fit)
invisible(dev.off())
cat("The plot is in ", file, ".\n", sep = "")
