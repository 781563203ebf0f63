# Text is a factor, unless most of its labels are numbers or dates, and either
# there are more than a few repeated labels or one shows that a reader failed.

# factor(x) for text, a few times faster.
as_factor <- function(x) {
  x <- unclass(x)
  found <- cpp_number_strings(x)
  distinct <- factor(unname(x[found$first]))
  codes <- as.integer(distinct)[found$codes]
  attributes(codes) <- attributes(distinct)
  codes
}

# "A few repeated labels" are at most so many, with three rows for every two.
most_labels <- 24L

# `labels` are the distinct values of `x`, which is empty if its `count` rows
# are gone.
check_not_numbers <- function(labels, x, label, count = length(x)) {
  few <- length(labels) <= min(most_labels, count / 1.5)
  check_labels(labels, x, label, many = !few)
}

# A factor is meant as one, unless `stringsAsFactors = TRUE` made it of numbers:
# then it has many levels, and one that stopped the conversion.
check_factor_meant <- function(x, label) {
  labels <- levels(x)
  if (length(labels) > most_labels && !grepl("factor(", label, fixed = TRUE)) {
    odd <- any(looks_like("decimal", labels)) & !looks_like("plain", labels)
    check_labels(labels[nzchar(labels)], x, label, FALSE, odd[nzchar(labels)])
  }
}

check_labels <- function(labels, x, label, many, odd = FALSE) {
  if (!any(grepl("[0-9]", labels, useBytes = TRUE))) {
    return(invisible())
  }
  gap <- looks_like("gap", labels)
  date <- looks_like("date", labels)
  number <- looks_like("number", labels) & !date
  is_most <- function(kind) sum(kind) > sum(!kind & !gap)
  if (many && is_most(date)) {
    abort_disguised(labels[date][1L], x, label, "dates or times")
  }
  # A gap among doses such as "10mg" has not stopped any conversion.
  plain <- looks_like("plain", labels)
  failed <- odd | gap & any(plain) | number & looks_like("mark", labels)
  if (is_most(number) && (many || any(failed))) {
    abort_disguised(labels[order(!failed, plain)[1L]], x, label, "numbers")
  }
}

abort_disguised <- function(value, x, label, kind) {
  abort(
    "`", label, "` looks like ", kind, " that were read as text: ",
    if (!length(x)) "it" else paste("row", match(value, x)), " has ",
    encodeString(value, quote = "\""), ". Convert it to ", kind,
    ", or wrap it in factor() if groups are meant."
  )
}

looks_like <- function(kind, labels) {
  labels <- iconv(enc2utf8(as.character(labels)), "UTF-8", "UTF-8", sub = "")
  grepl(text_patterns[[kind]], labels, ignore.case = TRUE, perl = TRUE)
}

text_patterns <- local({
  # Signs, currencies and spaces, of any script. A letter makes a name.
  before <- "[-+(<>~\\p{Sc}\\p{Sm}\\p{Pd}\\p{Z}\\s]*"
  digits <- "[.,]?\\d[\\d.,'\\p{Pf}\\p{Z}\\s]*(e[-+]?\\d+)?"
  unit <- "[%)\\p{Sc}\\p{So}\\p{Z}\\s]*[\\p{L}/]{0,3}"
  month <- "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
  end <- "(?:\\d\\d?|\\d{4})"
  day <- paste0(
    "(?:", end, "([-/. ])(?:\\d\\d?|", month, ")\\2", end, "|", month,
    "\\.? \\d\\d?,? \\d{4})"
  )
  clock <- "\\d+:\\d\\d[\\d:.+\\sa-z-]*"
  c(
    decimal = "\\d\\.\\d",
    plain = "^\\s*[-+]?\\d*\\.?\\d+(e[-+]?\\d+)?\\s*$",
    number = paste0(
      "^", before, digits, unit, "$|^[a-z]{3} -?[\\d.,]*[.,]\\d+$"
    ),
    mark = "^[^<>]*[,%\\p{Sc}]",
    date = paste0("^(", day, "([ T]", clock, ")?|", clock, ")$"),
    gap = "^\\s*(#?n[/.]?[ad]\\.?|nan|null|missing|#\\S+[!?]|[-.?*]*)\\s*$"
  )
})
