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
  search <- function(start, share = 1) {
    engine(cpp_fit_noise(problem, start, log(1e-12 * typical), reach, share))
  }
  for (gamma in guesses) {
    found <- search(c(gamma, if (!is.null(varying$x)) 0, phi))
    if (found$ml$found) break
  }
  at_edge <- length(phi) && found$ml$found && !found$reml$found
  if (at_edge) found <- search(found$ml$theta, 0.9)
  lapply(found[c("ml", "reml")], check_maximum, varying)
  if (at_edge) {
    warn(
      "The REML correlation of ar() heads to 1, so the series may not be ",
      "stationary. Intervals use one just short of that, and can be very ",
      "wide. Consider modelling the series' changes.",
      class = "likelm_not_stationary"
    )
  }
  found
}

# Once one part of proportional() is lost beside the other, the likelihood is
# flat, and the search may stop anywhere.
check_maximum <- function(found, varying) {
  parameters <- varying$parameters
  kappa <- theta_parts(found$theta, varying)$kappa
  if (length(kappa)) {
    ratios <- exp(kappa) / varying$unit * range(abs(varying$x))
    if (ratios[1L] > 1e3 || ratios[2L] < 1e-3) {
      abort_no_maximum(parameters$terms[parameters$names == "log(b)"])
    }
  }
  if (!found$found) abort_no_maximum(leading_term(parameters, found$heading))
}

# With gaps there may be a maximum of either sign, so a grid is tried. Across a
# part of a step, a negative correlation has no meaning.
first_phi <- function(standard, varying) {
  if (varying$order == 0L) {
    return(numeric())
  }
  gaps <- varying$series$gaps
  standard <- take_rows(standard, varying$series$sorted)
  later <- which(gaps < Inf)
  gaps <- gaps[later]
  if (all(gaps == 1)) {
    found <- sum(standard[later] * standard[later - 1L]) / length(later)
    return(c(min(max(found, -0.999), 0.999), numeric(varying$order - 1L)))
  }
  grid <- tanh(seq(if (all(gaps == floor(gaps))) -2.9 else 0.1, 3.5, 0.2))
  some <- unique(round(seq(1, length(later), length.out = 1000L)))
  later <- later[some]
  misfits <- vapply(grid, function(phi) {
    r <- phi^gaps[some]
    misses <- (standard[later] - r * standard[later - 1L])^2
    log(mean(misses / (1 - r^2))) + mean(log1p(-r^2))
  }, 0)
  grid[which.min(misfits)]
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

abort_no_maximum <- function(term) {
  abort(
    "The likelihood has no maximum that could be found, with `", term, "` in ",
    "`noise`: ",
    if (startsWith(term, "proportional(")) {
      "one of its two parts heads to 0. Leave it out, or use `log(x)` instead."
    } else if (startsWith(term, "ar(")) {
      paste(
        "the correlation heads to the edge of its range, which for uneven",
        "times is from 0 to 1. Leave it out, model the series' changes, or",
        "count calendar months or years as 1, 2, 3 and so on."
      )
    } else {
      paste(
        "some rows' variance heads to 0. Simplify that term, or give it more",
        "rows."
      )
    }
  )
}
