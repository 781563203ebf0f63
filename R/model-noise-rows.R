# Varying noise at rows that a search makes up.

# The columns of `newdata` that a row's SD depends on.
noise_needs <- function(fit) {
  if (!has_varying_noise(fit)) {
    return(NULL)
  }
  varying <- fit$varying
  sd_model <- as_model(varying$sd_fit)
  unique(unlist(c(
    sd_model$recipe$needs[mean_variables(sd_model)],
    varying$recipe$needs[varying$roles == "proportional"]
  )))
}

# `newdata`, with `along` missing where it makes a term of the noise infinite.
with_defined_noise <- function(fit, newdata, along) {
  varying <- fit$varying
  sd_model <- as_model(varying$sd_fit)
  parts <- term_parts(sd_model, along)
  newdata <- defined_newdata(newdata, along, parts, sd_model$recipe$scope)
  calls <- varying$recipe$calls[varying$roles == "proportional"]
  parts <- unlist(lapply(calls, calls_on, along))
  defined_newdata(newdata, along, parts, varying$recipe$scope)
}
