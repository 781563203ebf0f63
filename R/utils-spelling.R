# The right name to offer for a wrong one.

# A sentence to end a message with, or "" if no name is near.
did_you_mean <- function(given, choices, quote = "`") {
  near <- nearest_name(given, choices)
  if (is.null(near)) "" else paste0(" Did you mean ", quote, near, quote, "?")
}

# The choice that the first wrong name in `given` is nearest to, if at most one
# letter in three must change. Letters that are only out of order count as one
# change. A choice that is itself among those given is not what was meant.
nearest_name <- function(given, choices) {
  if (!is.character(given)) {
    return(NULL)
  }
  wrong <- setdiff(given, c(choices, NA, ""))
  choices <- setdiff(as.character(choices), c(given, NA, ""))
  if (!length(wrong) || !length(choices)) {
    return(NULL)
  }
  stem <- name_stem(wrong[1L])
  stems <- name_stem(choices)
  changes <- drop(utils::adist(stem, stems, useBytes = TRUE))
  letters_of <- function(x) sort(as.integer(charToRaw(x)))
  for (i in which(changes == 2)) {
    if (identical(letters_of(stems[i]), letters_of(stem))) changes[i] <- 1
  }
  near <- 3 * changes <= pmax(nchar(stem, "bytes"), nchar(stems, "bytes"))
  if (any(near)) choices[near][which.min(changes[near])]
}

# What is left of a name whatever read.csv() did to it: no case, punctuation or
# byte-order mark, nor the X that goes before a digit.
name_stem <- function(names) {
  noise <- "^X\\.U\\.FEFF\\.|^X(?=[\\d.])|[^A-Za-z0-9]"
  stems <- tolower(gsub(noise, "", names, perl = TRUE, useBytes = TRUE))
  ifelse(nzchar(stems), stems, names)
}

# The arguments of the package's functions whose `...` led to call number
# `frame`.
arguments_above <- function(frame) {
  if (frame == 0L) {
    return(NULL)
  }
  called <- sys.function(frame)
  names <- names(formals(called))
  if (!"..." %in% names || !identical(topenv(environment(called)), topenv())) {
    return(NULL)
  }
  caller <- sys.parents()[frame]
  own <- names[!startsWith(names, ".")]
  c(own, if (caller < frame) arguments_above(caller))
}
