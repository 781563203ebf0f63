# The look that every vignette shares.
knitr::opts_chunk$set(
  collapse = TRUE, comment = "#>", fig.width = 6.6, fig.height = 4.2, dpi = 108,
  fig.retina = 1, margins = TRUE
)
knitr::knit_hooks$set(margins = function(before) {
  if (before) par(mar = c(3.4, 3.6, 2.6, 1), mgp = c(2.3, 0.6, 0), tcl = -0.3)
})
