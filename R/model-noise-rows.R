# Varying noise at rows that a search makes up.

# The columns of `newdata` that a row's SD depends on, when `along` may take any
# value.
noise_needs <- function(fit, along) {
  if (!has_varying_noise(fit)) {
    return(NULL)
  }
  varying <- fit$varying
  sd_model <- as_model(varying$sd_fit)
  used <- mean_variables(sd_model)
  coded <- lapply(sd_model$recipe$calls[used], factored_symbols)
  if (along %in% unlist(coded)) {
    abort(
      "`noise` takes `", along, "` as a factor, so it has no SD between the ",
      "standards. Use a curve, such as `~ proportional(", along, ")`."
    )
  }
  unique(unlist(c(
    sd_model$recipe$needs[used],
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
