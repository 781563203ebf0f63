# The look that every vignette shares.
knitr::opts_chunk$set(
  collapse = TRUE, comment = "#>", fig.width = 7, fig.height = 4.3, dpi = 84,
  dev.args = list(pointsize = 11), margins = TRUE
)
knitr::knit_hooks$set(margins = function(before) {
  if (before) par(mar = c(3.8, 4, 3, 1), mgp = c(2.7, 0.6, 0), tcl = -0.3)
})
