# A *predictor* is a plain vector that the mean depends on: `x` for the terms
# log(x) and poly(x, 3), and each column of a matrix. Plots are drawn along one,
# and calibration solves for one.

check_predictor <- function(x, choices, name = deparse(substitute(x))) {
  if (is.character(x) && length(x) == 1L && x %in% choices) {
    return(invisible())
  }
  abort(
    "`", name, "` must name a predictor that is not otherwise in use: ",
    if (length(choices)) enumerate(choices, "\"", 10L) else "there is none",
    ".", did_you_mean(x, choices, "\"")
  )
}

# `values` of the predictor `x`, checked and in its own type.
predictor_values <- function(values, x, discrete, name) {
  if (discrete) {
    levels <- sort(unique(x))
    at <- match(as.character(values), as.character(levels))
    if (!length(at) || anyNA(at)) {
      abort(
        "`", name, "` must be among ", enumerate(levels, "\"", 10L), ".",
        did_you_mean(values, as.character(levels), "\"")
      )
    }
    return(levels[at])
  }
  check_same_type(name, symbol_type(values), symbol_type(x), "the data")
  values <- conform_symbol(values, x[0L], name)
  check_numbers(unclass(values), name)
  values
}

# Numbers with the class, units and time zone of `x`.
as_type_of <- function(numbers, x) {
  mostattributes(numbers) <- attributes(unname(x[0L]))
  numbers
}
