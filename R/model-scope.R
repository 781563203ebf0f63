# Where a fit's call is evaluated again, as by update(), step() and sandwich.
# In the process that made it, that is where its formula was written, as for an
# lm. A loaded fit has only what the model used, and refuses the rest.

# What a fit saves of the functions around its formula; NULL at the top level.
# It has the `names` of their variables, and the `values` of the single numbers
# among those that the formula reads besides its `columns`.
describe_locals <- function(formula, home, columns) {
  names <- local_names(home)
  if (!length(names)) {
    return(NULL)
  }
  values <- list()
  read <- all.vars(formula)
  for (name in read[match(read, names, 0L) > 0L]) {
    if (any(name == columns)) next
    value <- look_up(name, NULL, home)
    if (is.atomic(value) && length(value) == 1L) values[[name]] <- value
  }
  list(names = names, values = values)
}

# A fit with no rows must get its columns from data, never from namesakes.
refit_scope <- function(fit) {
  scope <- fit$home %||% loaded_scope(fit)
  if (has_rows(fit)) {
    return(scope)
  }
  refusing(names(fit$recipe$prototypes), scope, function(name) {
    abort(
      "A fit from moments keeps no rows to fit again. Make the moments of the ",
      "new formula, or give `data`."
    )
  })
}

# The variables that were not saved are refused, since a namesake would give
# another model.
loaded_scope <- function(fit) {
  kept <- fit$recipe$scope
  top <- parent.env(kept)
  if (!length(fit$locals$names)) {
    return(top)
  }
  own <- c(
    as.list(kept, all.names = TRUE), outside_columns(fit), fit$locals$values
  )
  lost <- setdiff(fit$locals$names, c(names(own), "..."))
  # A name such as `weights` must stay callable, and still hide any namesake.
  at_top <- lapply(setNames(nm = lost), look_up, NULL, top)
  functions <- Filter(is.function, at_top)
  lost <- setdiff(lost, names(functions))
  list2env(c(own, functions), parent = refusing(lost, top, function(name) {
    abort_not_saved(name, "a variable of the function that made the fit")
  }))
}

abort_not_saved <- function(name, what) {
  abort(
    "`", name, "` was ", what, ", and a saved fit holds only what its model ",
    "used. Give `data` again, as in `update(fit, data = )`, with every column ",
    "that is needed."
  )
}

# The model's columns that did not come from `data`, if they have all its rows.
outside_columns <- function(fit) {
  whole <- has_rows(fit) && is.null(data_rows(fit$frame)$used)
  if (whole && length(fit$recipe$outside)) {
    columns <- as.list(training_symbols(fit))
    columns[intersect(fit$recipe$outside, names(columns))]
  }
}

# The fit's terms, with their constants as they were, in an environment where
# its call can be evaluated too.
terms_in_scope <- function(fit) {
  terms <- fit_terms(fit)
  kept <- fit$recipe$scope
  if (identical(environment(terms), kept)) {
    constants <- as.list(kept, all.names = TRUE)
    scope <- refit_scope(fit)
    if (length(constants)) scope <- list2env(constants, parent = scope)
    environment(terms) <- scope
  }
  terms
}

# The `call` to save, and the arguments that were `embedded` in it as values.
call_as_code <- function(call) {
  embedded <- list()
  for (name in names(call)) {
    value <- call[[name]]
    if (is.name(value) || any(name == setting_arguments)) next
    if (name == "formula") {
      if (inherits(value, "formula")) attributes(call$formula) <- NULL
    } else if (!identical(code <- without_values(value), value)) {
      embedded[[name]] <- value
      call[[name]] <- code
    }
  }
  list(call = call, embedded = embedded)
}

setting_arguments <- c("", "contrasts", "lambda", "prior_mean", "prior_cov")

# What stands for the data in the call of a fit from add_rows().
rows_so_far <- as.name("<rows so far>")

abort_rows_added <- function(name) {
  abort(
    "A fit from add_rows() has no data to fit again. Give all the rows, as in ",
    "`update(fit, ", name, " = )`."
  )
}

# The fit's call, ready to evaluate.
fit_call <- function(fit) {
  call <- fit$call
  for (name in names(fit$embedded)) {
    value <- fit$embedded[[name]]
    if (identical(call[[name]], without_values(value))) call[[name]] <- value
  }
  for (name in names(call)) {
    if (!nzchar(name) || name == "formula") next
    if (identical(call[[name]], rows_so_far)) {
      call[[name]] <- as.call(list(abort_rows_added, name))
    } else if (has_placeholder(call[[name]])) {
      call[[name]] <- as.call(list(abort_not_saved, name, "given as a value"))
    }
  }
  call
}

# Whether without_values() has put a name such as `<list>` in `code`.
has_placeholder <- function(code) {
  names <- all.names(code)
  any(endsWith(names, ">")) && any(grepl("^<[[:alpha:]].*>$", names))
}
