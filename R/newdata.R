# New rows, in the form of a frame whose rows in use are the complete ones. The
# response is read only if asked for.
new_rows <- function(fit, newdata, response = FALSE) {
  variables <- fit$design$variables
  if (is.null(fit$terms)) {
    values <- new_matrix_values(fit, newdata, response)
    height <- nrow(values$x)
    names <- rownames(newdata) %||% FALSE
  } else {
    newdata <- as_data(newdata, "newdata")
    wanted <- which(in_mean(fit$design) | response & seq_along(variables) == 1L)
    height <- new_height(newdata, unlist(fit$recipe$needs[wanted]))
    values <- vector("list", length(variables))
    names(values) <- names(variables)
    values[wanted] <- follow_recipe(fit$recipe, wanted, newdata, height)
    names <- data_row_names(newdata)
  }
  slots <- vector("list", length(values))
  for (i in which(!vapply(values, is.null, NA))) {
    values[[i]] <- conform_variable(values[[i]], variables[[i]], names(values)[i])
    if (variables[[i]]$kind == "factor") {
      slots[[i]] <- new_level_slots(values[[i]], variables[[i]]$levels, names(values)[i])
    }
  }
  rows <- list(values = values, slots = slots, height = height, names = names)
  rows$names <- row_names(rows) %||% FALSE
  survey <- engine(cpp_survey, values, height)
  check_finite(values[survey$infinite], rows)
  if (any(survey$missing)) rows$used <- rows$complete <- which(!survey$missing)
  rows$count <- height
  rows["names"] <- list(if (!isFALSE(rows$names)) rows$names)
  rows
}

# Which variables the mean depends on: not the response, nor one in `. - z`.
in_mean <- function(design) {
  which <- c(which(rowSums(design$pattern) > 0), design$offsets)
  seq_along(design$variables) %in% which
}

new_height <- function(newdata, needs) {
  if (is.data.frame(newdata)) {
    return(nrow(newdata))
  }
  check_has_columns(names(newdata), needs)
  if (length(needs)) common_height(as.list(newdata)[needs]) else 1L
}

follow_recipe <- function(recipe, which, newdata, height) {
  labels <- names(recipe$calls)
  stuck <- which[!recipe$portable[which]]
  if (length(stuck)) {
    abort(
      "`", labels[stuck[1L]], "` cannot be computed for new rows, since a ",
      "row's value does not follow from that row alone. Make it a column of ",
      "the data, and refit."
    )
  }
  needs <- unique(unlist(recipe$needs[which]))
  check_has_columns(names(newdata), needs)
  columns <- lapply(needs, function(symbol) {
    conform_symbol(newdata[[symbol]], recipe$prototypes[[symbol]], symbol)
  })
  names(columns) <- needs
  lapply(which, function(i) {
    call <- recipe$calls[[i]]
    if (is.name(call)) {
      return(columns[[as.character(call)]])
    }
    check_pinned_levels(call, columns, recipe$scope)
    value <- with_context(
      eval(call, columns, recipe$scope),
      paste0("Cannot evaluate `", labels[i], "` in `newdata`")
    )
    if (NROW(value) != height) {
      abort("`", labels[i], "` does not give one value for each row of `newdata`.")
    }
    value
  })
}

# factor(x, levels) would turn an unseen value into NA without a word.
check_pinned_levels <- function(call, columns, scope) {
  if (!is.call(call)) {
    return(invisible())
  }
  if (function_name(call) %in% c("factor", "ordered") && !is.null(call$levels)) {
    x <- try_quietly(eval(call$x, columns, scope))
    check_known_levels(x[is.na(match(x, call$levels))], deparse1(call$x))
  }
  for (i in seq_along(call)[-1L]) {
    if (is.call(call[[i]])) check_pinned_levels(call[[i]], columns, scope)
  }
}

check_known_levels <- function(unseen, label) {
  unseen <- unique(as.character(unseen[!is.na(unseen)]))
  if (length(unseen)) {
    abort(
      "`", label, "` has ", enumerate(unseen, "\""), " in `newdata`, but the ",
      "fit saw no complete row with such a level."
    )
  }
}

symbol_type <- function(x) {
  if (is.factor(x) || is.character(x)) {
    return("text or a factor")
  }
  if (is.object(x)) {
    known <- c("Date", "POSIXt", "difftime")
    found <- known[inherits(x, known, which = TRUE) > 0L]
    if (length(found)) {
      return(paste("a", sub("POSIXt", "date-time", found[1L])))
    }
  }
  if (is.logical(x)) "logical" else if (is.numeric(x)) "numeric" else typeof(x)
}

# Gives a new column the levels, units and time zone that the fit's had.
conform_symbol <- function(x, prototype, symbol) {
  if (is.null(prototype)) {
    return(x)
  }
  if (is.logical(x) && all(is.na(x))) {
    return(take_rows(prototype, rep(NA_integer_, NROW(x))))
  }
  if (inherits(x, c("integer64", "POSIXlt"))) x <- as_numbers(x, symbol, FALSE)
  if (is.factor(prototype) && is.atomic(x)) {
    return(relevelled(x, prototype, symbol))
  }
  if (symbol_type(x) != symbol_type(prototype)) {
    abort(
      "`", symbol, "` is ", symbol_type(x), " in `newdata`, but was ",
      symbol_type(prototype), " in the fit. Convert it."
    )
  }
  if (is.factor(x)) x <- as.character(x)
  if (inherits(x, "difftime")) units(x) <- units(prototype)
  if (inherits(x, "POSIXct")) attr(x, "tzone") <- attr(prototype, "tzone")[1L]
  if (inherits(prototype, "units") && !identical(attr(x, "units"), attr(prototype, "units"))) {
    abort("`", symbol, "` has other units in `newdata` than in the fit. Convert it.")
  }
  if (is.matrix(prototype)) x <- conform_matrix(x, prototype, symbol)
  x
}

relevelled <- function(x, prototype, symbol) {
  if (!is.factor(x)) x <- as_factor(as.character(x))
  if (identical(attributes(x), attributes(prototype))) {
    return(x)
  }
  places <- new_level_slots(x, levels(prototype), symbol)[-1L] + 1L
  codes <- places[x]
  if (anyNA(levels(prototype))) codes[is.na(codes)] <- match(NA, levels(prototype))
  structure(codes, levels = levels(prototype), class = class(prototype))
}

conform_matrix <- function(x, prototype, symbol) {
  names <- colnames(prototype)
  if (is.null(names) || is.null(colnames(x)) || identical(colnames(x), names)) {
    return(x)
  }
  check_has_columns(colnames(x), names, paste0("newdata$", symbol))
  x[, names, drop = FALSE]
}

conform_variable <- function(x, variable, label) {
  if (variable$kind == "factor") {
    return(if (is.factor(x) || is.logical(x)) x else as_factor(as.character(x)))
  }
  x <- as_numbers(x, label, single = FALSE)
  columns <- if (variable$kind == "numeric") variable$pieces else 1L
  if (NCOL(x) != columns) {
    abort(
      "`", label, "` has ", count_of(NCOL(x), "column"), " in `newdata`, but ",
      "had ", columns, " in the fit."
    )
  }
  x
}

new_level_slots <- function(x, levels, label) {
  if (is.factor(x) && !all(levels(x) %in% levels)) {
    # The double 1e5 and the integer 100000 make different labels.
    labels <- levels(x)
    as_number <- function(text) suppressWarnings(as.numeric(text))
    same <- match(as_number(labels), as_number(levels), incomparables = NA)
    respelt <- !labels %in% levels & !is.na(same) & grepl("e", paste(labels, levels[same]))
    labels[respelt] <- levels[same[respelt]]
    present <- tabulate(x, length(labels)) > 0L
    check_known_levels(paste(labels[present & !labels %in% levels]), label)
    attr(x, "levels") <- labels
  }
  level_slots(x, levels)
}

# The weight of each new row: as given, or else by the fit's own expression.
# NULL if there is no way to know.
new_weights <- function(fit, newdata, weights, count) {
  if (inherits(weights, "formula")) {
    weights <- with_context(
      eval(weights[[length(weights)]], newdata, environment(weights)),
      "Cannot evaluate `weights`"
    )
  }
  if (is.null(weights) && !is_weighted(fit)) {
    return(1)
  }
  recipe <- fit$recipe
  at <- match("(weights)", names(recipe$calls))
  if (is.null(weights)) {
    if (is.na(at) || !recipe$portable[at] ||
      !all(recipe$needs[[at]] %in% names(newdata))) {
      return(NULL)
    }
    weights <- follow_recipe(recipe, at, newdata, count)[[1L]]
  }
  weights <- as.vector(unclass(as_numbers(weights, "weights")))
  if (!length(weights) %in% c(1L, count) || any(weights < 0, na.rm = TRUE)) {
    abort("`weights` must be one number, or one for each row, and not negative.")
  }
  weights
}

is_weighted <- function(fit) {
  !is.null(fit$weights) || "(weights)" %in% names(fit$recipe$calls)
}
