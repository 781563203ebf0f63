# Draws the README's figure with the installed package.
#
#   Rscript tools/readme-figure.R

library(likelm)

png("man/figures/README-fit.png", width = 1200, height = 700, res = 150)
par(mar = c(3.8, 4, 2, 1), mgp = c(2.7, 0.6, 0), tcl = -0.3)
plot(
  likelm(time ~ year, olympic100m),
  xlim = c(1896, 2032), xlab = "Year", ylab = "Olympic 100 m winning time (s)"
)
points(olympic100m_later, pch = 17, col = "#D55E00")
text(2020, 9.85, "not fitted", pos = 3, cex = 0.8, col = "#D55E00")
invisible(dev.off())
