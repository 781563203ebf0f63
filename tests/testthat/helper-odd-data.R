# Seeded data that is odd but ordinary. A *case* has the same numbers twice:
# `plain`, as doubles and factors that lm() is sure to read rightly, and `data`,
# in whatever types, with whatever other columns, a user might hold them.

one_of <- function(choices, odds = NULL) {
  choices[[sample.int(length(choices), 1L, prob = odds)]]
}

by_chance <- function(p) runif(1L) < p

odd_formulas <- expression(
  y ~ x, y ~ x + z, y ~ x * g, y ~ 0 + x, y ~ 0 + g + x, y ~ g, y ~ 1, y ~ 0,
  y ~ x + offset(o), y ~ x + m, y ~ z + x + g, y ~ x * z * g, y ~ log(x) + z,
  y ~ poly(x, 2) + g, y ~ poly(x, 2, raw = TRUE), y ~ x + I(x^2),
  y ~ splines::ns(x, 2), y ~ x + factor(g), y ~ x + I(z > 0), y ~ g / x,
  y ~ x:z
)

# R cannot make symbols of letters that the locale lacks.
in_locale <- function(text) {
  if (l10n_info()$`UTF-8`) text else iconv(text, "UTF-8", "ASCII", "e")
}

odd_names <- in_locale(c(
  "dose mg", "temp\u00e9rature", "\u00b5g/l", "2020", "a-b", "a:b", "% fat",
  "x (cm)", "sigma", "weights", "variance", "if", "T", "c", "df", "it's", "_id",
  "fit", "order", "at", "a.1", "$", "back`tick"
))

# Each keeps the values, and needs them whole or positive only if it says so.
odd_numbers <- list(
  double = identity,
  as_is = I,
  named = function(x) setNames(x, seq_along(x)),
  column = function(x) matrix(x),
  array = array,
  series = ts,
  labelled = function(x) structure(x, label = "A label", format = "%9.0g"),
  whole_integer = as.integer,
  whole_integer64 = function(x) bit64::as.integer64(x),
  whole_sequence = function(x) {
    if (identical(x, seq_along(x) + 0)) seq_along(x) else x
  },
  whole_sorted = function(x) if (isFALSE(is.unsorted(x))) sort(x) else x,
  time_span = function(x) as.difftime(x, units = "hours"),
  time_date = function(x) .Date(x),
  time_stamp = function(x) .POSIXct(x, "Asia/Tokyo")
)

odd_groups <- list(
  factor = identity,
  text = as.character,
  unused = function(g) factor(g, c("none", levels(g), "other")),
  latin1 = function(g) iconv(as.character(g), "UTF-8", "latin1")
)

# Columns that no model can use.
odd_spoilers <- list(
  infinite = function(x) rep(Inf, length(x)),
  list = function(x) I(as.list(x)),
  complex = function(x) complex(real = unclass(x), imaginary = 1),
  raw = function(x) as.raw(seq_along(x) %% 9),
  missing = function(x) rep(NA, length(x)),
  text = function(x) paste0(seq_along(x), ",5")
)

odd_case <- function(seed) {
  withr::local_seed(seed)
  formula <- one_of(odd_formulas)
  whole <- by_chance(0.4)
  n <- one_of(c(1, 2, 3, 5, 12, 40, 300, 6000), c(1, 1, 1, 2, 6, 6, 2, 0.5))
  plain <- odd_values(n, whole)
  units <- if (whole) c(x = 1, y = 1) else odd_units()
  plain$x <- plain$x * units[["x"]]
  plain[c("y", "o")] <- plain[c("y", "o")] * units[["y"]]
  if (!whole && all(abs(log10(units)) < 50)) {
    plain$w <- plain$w * one_of(10^c(0, -9, 9), c(4, 1, 1))
  }
  plain <- with_odd_gaps(plain)
  types <- odd_types(formula, whole)
  if (types[["g"]] == "factor") {
    plain$g <- one_of(list(plain$g, as.ordered(plain$g), plain$g == "a"))
  }

  names <- setNames(nm = names(plain))
  if (by_chance(0.5)) names[] <- sample(odd_names, length(names))
  call <- call("fitter", formula, quote(data))
  if (by_chance(0.35)) call$weights <- quote(w)
  if (by_chance(0.3)) call$na.action <- quote(na.exclude)
  if (by_chance(0.15)) call$subset <- quote(keep)
  spoiler <- if (by_chance(0.06)) one_of(names(odd_spoilers))
  dress <- odd_dresser(types, names, spoiler)
  data <- dress(plain)
  linear <- all(all.names(formula) %in% c(names(plain), "~", "+", "offset"))
  list(
    call = do.call(substitute, list(call, lapply(names, as.name))),
    shape = formula, plain = setNames(plain, names), data = data, names = names,
    dress = dress, types = types, units = units, spoiler = spoiler,
    # Whether variances, too, are within the range of doubles.
    in_range = abs(diff(log10(units))) <= 150 &&
      (linear || abs(log10(units[["x"]])) < 50)
  )
}

odd_values <- function(n, whole) {
  number <- function(x) if (whole) round(x) else x
  x <- if (whole && by_chance(0.5)) seq_len(n) + 0 else number(runif(n, 1, 30))
  if (by_chance(0.04)) x[] <- 7
  z <- one_of(
    list(number(rnorm(n, sd = 20)), rep(3, n), 2 * x, 0 * x), c(8, 1, 1, 0.5)
  )
  levels <- one_of(
    list(
      c("a", "b"), in_locale(c("a", "b c", "d\u00e9")), c("", "a", "z"), "a"
    ),
    c(4, 4, 1, 0.5)
  )
  g <- factor(sample(levels, n, replace = TRUE), levels)
  y <- number(40 * x + z + 90 * as.integer(g) + rnorm(n, sd = 50))
  y <- one_of(list(y, rep(5, n), 0 * y, 3 * x), c(30, 1, 0.5, 1))
  # Products of such integers overflow, unless they are taken as doubles.
  if (whole && by_chance(0.2)) {
    x <- x * 1e5
    z <- z * 1e4
  }
  w <- if (whole) sample(4, n, replace = TRUE) + 0 else rexp(n) + 0.1
  if (by_chance(0.25)) w[sample.int(n, 1L)] <- 0
  plain <- data.frame(
    y, x, z, g, w, o = number(runif(n, 0, 99)), keep = runif(n) < 0.8
  )
  plain$m <- matrix(rnorm(n * 6), n)
  if (by_chance(0.3)) rownames(plain) <- paste("row", rev(seq_len(n)))
  plain
}

odd_units <- function() {
  unit <- one_of(10^c(-150, -30, -8, 8, 30, 150))
  pairs <- list(
    c(1, 1), c(unit, 1), c(1, unit), c(unit, unit), c(unit, 1 / unit)
  )
  setNames(one_of(pairs, c(4, 2, 2, 2, 1)), c("x", "y"))
}

with_odd_gaps <- function(plain) {
  if (by_chance(0.6)) {
    return(plain)
  }
  for (name in sample(c("y", "x", "z", "g", "w", "o"), 3L)) {
    rows <- one_of(list(1L, nrow(plain), which(runif(nrow(plain)) < 0.15)))
    plain[[name]][rows] <- if (name != "g" && by_chance(0.2)) NaN else NA
  }
  plain
}

odd_types <- function(formula, whole) {
  kinds <- names(odd_numbers)
  if (!whole) kinds <- kinds[!startsWith(kinds, "whole")]
  if (!is_installed("bit64")) {
    kinds <- setdiff(kinds, "whole_integer64")
  }
  numbers <- kinds[!startsWith(kinds, "time")]
  computed <- any(c("log", "I", "poly", "ns") %in% all.names(formula))
  c(
    y = one_of(c(numbers, "time_span")), w = one_of(numbers),
    z = one_of(if (computed) numbers else kinds),
    x = one_of(if (computed) setdiff(numbers, "column") else kinds),
    o = one_of(numbers), g = one_of(names(odd_groups), c(3, 1, 1, 1))
  )
}

# A function from plain rows to the same rows as the user holds them.
odd_dresser <- function(types, names, spoiler) {
  holders <- list(
    base = identity, list = as.list,
    tibble = function(data) tibble::as_tibble(data),
    data.table = function(data) data.table::setDT(data.table::copy(data))
  )
  holder <- one_of(names(holders), c(6, 1, 1, 1))
  if (holder != "list" && !is_installed(holder)) holder <- "base"
  function(plain) {
    data <- as.list(plain)
    for (role in names(types)) {
      convert <- c(odd_numbers, odd_groups)[[types[[role]]]]
      data[[role]] <- convert(data[[role]])
    }
    if (!is.null(spoiler)) data$y <- odd_spoilers[[spoiler]](plain$y)
    names(data) <- names
    count <- nrow(plain)
    # Columns that the model leaves alone may be anything.
    data <- c(data, list(
      notes = I(vector("list", count)), phase = complex(count),
      blank = rep(NA, count), id = as.character(seq_len(count))
    ))
    data <- structure(
      data, class = "data.frame", row.names = .row_names_info(plain, 0L)
    )
    suppressWarnings(holders[[holder]](data))
  }
}
