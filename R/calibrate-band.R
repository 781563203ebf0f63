# A *band* is a fit's prediction band along one predictor, for some samples:
#
#   along, prototype  that predictor's name, and a zero-row slice of it
#   parts             the calls in the formula that depend on it
#   values, range     its values in the data, if kept, and the calibrated range
#   others, count     the other variables' columns, of 1 row or 1 a sample
#   weights           the samples' weights, or 1 if they depend on the predictor
#   weights_at        then, a function from `newdata` to the weights
#   straight          whether the mean is linear and the noise constant in it
#   local             for varying noise, see with_local_reach()
new_band <- function(fit, samples, weights, newdata, along, range) {
  fit_terms(fit) # refuses a fit to a matrix
  newdata <- sample_rows(newdata, length(samples$mean))
  recipe <- fit_recipe(fit)
  used <- mean_variables(fit)
  needs <- unique(unlist(recipe$needs[used]))
  along <- solved_predictor(recipe, used, needs, names(newdata), along)
  needs <- union(needs, noise_needs(fit, along))
  check_has_columns(c(names(newdata), along), needs)
  band <- list(
    fit = fit, along = along, prototype = drop(recipe$prototypes[[along]]),
    parts = term_parts(fit, along), values = calibrated_values(fit, along)
  )
  band$range <- calibrated_range(band, range)
  band$others <- newdata[setdiff(needs, along)]
  band <- with_band_weights(band, samples, weights, newdata)
  shared <- all(vapply(band$others, NROW, 0L) == 1L)
  band$count <- if (shared) 1L else length(samples$mean)
  band$straight <- is.null(band$weights_at) && !has_varying_noise(fit) &&
    is_straight(fit, used, along)
  band
}

# `newdata` as a list of columns.
sample_rows <- function(newdata, count) {
  newdata <- as.list(as_data(newdata, "newdata"))
  if (!all(vapply(newdata, NROW, 0L) %in% c(1L, count))) {
    abort(
      "`newdata` must have one row, or one for each of the ",
      count_of(count, "sample"), "."
    )
  }
  newdata
}

solved_predictor <- function(recipe, used, needs, given, along) {
  numbers <- Filter(function(symbol) {
    x <- recipe$prototypes[[symbol]]
    !is.null(x) && NCOL(x) == 1L && !is.logical(x) &&
      symbol_type(x) != "text or a factor"
  }, setdiff(needs, unlist(lapply(recipe$calls[used], factored_symbols))))
  if (!length(numbers)) {
    abort(
      "The formula has no numeric predictor to solve for. Write one by its ",
      "bare name, as in `likelm(y ~ x, data)`."
    )
  }
  open <- if (length(numbers) > 1L) setdiff(numbers, given) else numbers
  if (is.null(along) && length(open) != 1L) {
    abort(
      "Say which of ", enumerate(numbers), " to solve for with `along`, and ",
      "give the others in `newdata`."
    )
  }
  along <- along %||% open
  check_predictor(along, numbers)
  along
}

calibrated_values <- function(fit, along) {
  if (has_rows(fit)) {
    x <- take_rows(training_symbols(fit)[[along]], positive_rows(fit))
    x <- as.double(unclass(as_numbers(x, along)))
    x[is.finite(x)]
  }
}

calibrated_range <- function(band, range) {
  if (!is.null(range)) {
    range <- predictor_values(range, band$prototype, FALSE, "range")
    if (length(range) != 2L || range[1L] == range[2L]) {
      abort("`range` must be two different values of `", band$along, "`.")
    }
    return(sort(as.double(unclass(range))))
  }
  if (!length(band$values) || is_constant(band$values)) {
    abort(
      "The fit keeps no range of `", band$along, "`, since it has one value ",
      "or comes from moments. Give the calibrated `range`."
    )
  }
  range(band$values)
}

with_band_weights <- function(band, samples, weights, newdata) {
  fit <- band$fit
  recipe <- fit_recipe(fit)
  source <- if (inherits(weights, "formula")) {
    list(call = weights[[length(weights)]], scope = environment(weights))
  } else if (is.null(weights)) {
    list(call = recipe$calls[["(weights)"]], scope = recipe$scope)
  }
  symbols <- free_symbols(source$call)
  response <- recipe$calls[[1L]]
  if (is.name(response) && as.character(response) %in% symbols) {
    response <- as.character(response)
    prototype <- recipe$prototypes[[response]]
    newdata[[response]] <- as_type_of(samples$mean, prototype)
  }
  # The weights at the middle of the range show whether there are any.
  count <- length(samples$mean)
  given <- newdata[setdiff(intersect(names(newdata), symbols), band$along)]
  middle <- rep(mean(band$range), count)
  rows <- band_newdata(band, middle, seq_len(count), given)
  band$weights <- row_weights(fit, list(count = count), rows, weights)
  if (any(band$weights == 0, na.rm = TRUE)) {
    abort("A reading of weight 0 says nothing. Give positive `weights`.")
  }
  if (band$along %in% symbols) {
    band$others[names(given)] <- given
    band$weights <- ifelse(is.na(band$weights), NA, 1)
    band$weights_at <- function(rows) eval(source$call, rows, source$scope)
  }
  band
}

is_straight <- function(fit, used, along) {
  moving <- Filter(function(i) along %in% fit_recipe(fit)$needs[[i]], used)
  length(moving) == 1L && is.name(fit_recipe(fit)$calls[[moving]]) &&
    fit_variables(fit)[[moving]]$pieces == 1L
}

# A row for each of `x`, with the other variables of the matching one of
# `samples`.
band_newdata <- function(band, x, samples, others = band$others) {
  columns <- lapply(others, function(column) {
    take_rows(column, pmin(samples, NROW(column)))
  })
  columns[[band$along]] <- as_type_of(x, band$prototype)
  as_data_frame(columns)
}

# The band's *points*: a matrix of x, the mean, its variance over sigma^2, and
# the factor of a reading's `own` variance that depends on x. The search goes
# where terms are undefined and weights negative, which the data never did.
band_points <- function(band, x, samples) {
  fit <- band$fit
  newdata <- band_newdata(band, x, samples)
  rows <- defined_rows(fit, newdata, band$along, band$parts)
  found <- predict_rows(fit, rows, uncertain = TRUE, warn = FALSE)
  noise <- rep_len(1, length(x))
  if (!is.null(band$weights_at)) {
    noise <- 1 / as.double(suppressWarnings(band$weights_at(newdata)))
    noise[is.na(noise) | noise < 0] <- 0
  }
  points <- cbind(
    x = x, mean = found$mean, unit_variance = found$unit_variance, own = noise
  )
  if (is.null(band$local)) {
    return(points)
  }
  local_points(band, points, rows, newdata, samples)
}

# With varying noise, the critical value depends on x and on the sample's
# weight. The band then holds it, and samples of unequal weight share no band.
with_local_reach <- function(band, readings, level) {
  if (has_varying_noise(band$fit)) {
    weight <- readings$weight
    if (length(unique(weight)) == 1L) weight <- weight[1L]
    band$local <- list(level = level, weight = weight)
    band$count <- max(band$count, length(weight))
  }
  band
}

# `points` with the noise at each, and with both variances times the square of
# the critical value there. Where the noise is undefined, so is the band.
local_points <- function(band, points, rows, newdata, samples) {
  fit <- band$fit
  newdata <- with_defined_noise(fit, newdata, band$along)
  factors <- suppressWarnings(row_precisions(fit, rows, newdata, 1))
  noise <- points[, "own"] / factors
  weight <- band$local$weight[pmin(samples, length(band$local$weight))]
  df <- suppressWarnings(row_df(fit, rows, newdata, weight / noise))
  squares <- interval_reach(list(df = df), band$local$level)^2
  points[, "own"] <- squares * noise
  points[, "unit_variance"] <- squares * points[, "unit_variance"]
  points[!is.finite(points[, "own"]), "unit_variance"] <- NA
  points[is.na(factors), "mean"] <- NA
  points
}
