# Text in the data is a factor, unless it is numbers or dates that a reader of
# files failed to recognise.

# factor(x) for text, a few times faster.
as_factor <- function(x) {
  x <- unclass(x)
  found <- cpp_number_strings(x)
  distinct <- factor(unname(x[found$first]))
  codes <- as.integer(distinct)[found$codes]
  attributes(codes) <- attributes(distinct)
  codes
}

# Up to this many labels, some repeated, are believable as the codes of groups.
most_codes <- 20L

# Refuses "1,5", "12 %", one "n/a" among numbers, or "2024-01-31", unless a few
# such labels name groups. `labels` are the distinct values of `x`, which is
# empty if its `count` rows are gone.
check_not_numbers <- function(labels, x, label, count = length(x)) {
  if (!any(looks_like("digit", labels))) {
    return(invisible())
  }
  few <- length(labels) <= max(3L, min(most_codes, count - 1L))
  gap <- looks_like("gap", labels)
  date <- looks_like("date", labels)
  if (!few && is_most(date, gap)) {
    abort_disguised(labels[date][1L], x, label, "dates or times")
  }
  number <- looks_like(if (few) "number" else "quantity", labels) & !date
  suspect <- !few | gap | number & !looks_like("code", labels)
  if (is_most(number, gap) && any(suspect)) {
    unreadable <- !looks_like("plain", labels)
    worst <- order(!(suspect & unreadable), !suspect)[1L]
    abort_disguised(labels[worst], x, label, "numbers")
  }
}

# A factor is meant as one, unless it has the marks of numbers that came through
# `stringsAsFactors = TRUE`: many levels, and one that stopped the conversion.
check_factor_meant <- function(x, label) {
  labels <- levels(x)
  if (length(labels) <= most_codes || grepl("factor(", label, fixed = TRUE)) {
    return(invisible())
  }
  if (all(looks_like("plain", labels))) {
    return(invisible())
  }
  gap <- looks_like("gap", labels)
  number <- looks_like("number", labels)
  marked <- gap & nzchar(labels) | number & looks_like("mark", labels) |
    !number & any(looks_like("decimal", labels))
  if (is_most(looks_like("quantity", labels), gap) && any(marked)) {
    abort_disguised(labels[marked][1L], x, label, "numbers")
  }
}

# Whether `kind` holds for most of the labels that are not gaps.
is_most <- function(kind, gap) sum(kind) > sum(!kind & !gap)

abort_disguised <- function(value, x, label, kind) {
  abort(
    "`", label, "` looks like ", kind, " that were read as text: ",
    if (!length(x)) "it" else paste("row", match(value, x)), " has ",
    encodeString(value, quote = "\""), ". Convert it to ", kind,
    ", or wrap it in factor() if groups are meant."
  )
}

looks_like <- function(kind, labels) {
  grepl(
    text_patterns[[kind]], labels,
    ignore.case = TRUE, perl = TRUE, useBytes = TRUE
  )
}

text_patterns <- local({
  # Bytes past ASCII cover currency signs, the true minus and thin spaces.
  number <- paste0(
    "^[-+(<>~$\\s\\x80-\\xff]*[.,]?\\d[\\d.,'\\s\\x80-\\xff]*(e[-+]?\\d+)?",
    "[%$)\\s]*"
  )
  month <- "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
  end <- "(?:\\d\\d?|\\d{4})"
  day <- paste0(
    "(?:", end, "([-/. ])(?:\\d\\d?|", month, ")\\2", end, "|", month,
    "\\.? \\d\\d?,? \\d{4})"
  )
  clock <- "\\d+:\\d\\d[\\d:.+\\sa-z-]*"
  c(
    digit = "\\d",
    decimal = "\\d\\.\\d",
    code = "^-?\\d+$",
    plain = "^\\s*[-+]?\\d*\\.?\\d+(e[-+]?\\d+)?\\s*$",
    number = paste0(number, "$"),
    quantity = paste0(number, "[a-z/]{0,3}$|^[a-z]{3} -?[\\d.,]*[.,]\\d+$"),
    mark = "[,%$<>\\x80-\\xff]",
    date = paste0("^(", day, "([ T]", clock, ")?|", clock, ")$"),
    gap = "^\\s*(#?n[/.]?[ad]\\.?|nan|null|missing|#\\S+[!?]|[-.?*]*)\\s*$"
  )
})
