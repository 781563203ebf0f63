# One of many fits, as a model of its own that is ready for fit_model(), with
# the `call` that would make it.

one_model <- function(fit, k) {
  shared <- c("terms", "recipe", "design", "locals", "home", "data")
  model <- unclass(fit)[intersect(shared, names(fit))]
  model$frame <- training_frame(fit)
  model$call <- fit_call(fit)
  model <- if (is_by_group(fit)) {
    group_model(model, fit, k)
  } else {
    response_model(model, fit, k)
  }
  if (!is.null(model$terms)) {
    model$call$formula <- `attributes<-`(formula(model$terms), NULL)
  }
  frame <- compact_frame(model$frame, model$design$variables)
  frame$origin <- origin_within(model$frame)
  needed <- names(frame$symbols) %in% unlist(model$recipe$needs)
  frame$symbols <- frame$symbols[needed]
  model$frame <- cpp_copy(frame)
  model
}

group_model <- function(model, fit, k) {
  frame <- model$frame
  labels <- lapply(fit_labels(fit)[[1L]], `[`, k)
  positions <- which(row_groups(fit) == k)
  frame$omitted <- group_omitted(fit, positions, k)
  frame$used <- used_rows(frame)[positions]
  frame$positive <- if (!is.null(frame$weights)) find_positive(frame)
  check_rows_left(frame)

  keys <- model$design$keys
  tests <- Map(label_test, model$recipe$calls[keys], labels)
  model$call$by <- NULL
  model$frame <- frame
  test <- if (all(lengths(tests))) Reduce(function(a, b) call("&", a, b), tests)
  without_variables(with_subset(model, test), keys)
}

# NULL if the label cannot be written exactly.
label_test <- function(key, label) {
  if (is.factor(label)) label <- as.character(label)
  if (!is.object(label) && !is.na(label)) call("==", key, label)
}

# The call picks the model's rows by the `test`, if that is enough, and
# otherwise by their numbers.
with_subset <- function(model, test) {
  if (is.null(test) || !is.null(model$call$subset)) {
    test <- origin_within(model$frame)$used
  }
  model$call$subset <- test
  model
}

# data_rows(), for a kept frame of which fewer rows may now be in use.
origin_within <- function(frame) {
  origin <- data_rows(frame)
  if (!is.null(frame$origin)) origin$used <- take_rows(origin$used, frame$used)
  origin
}

# The record of `na.action` for group k, whose complete rows are at `positions`
# among those in use.
group_omitted <- function(fit, positions, k) {
  omitted <- fit$na.action
  if (!length(omitted)) {
    return(NULL)
  }
  own <- omitted[which(fit$groups$omitted == k)]
  if (length(own)) {
    complete <- seq_len(count_used(fit$frame) + length(omitted))[-omitted]
    own[] <- match(own, sort(c(own, complete[positions])))
    structure(own, class = class(omitted))
  }
}

# The variables at `places` follow the formula's, and are in no term.
without_variables <- function(model, places) {
  for (part in c("calls", "needs", "portable", "examples")) {
    model$recipe[[part]] <- model$recipe[[part]][-places]
  }
  frame <- model$frame
  model$frame$values <- frame$values[-places]
  model$frame$slots <- frame$slots[-places]
  design <- model$design
  model$design$variables <- design$variables[-places]
  model$design$offsets <- design$offsets - findInterval(design$offsets, places)
  model$design$keys <- NULL
  classes <- attr(model$terms, "dataClasses")[-places]
  attr(model$terms, "dataClasses") <- classes # nolint: object_name_linter.
  with_needed_prototypes(model)
}

with_needed_prototypes <- function(model) {
  recipe <- model$recipe
  needed <- names(recipe$prototypes) %in% unlist(recipe$needs)
  model$recipe$prototypes <- recipe$prototypes[needed]
  model
}

response_model <- function(model, fit, k) {
  model$frame$values[[1L]] <- model$frame$values[[1L]][, k]
  which <- fit_names(fit)[k]
  if (!identical(match(which, response_names(fit)), k)) which <- as.double(k)
  column <- function(call) substitute(y[, j], list(y = call, j = which))
  if (is.null(model$terms)) {
    model$call$y <- column(model$call$y)
    return(model)
  }
  if (length(fit$na.action)) {
    test <- as.call(list(quote(stats::complete.cases), model$terms[[2L]]))
    model <- with_subset(model, test)
  }
  written <- response_calls(fit)[[k]]
  call <- model$recipe$calls[[1L]]
  call <- if (is.null(written)) column(call) else call[[k + 1L]]
  written <- written %||% column(model$terms[[2L]])
  label <- variable_labels(list(written))

  recipe <- model$recipe
  recipe$calls[[1L]] <- call
  recipe$needs[1L] <- list(intersect(recipe$needs[[1L]], free_symbols(call)))
  recipe$examples[1L] <- list(NULL)
  model$recipe <- recipe
  model$terms <- with_response(model$terms, written, call, label)
  names(model$recipe$calls)[1L] <- names(model$frame$values)[1L] <- label
  names(model$design$variables)[1L] <- label
  with_needed_prototypes(model)
}

# The response is `written` so, and is computed for new rows by `call`.
with_response <- function(terms, written, call, label) {
  parts <- attributes(terms)
  parts$variables[[2L]] <- written
  parts$predvars[[2L]] <- call
  if (length(parts$factors)) rownames(parts$factors)[1L] <- label
  parts$dataClasses <- c( # nolint: object_name_linter.
    setNames("numeric", label), parts$dataClasses[-1L]
  )
  terms[[2L]] <- written
  `attributes<-`(terms, parts)
}
