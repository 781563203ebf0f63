# A model with varying noise, as the engine takes it.

# What the engine needs, from `residuals` at the rows of positive weight.
noise_problem <- function(model, residuals, frame = training_frame(model)) {
  varying <- model$varying
  sorted <- varying$series$sorted
  columns <- function(design, frame, map) {
    if (!is.null(sorted)) frame$used <- used_rows(frame)[sorted]
    list(design = design, rows = engine_rows(frame), map = map)
  }
  sd_model <- as_model(varying$sd_fit)
  basis <- least_squares_root(least_squares_of(model))$root
  list(
    mean = columns(model$design, positive_frame(frame), basis),
    log_sd = columns(sd_model$design, sd_model$frame, sd_columns(sd_model)),
    residuals = take_rows(residuals, sorted),
    proportional = if (!is.null(varying$x)) {
      take_rows(varying$x, sorted) / varying$unit
    },
    gaps = varying$series$gaps, order = varying$order
  )
}

# The map to the z of a row: orthogonal columns of length sd_scale(), which is
# the power of two that gives them a mean square near 1.
sd_columns <- function(sd_model) {
  lapply(row_root(sd_model)$root, `*`, sd_scale(sd_model))
}

sd_scale <- function(sd_model) 2^round(log2(sd_model$moments$count) / 2)

# The theta of the linear terms that is nearest to log(sigma) = 1 in every row.
constant_theta <- function(sd_model) {
  sums <- sd_model$moments$sums$hi[1L, ]
  drop(sums %*% sd_columns(sd_model)$hi) / sd_scale(sd_model)^2
}
