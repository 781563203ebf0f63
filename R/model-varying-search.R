# Where the search for the noise's parameters starts, and why it may fail.

# From the first guess and, should that lead nowhere, from constant noise.
search_noise <- function(model, residuals, standard, typical) {
  varying <- model$varying
  sd_model <- as_model(varying$sd_fit)
  problem <- noise_problem(model, residuals, model$frame)
  phi <- first_phi(standard, varying)
  reach <- sd_reach(sd_model, varying$parameters) + sum(!is.null(varying$x)) +
    length(phi) / (1 - max(abs(phi), 0))
  guesses <- list(
    sd_model$solution$effects[!sd_model$solution$aliased] / sd_scale(sd_model),
    constant_theta(sd_model) * log(typical)
  )
  for (gamma in guesses) {
    start <- c(gamma, if (!is.null(varying$x)) 0, phi)
    found <- engine(cpp_fit_noise(problem, start, log(1e-12 * typical), reach))
    if (found$reml$found) break
  }
  if (!found$reml$found) {
    failed <- if (found$ml$found) found$reml else found$ml
    abort_no_maximum(varying$parameters, failed$heading)
  }
  found
}

# Across a part of a step, a negative correlation has no meaning.
first_phi <- function(standard, varying) {
  if (varying$order == 0L) {
    return(numeric())
  }
  gaps <- varying$series$gaps
  standard <- take_rows(standard, varying$series$sorted)
  later <- which(gaps < Inf)
  found <- sum(standard[later] * standard[later - 1L]) / length(later)
  least <- if (all(gaps == floor(gaps))) -0.999 else 0.1
  c(min(max(found, least), 0.999), numeric(varying$order - 1L))
}

# The greatest length of a row's z. A row that has a parameter to itself could
# have its SD brought to 0.
sd_reach <- function(sd_model, parameters) {
  if (sd_model$rank == 1L && has_intercept(sd_model)) {
    return(1.5)
  }
  rows <- training_rows(sd_model$frame)
  map <- sd_columns(sd_model)
  squares <- row_squares(sd_model, rows, map)
  at <- which.max(squares)
  if (squares[at] > (1 - 1e-9) * sd_scale(sd_model)^2) {
    rows$used <- used_rows(rows)[at]
    lone <- c(
      row_values(sd_model, rows, map), numeric(length(parameters$names))
    )
    abort(
      "`", leading_term(parameters, lone[seq_along(parameters$names)]), "` in ",
      "`noise` gives one row an SD of its own, so the likelihood has no ",
      "maximum. Join that row to another group, or drop it."
    )
  }
  sqrt(squares[at])
}

# The term whose parameters change most, for their sizes, along `heading`.
leading_term <- function(parameters, heading) {
  scale <- parameters$scale
  own <- parameters$names == "log(b)"
  scale[own, !own] <- 0
  change <- abs(scale %*% heading) / sqrt(rowSums(scale^2))
  change[parameters$terms == "(Intercept)"] <- -1
  parameters$terms[which.max(change)]
}

abort_no_maximum <- function(parameters, heading) {
  term <- leading_term(parameters, heading)
  abort(
    "The likelihood has no maximum that could be found, with `", term, "` in ",
    "`noise`: ",
    if (startsWith(term, "proportional(")) {
      "one of its two parts heads to 0. Leave it out, or use `log(x)` instead."
    } else if (startsWith(term, "ar(")) {
      paste(
        "the correlation heads to the edge of its range, which for uneven",
        "times is from 0 to 1. Leave it out, or model the series' changes."
      )
    } else {
      paste(
        "some rows' variance heads to 0. Simplify that term, or give it more",
        "rows."
      )
    }
  )
}
