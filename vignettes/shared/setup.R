# The look that every vignette shares.
knitr::opts_chunk$set(
  collapse = TRUE, comment = "#>", fig.width = 7, fig.height = 4.3, dpi = 84,
  dev.args = list(pointsize = 11), margins = TRUE
)
knitr::knit_hooks$set(margins = function(before, options) {
  if (before && options$engine == "R") {
    par(mar = c(3.8, 4, 3, 1), mgp = c(2.7, 0.6, 0), tcl = -0.3)
  }
})

# Other devices lay a BMP out in other ways, so they keep R's own PNG.
if (identical(getOption("bitmapType"), "cairo")) {
  local({
    source("shared/palette.R", local = TRUE)
    knitr::opts_chunk$set(
      dev = "bmp", fig.process = palette_png,
      dev.args = list(pointsize = 11, antialias = "gray")
    )
    # knitr would record on a PDF device, whose narrower letters crowd the keys.
    options(device = function(width, height, ...) {
      bmp(tempfile(), width, height, "in", 11, res = 84)
    })
  })
}
