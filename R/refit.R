# Where to evaluate a changed formula, as update() and step() do. A fit with no
# rows must get its columns from data, never from variables of the same names.
refit_scope <- function(fit) {
  scope <- outer_scope(fit)
  if (has_rows(fit)) {
    return(scope)
  }
  scope <- new.env(parent = scope)
  for (name in names(fit$recipe$prototypes)) {
    makeActiveBinding(name, no_rows_to_refit, scope)
  }
  scope
}

no_rows_to_refit <- function(...) {
  abort(
    "A fit from moments keeps no rows to fit again. Make the moments of the ",
    "new formula, or give `data`."
  )
}

# The function in which the fit was made is not kept, so its variables are
# sought in the user's current frame, and failing that in the fit.
outer_scope <- function(fit) {
  kept <- environment(fit$terms)
  if (!fit$recipe$local) {
    return(parent.env(kept))
  }
  frame <- user_frame(parent.env(kept))
  scope <- new.env(parent = frame)
  own <- as.list(kept, all.names = TRUE)
  outside <- fit$recipe$outside
  if (has_rows(fit) && !all(vapply(outside, is_local, NA, frame))) {
    fit$frame$used <- NULL
    columns <- training_symbols(fit)
    own <- c(own, as.list(columns)[intersect(outside, names(columns))])
  }
  list2env(own[!vapply(names(own), is_local, NA, frame)], scope)
}

# The innermost calling frame of the user's own code: that written at the top
# level, or in the package `top` in which the fit was made.
user_frame <- function(top) {
  n <- 1L
  repeat {
    frame <- parent.frame(n)
    home <- topenv(frame)
    if (identical(home, top) || identical(home, globalenv())) {
      return(frame)
    }
    n <- n + 1L
  }
}

# The fit's terms, in an environment where its call can be evaluated too.
terms_in_scope <- function(fit) {
  terms <- terms(fit)
  kept <- as.list(environment(terms), all.names = TRUE)
  environment(terms) <- list2env(kept, parent = refit_scope(fit))
  terms
}
