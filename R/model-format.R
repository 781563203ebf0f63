# Brings fits and moments that an earlier version saved up to date.

current_format <- function(object) {
  format <- .subset2(object, "format")
  if (identical(format, saved_format)) {
    return(object)
  }
  if (!identical(format, 1L)) {
    abort(
      "This object was saved in a format that this version of likelm does ",
      "not know. Update likelm."
    )
  }
  fields <- unclass(object)
  if (inherits(object, "likelm_moments")) {
    fields <- moments_from_format_1(fields)
  } else if (!inherits(object, "likelm_descent")) {
    fields <- fit_from_format_1(fields, class(object)[1L])
  }
  fields$format <- saved_format
  structure(fields, class = class(object))
}

# Format 1 has the private fields, workspace too, among the public ones.
fit_from_format_1 <- function(old, class) {
  kinds <- list(
    likelm = "ml_model", likelm_ridge = c("ridge_model", "prior_model"),
    likelm_bayes = c("bayes_model", "prior_model")
  )
  definition <- old[intersect(defining, names(old))]
  definition$kind <- kinds[[class]]
  definition$solution <- old$least_squares %||% old$solution
  definition$format <- 1L
  definition$sigma <- old$known_sigma
  made_in <- old$recipe$maker
  definition$locals <- list(
    names = unlist(made_in$names), values = made_in$values
  )
  definition$recipe <- recipe_from_format_1(old$recipe)
  old[c(defining, "spectrum", "least_squares", "known_sigma")] <- NULL
  c(old, list(definition = definition, process = new_process(NULL)))
}

# To merge with newer moments, the calls must be written as theirs are.
moments_from_format_1 <- function(old) {
  old$constants <- NULL
  if (!is.null(old$recipe)) {
    recipe <- recipe_from_format_1(old$recipe)
    recipe$calls[] <- Map(
      with_constants, recipe$calls, recipe$needs, list(recipe$scope)
    )
    idle <- idle_variables(old$terms)
    recipe$calls[idle] <- NA
    recipe$needs[idle] <- list(NULL)
    old$recipe <- recipe
  }
  old
}

# It has no examples, and refused a value outside any factor()'s `levels`.
recipe_from_format_1 <- function(recipe) {
  as_learnt <- function(call) {
    if (makes_factor(call) && !is.null(call$levels)) {
      call$levels <- structure(call$levels, learnt = TRUE)
    }
    if (is.call(call)) map_arguments(call, as_learnt) else call
  }
  if (!is.null(recipe)) {
    recipe$calls[] <- lapply(recipe$calls, as_learnt)
    recipe$maker <- NULL
  }
  recipe
}
