# Gives each factor its contrasts, and the columns their names.
code_design <- function(design, contrasts = NULL) {
  pattern <- design$pattern
  if (!is.null(contrasts)) {
    is_factor <- vapply(design$variables, function(v) v$kind == "factor", NA)
    check_contrasts(contrasts, names(which(is_factor)))
  }
  for (i in seq_len(dim(pattern)[1L])) {
    variable <- design$variables[[i]]
    if (variable$kind != "factor" || !any(pattern[i, ] > 0L)) next
    label <- names(design$variables)[i]
    coded <- code_factor(variable, label, contrasts[[label]])
    design$variables[[i]] <- coded$variable
    design$contrasts[[label]] <- coded$contrasts
  }
  names <- column_names_by_term(design)
  design$names <- c(names, recursive = TRUE)
  design$assign <- rep.int(seq_along(names) - 1L, lengths(names))
  design
}

check_contrasts <- function(contrasts, factors) {
  if (!is.list(contrasts) || length(contrasts) && is.null(names(contrasts))) {
    abort("`contrasts` must be a named list, as in `list(g = \"contr.sum\")`.")
  }
  unknown <- setdiff(names(contrasts), factors)
  if (length(unknown)) {
    # A warning, since update() and step() keep the argument as they drop terms.
    warn(
      "`contrasts` for ", enumerate(unknown), " are unused: no such factor.",
      did_you_mean(names(contrasts), factors)
    )
  }
}

code_factor <- function(variable, label, given) {
  levels <- variable$levels
  if (length(levels) < 2L) {
    abort(
      "`", label, "` has only the level \"", levels, "\" in the rows used, so ",
      "it has no effect to estimate. Remove it from the formula."
    )
  }
  own <- variable$own_contrasts
  if (is.matrix(own) && nrow(own) != length(levels)) {
    warn("The contrasts of `", label, "` are dropped: it has unused levels.")
    variable["own_contrasts"] <- list(NULL)
  }
  coding <- given %||% variable$own_contrasts %||%
    as.character(getOption("contrasts"))[[1L + variable$ordered]]
  if (identical(coding, "contr.treatment")) {
    variable$columns <- levels[-1L]
    return(list(variable = variable, contrasts = coding))
  }
  empty <- structure(integer(), levels = levels, class = "factor")
  matrix <- with_context(
    {
      count <- if (is.matrix(coding)) ncol(coding) else variable$pieces
      contrasts(empty, count) <- coding
      as.matrix(contrasts(empty))
    },
    paste0("Cannot use the contrasts of `", label, "`")
  )
  variable$contrast <- unname(matrix) + 0
  variable$columns <- colnames(matrix) %||% seq_len(ncol(matrix))
  list(variable = variable, contrasts = attr(empty, "contrasts"))
}
