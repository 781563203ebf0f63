# A *fit* is what users hold: public fields, as an lm has, and three more.
#
#   definition  what else is saved: the fields in `defining`, which name no
#               environment of the user's and hold only the rows in use
#   process     the model as it was made, in this process only (utils-process.R)
#   format      the version of that layout (model-format.R)
#
# A *model* is a fit opened for work by as_model(), and only this layer reads
# its private fields. Those are the defining ones, with their workspace put
# back, and in the process that made it also:
#
#   home        the formula's own environment
#   data        the data as it was given
#   embedded    those arguments of the call that were values, not code
defining <- c(
  "design", "recipe", "frame", "moments", "solution", "prior", "sigma",
  "varying", "robust", "dropped", "weightless", "locals", "groups", "absorbed",
  "results"
)

# The parts of a solution that do not depend on how it was computed.
solution_results <- c(
  "coef", "aliased", "effects", "residual_norm", "explained_norm", "centred",
  "mean_map"
)

# `...` are the kind's own private fields, such as its `prior`.
as_kind <- function(model, kind, ...) {
  own <- list(...)
  own$kind <- kind
  model[names(own)] <- own
  class(model) <- c(kind, "likelm_model")
  estimate(model)
}

# What a model needs only until it is a fit.
reading_only <- c("dotted", "others")

# `...` are the class's own public fields.
new_fit <- function(model, call, class, ...) {
  if (!traits(model)$is_ml && has_rows(model)) {
    model <- with_own_fitted(model, model$frame)
  }
  class(model) <- NULL
  for (name in names(model$dotted)) call[name] <- model$dotted[name]
  code <- call_as_code(call)
  public <- list(
    coefficients = model$coefficients %||% named_coef(model),
    residuals = model$residuals,
    fitted.values = model$fitted.values, assign = model$design$assign,
    df.residual = model$df.residual, weights = frame_weights(model$frame),
    na.action = model$frame$omitted, contrasts = model$design$contrasts,
    call = code$call, terms = without_idle(model$terms), ...
  )
  always <- c("coefficients", "assign")
  model <- model[is.na(match(names(model), c(names(public), reading_only)))]
  model$embedded <- code$embedded
  process <- new.env(FALSE, emptyenv())
  process$model <- model
  # An empty model still has its coefficients.
  shown <- lengths(public, FALSE) > 0L | match(names(public), always, 0L) > 0L
  fit <- c(public[shown], list(
    definition = definition_of(model), process = new_process(process),
    format = saved_format
  ))
  class(fit) <- class
  fit
}

named_coef <- function(model) {
  coef <- model$solution$coef
  coef[model$solution$aliased] <- NA
  names(coef) <- model$design$names
  coef
}

definition_of <- function(model) {
  if (is.null(model$groups)) {
    start <- least_squares_of(model)
    model$solution <- if (!is_wide(model)) start[solution_results]
    if (any(start$aliased)) model$moments <- packed_moments(model$moments)
  }
  if (!is.null(model$frame$used)) {
    model$frame <- frame_to_save(model$frame, model$design$variables)
  }
  model[match(c("kind", defining), names(model), 0L)]
}

# Every function that takes a fit starts here. Its public fields are read
# afresh, since other packages change them.
as_model <- function(fit, name = deparse(substitute(fit))) {
  if (inherits(fit, "likelm_model")) {
    return(fit)
  }
  if (!inherits(fit, fit_classes)) {
    abort_not_fit(fit, name, c("likelm", "likelm_ridge", "likelm_bayes"))
  }
  fit <- unclass(current_format(fit))
  process <- process_values(fit$process)
  if (is.null(process$model)) {
    model <- unclass(restore(fit$definition))
    process$model <- model[!names(model) %in% names(fit)]
  }
  model <- c(process$model, fit)
  class(model) <- c(fit$definition$kind, "likelm_model")
  model
}

fit_classes <- c("likelm", "likelm_shrunk", "likelm_absorbed", "likelm_many")

# as_model() for a function that needs one fit, with a column for each of its
# coefficients unless it can take `absorbed` factors.
as_single_model <- function(fit, name = deparse(substitute(fit)),
                            absorbed = FALSE) {
  if (inherits(fit, "likelm_many")) needs_one_fit()
  if (!absorbed && inherits(fit, "likelm_absorbed")) needs_dummies()
  as_model(fit, name)
}

# as_model() for a fit that must come from the function `from`.
as_model_from <- function(fit, from, name = deparse(substitute(fit))) {
  wanted <- switch(from,
    likelm = c("ml_model", "varying_model"),
    likelm_bayes = "bayes_model"
  )
  if (!inherits(fit, c(from, wanted, "likelm_absorbed", "likelm_many"))) {
    abort_not_fit(fit, name, from)
  }
  as_single_model(fit)
}

abort_not_fit <- function(fit, name, from) {
  abort(
    "`", name, "` must be a fit from ", paste0(from, "()", collapse = " or "),
    ", not a ", class(fit)[1L], "."
  )
}

# The workspace comes from the moments. The results stay as they were saved,
# since a pass over the rows may have refined them.
restore <- function(definition) {
  if (is_wide(definition) || !is.null(definition$groups)) {
    return(as_kind(definition, definition$kind))
  }
  definition$moments <- unpacked_moments(definition$moments)
  format <- definition[["format"]] %||% saved_format
  solution <- solve_columns(definition, format = format)
  saved <- definition$solution
  if (!identical(solution$aliased, saved$aliased)) {
    abort("This object is damaged: its rank is not what was saved. Refit it.")
  }
  solution[solution_results] <- saved[solution_results]
  if (is.null(definition$moments$sums$lo)) {
    solution$precise <- lapply(saved[c("coef", "effects")], function(x) {
      list(hi = cbind(x))
    })
  }
  definition$solution <- solution
  as_kind(definition, definition$kind)
}

# Empty cells make atoms that are zero in every row. A fit saves the sums of the
# others, and which were `seen`.
packed_moments <- function(moments) {
  seen <- diag(moments$sums$hi) != 0
  if (!all(seen)) {
    moments$sums <- lapply(moments$sums, `[`, seen, seen, drop = FALSE)
    moments$seen <- seen
  }
  moments
}

unpacked_moments <- function(moments) {
  seen <- moments$seen
  if (is.null(seen)) {
    return(moments)
  }
  moments$sums <- lapply(moments$sums, function(plane) {
    whole <- matrix(0, length(seen), length(seen))
    whole[seen, seen] <- plane
    whole
  })
  moments$seen <- NULL
  moments
}

# `value`, which is evaluated only the first time in each process.
remembered <- function(fit, name, value) {
  process <- process_values(fit$process)
  if (!exists(name, process, inherits = FALSE)) process[[name]] <- value
  process[[name]]
}
