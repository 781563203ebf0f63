#' Convert a fit to a real `lm`
#'
#' For tools that accept nothing else, such as [influence.measures()],
#' [TukeyHSD()] or [MASS::boxcox()]. The fit's own rows go through [lm.fit()],
#' at the cost in time and memory of [lm()]; the original data is not read.
#'
#' It is an error where `lm` cannot reproduce the fit: when it would drop a
#' column that [likelm()] keeps, when its coefficients or RSS would be off in
#' the sixth digit, when sigma is known, or when the fit keeps no rows.
#'
#' @param fit A fit from [likelm()].
#' @return An object of class `lm`, whose call is the fit's with `lm` in place
#'   of `likelm`.
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' summary(influence.measures(as_lm(fit)))
#' @export
as_lm <- function(fit) {
  fit <- as_model_from(fit, "likelm")
  if (!is.null(known_sd(fit))) {
    abort("lm() has no known `sigma`. Fit again without it, then convert.")
  }
  new_lm(fit)
}

new_lm <- function(fit) {
  terms <- terms_in_scope(fit)
  call <- fit_call(fit)
  call[[1L]] <- quote(lm)
  call$sigma <- NULL
  rest <- list(
    na.action = fit$na.action, offset = lm_field(fit, "offset"),
    contrasts = fit$contrasts, xlevels = lm_field(fit, "xlevels"), call = call,
    terms = terms, model = lm_field(fit, "model")
  )
  structure(c(linpack_fit(fit), Filter(Negate(is.null), rest)), class = "lm")
}

#' @export
`$.likelm` <- function(x, name) {
  names <- names(x)
  read_field(x, names[pmatch(name, names)])
}

#' @export
`[[.likelm` <- function(x, i, exact = TRUE, ...) {
  check_dots(...)
  if (!is.character(i) || length(i) != 1L) {
    return(.subset2(x, i))
  }
  if (isTRUE(exact)) read_field(x, i) else `$.likelm`(x, i)
}

# A field that is there but NULL is made on demand.
read_field <- function(x, name) {
  value <- .subset2(x, name)
  if (is.null(value)) {
    if (name %in% intersect(names(x), lm_fields)) lm_field(as_model(x), name)
  } else {
    switch(name,
      terms = terms_in_scope(as_model(x)),
      call = fit_call(as_model(x)),
      value
    )
  }
}

lm_fields <- c("qr", "effects", "model", "xlevels", "offset", "x", "y")

lm_field <- function(fit, name) {
  remembered(fit, paste0("lm_", name), switch(name,
    qr = ,
    effects = linpack_fit(fit)[[name]],
    model = cpp_copy(shared_model_frame(fit)),
    xlevels = .getXlevels(fit$terms, lm_field(fit, "model")),
    offset = lm_offset(fit),
    x = model_matrix(fit),
    y = lm_response(fit)
  ))
}

lm_response <- function(fit) {
  setNames(row_response(fit, rows_for(fit)), names(fit$residuals))
}

lm_offset <- function(fit) {
  if (is.null(fit$terms)) {
    return(rows_for(fit)$values$offset)
  }
  if (has_offset(fit)) as.vector(model.offset(shared_model_frame(fit)))
}

# What lm.fit() makes of the fit's own rows, if that agrees with the fit.
linpack_fit <- function(fit) {
  remembered(fit, "linpack", {
    found <- linpack(
      model_matrix(fit), lm_response(fit), fit$weights, lm_offset(fit)
    )
    check_reproduced(fit, found)
    found
  })
}

linpack <- function(x, y, weights, offset) {
  if (is.null(weights)) lm.fit(x, y, offset) else lm.wfit(x, y, weights, offset)
}

check_reproduced <- function(fit, model) {
  kept <- !is_aliased(fit)
  differs <- is.na(model$coefficients) == kept
  if (!any(differs)) {
    # An exact fit has no errors, so the scale is that of the fitted values.
    norm <- residual_norm(fit)
    least <- if (norm == 0) euclidean(column_effects(fit)) else norm
    errors <- coef_covariance(fit, least / sqrt(row_count(fit)))$errors
    coef <- estimates(fit)[kept]
    miss <- abs(model$coefficients[kept] - coef)
    differs[kept] <- !(miss <= 1e-6 * pmax(abs(coef), errors))
    misfit <- euclidean(model$residuals * sqrt(fit$weights %||% 1)) - norm
    differs <- c(differs, !(abs(misfit) <= 1e-6 * least))
  }
  if (any(differs)) {
    abort(
      "lm() cannot reproduce this fit: rounding makes it wrong about ",
      enumerate(c(coef_names(fit), "RSS")[which(differs)]), ". Centre the ",
      "variables, or use orthogonal polynomials, and fit again.",
      class = "likelm_not_reproduced"
    )
  }
}
