# Evaluates a call to C++, and words whatever it throws.
engine <- function(call) {
  withCallingHandlers(call, "C++Error" = abort_engine)
}

# The fields of a frame that C++ reads. It takes an absent one for a slip.
engine_rows <- function(rows) {
  list(
    values = rows$values, slots = rows$slots, weights = rows$weights,
    height = rows$height, used = rows$used
  )
}

shows_progress <- function() {
  isTRUE(getOption("likelm.progress", interactive()))
}

abort_engine <- function(e) {
  abort(switch(class(e)[1L],
    "likelm::OutOfRange" = paste(
      "A column, a power or product of columns, a weight or a coefficient is",
      "too large or too small for double precision. Rescale the variables."
    ),
    "likelm::TooFarApart" = paste(
      "The columns of a product with a factor agree to more than 130 digits,",
      "as its groups are on such different scales or so far from zero. Centre",
      "and rescale the variable within each group, or lower the degree."
    ),
    "likelm::DummyTooFarApart" = paste(
      "A polynomial is multiplied by a numeric 0 or 1, and its variable lies",
      "so differently in those two groups that one is lost in rounding. Make",
      "the 0 or 1 a factor, as in `factor(d) * poly(x, 3)`."
    ),
    "likelm::NestedPolynomials" = paste(
      "An ordered factor of many levels is nested, or in an interaction that",
      "lacks many of its levels. Its polynomial contrasts are then too alike",
      "to be told apart. Make it unordered, as in",
      "`factor(b, ordered = FALSE)`: the same model, with other coefficients."
    ),
    "likelm::r::BadOption" = option_message(conditionMessage(e)),
    "std::bad_alloc" = "There is not enough memory. Use fewer columns.",
    paste0("This object is damaged: ", conditionMessage(e), ". Make it again.")
  ))
}

option_message <- function(name) {
  allowed <- switch(name,
    likelm.threads = "one whole number, at least 1",
    likelm.kernel = paste("one of", enumerate(cpp_kernels(), "\""))
  )
  paste0("`options(", name, ")` must be ", allowed, ".")
}

memory_limit <- function() {
  memory <- getOption("likelm.memory")
  if (is.null(memory)) {
    return(4e9)
  }
  check_positive(memory, "options(likelm.memory)")
  memory
}

# Refuses `count` results of `size` numbers each, before any is allocated.
check_memory <- function(count, size, name = deparse(substitute(count))) {
  check_count(count, name)
  bytes <- 8 * as.double(count) * (size + 8)
  if (bytes > memory_limit()) {
    abort(
      "`", name, "` is ", with_commas(count), ", and so many need ",
      signif(bytes / 1e9, 2L), " GB. Ask for fewer, or raise ",
      "`options(likelm.memory)`."
    )
  }
}

# How many columns a design may have, since its matrices are square. A model
# that can work in the space of its `rows` needs only so many of each column.
most_columns <- function(rows = NULL) {
  square <- sqrt(memory_limit() / 80)
  if (is.null(rows)) square else max(square, square^2 / max(rows, 64))
}

abort_too_wide <- function(cause, width) {
  abort(
    cause, " makes the design about ", count_of(round(width), "column"),
    " wide, which needs ", signif(80 * width^2 / 1e9, 2L), " GB. Absorb a ",
    "factor of many levels, as in `likelm(y ~ x | g)`, or fit its groups ",
    "apart with `by`. Otherwise simplify the design, raise ",
    "`options(likelm.memory)`, or use likelm_descent() on a sparse matrix.",
    class = "likelm_too_wide"
  )
}
