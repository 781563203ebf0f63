add_moments <- function(a, b) {
  if (is.null(a$columns) || is.null(b$columns)) {
    dotted <- has_dot(a$model$formula) || has_dot(b$model$formula)
    if (!dotted) check_same_formula(a$model["formula"], b$model["formula"])
    return(if (is.null(b$columns)) a else b)
  }
  check_same_formula(a$model, b$model)
  total <- a
  total$columns <- merge_columns(a$columns, b$columns)
  total$dropped <- a$dropped + b$dropped
  total$used <- a$used + b$used
  if (b$used > 0) {
    total[row_fields] <- (if (a$used > 0) merge_rows(a, b) else b)[row_fields]
  }
  for (label in union(names(a$powers), names(b$powers))) {
    powers <- list(a$powers[[label]], b$powers[[label]])
    variables <- lapply(powers, function(part) part$design$variables[[1L]])
    check_same_variable(variables[[1L]], variables[[2L]], label)
    total$powers[[label]] <- pool_moments(powers[[1L]], powers)
  }
  total
}

check_same_formula <- function(a, b) {
  if (!identical(a, b) && describe_model(a) != describe_model(b)) {
    abort(
      "These are moments of different models: `", describe_model(a), "` and `",
      describe_model(b), "`. Use one formula, and if it has a `.`, give the ",
      "data the same columns in the same order."
    )
  }
}

# Integers equal doubles, and functions are compared with what they enclose.
is_same <- function(a, b) {
  identical(a, b) || isTRUE(all.equal(a, b, tolerance = 0))
}

merge_rows <- function(a, b) {
  if (a$settled && b$settled) check_same_recipe(a$recipe, b$recipe)
  if (!identical(a$design$products, b$design$products)) {
    abort(
      "These moments hold a product of many variables in different ways, as ",
      "two versions of likelm made them. Make the older ones again."
    )
  }
  parts <- with_same_spelling(list(a, b))
  a <- parts[[1L]]
  b <- parts[[2L]]
  total <- if (a$settled) a else b
  if (!identical(a$design$variables, b$design$variables)) {
    total$design$variables <- Map(
      merge_variables, a$design$variables, b$design$variables,
      names(a$design$variables)
    )
  }
  total$orders <- Map(merge_level_orders, a$orders, b$orders, names(a$orders))
  checking_text(check_width(total$design), total$orders, a$used + b$used)
  pool_moments(total, parts)
}

# A recipe's calls have in them their constants, and whatever they learnt from
# their rows.
check_same_recipe <- function(a, b) {
  for (name in intersect(names(a$scope), names(b$scope))) {
    if (!is_same(a$scope[[name]], b$scope[[name]])) abort_other_constant(name)
  }
  differs <- if (!identical(a$calls, b$calls)) {
    !mapply(is_same, a$calls, b$calls)
  }
  if (any(differs)) abort_other_constant(names(a$calls)[differs][1L])
  for (i in which(lengths(a$examples) > 0L)) {
    check_unchanged(b, i, a$examples[[i]])
  }
}

abort_other_constant <- function(name) {
  abort(
    "`", name, "` in the formula is not what it was for the earlier rows. Its ",
    "constants must not change, and must not depend on the other rows."
  )
}

merge_variables <- function(a, b, label) {
  if (a$kind == "factor" && b$kind == "factor") {
    a <- with_levels(a, union(a$levels, b$levels))
    b <- with_levels(b, a$levels)
  }
  check_same_variable(a, b, label)
  a
}

check_same_variable <- function(a, b, label) {
  if (!is_same(a, b)) {
    abort(
      "`", label, "` has other columns, contrasts or another type than in ",
      "the earlier rows. Make it the same for all of them."
    )
  }
}

# Gives `model` the moments of all the `parts`, whose levels are among its own.
pool_moments <- function(model, parts) {
  levels <- lapply(model$design$variables, `[[`, "levels")
  factors <- which(lengths(levels) > 0L)
  parts <- lapply(parts, function(part) {
    for (i in factors) {
      levels[[i]] <- match(part$design$variables[[i]]$levels, levels[[i]])
    }
    list(design = part$design, moments = part$moments, levels = levels)
  })
  with_moments(model, engine(cpp_merge(parts, model$design)))
}
