#' Convert a fit to a plain `lm`
#'
#' Most fits already have the class `lm`, and need no converting. A few tools
#' look only at an object's first class, or at the name of the function that
#' made it. `as_lm()` is for those, such as `stargazer::stargazer()`. It costs
#' what [lm()] costs, and uses the fit's own rows.
#'
#' @section Which fits are an `lm`:
#' Those that `lm()` could have made: from a formula, with the rows in memory
#' and an unknown sigma. They have the class `c("likelm", "lm")`. A fit with a
#' known sigma, with `noise` or `vcov`, from chunks, moments or a matrix, or
#' with a penalty or prior is not one, since `lm`'s methods would answer wrongly
#' for it.
#'
#' The fields `qr`, `effects`, `model` and `xlevels` are made when `$`, `[[`,
#' `[` or [with()] first reads them, and are never saved.
#'
#' @section When `lm` would be wrong:
#' `lm()` loses digits, and may drop a column, when one column is nearly a
#' combination of the others. That happens with timestamps and with high raw
#' powers. If `lm()`'s coefficients or residual sum of squares would be wrong in
#' the sixth digit, then `as_lm()` is an error. So is reading `qr` or `effects`,
#' and so any tool that reads them. To cure it, subtract a typical value from
#' each variable, or use `poly()` without `raw = TRUE`. likelm's own methods
#' work either way.
#'
#' @param fit A fit from [likelm()] that keeps its rows, with an unknown sigma
#'   and no `noise` or `vcov`.
#' @return An object of class `lm`, whose call is the fit's with `lm` in place
#'   of `likelm`.
#' @seealso [likelm-integrations]
#' @examples
#' fit <- likelm(time ~ year, olympic100m)
#' class(fit)
#' fit$qr$rank
#' as_lm(fit)
#' @export
as_lm <- function(fit) {
  if (inherits(fit, "likelm_responses")) {
    return(`class<-`(new_lm(as_model(fit)), c("mlm", "lm")))
  }
  fit <- as_model_from(fit, "likelm")
  if (!is.null(known_sd(fit))) {
    abort("lm() has no known `sigma`. Fit again without it, then convert.")
  }
  check_classical(fit, "lm(), and any tool that needs one,")
  new_lm(fit)
}

new_lm <- function(fit) {
  terms <- terms_in_scope(fit)
  call <- fit_call(fit)
  call[[1L]] <- quote(lm)
  call[intersect(names(call), c("sigma", "noise", "vcov"))] <- NULL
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

#' @export
`[.likelm` <- function(x, i, ...) {
  check_dots(...)
  fields <- unclass(x)[i]
  if (!missing(i) && is.character(i)) fields[] <- lapply(i, read_field, x = x)
  fields
}

#' @export
with.likelm <- function(data, expr, ...) {
  check_dots(...)
  expr <- substitute(expr)
  eval(expr, data[intersect(all.vars(expr), names(data))], parent.frame())
}

# The private fields also say where and how a fit was made, which is no part of
# its value.
#' @export
#' @method all.equal likelm
all.equal.likelm <- function(target, current, ...) {
  compare <- names(c(formals(all.equal.list), formals(all.equal.numeric)))
  check_dots(..., .accept = c("", compare, "check.environment"))
  if (!inherits(current, "likelm")) {
    return(paste0("target is likelm, current is ", class(current)[1L]))
  }
  values <- lapply(list(target, current), function(fit) {
    public <- sort(setdiff(names(fit), c("definition", "process", lm_fields)))
    c(unclass(fit)[public], list(vcov = vcov(fit)))
  })
  all.equal(values[[1L]], values[[2L]], ...)
}

# A field that is there but NULL is made on demand.
read_field <- function(x, name) {
  value <- .subset2(x, name)
  if (is.null(value)) {
    if (name %in% intersect(names(x), lazy_fields)) lm_field(as_model(x), name)
  } else {
    switch(name,
      terms = terms_in_scope(as_model(x)),
      call = fit_call(as_model(x)),
      value
    )
  }
}

lm_fields <- c("qr", "effects", "model", "xlevels", "offset", "x", "y")

# A matrix response leaves two more until they are read.
lazy_fields <- c(lm_fields, "residuals", "fitted.values")

lm_field <- function(fit, name) {
  remembered(fit, paste0("lm_", name), switch(name,
    qr = ,
    effects = linpack_fit(fit)[[name]],
    model = cpp_copy(shared_model_frame(fit)),
    xlevels = .getXlevels(fit$terms, lm_field(fit, "model")),
    offset = lm_offset(fit),
    x = model_matrix(fit),
    y = lm_response(fit),
    residuals = many_values(fit, residuals = TRUE),
    fitted.values = many_values(fit, residuals = FALSE)
  ))
}

lm_response <- function(fit) {
  if (has_responses(fit)) {
    return(response_matrix(fit))
  }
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
    if (has_responses(fit)) {
      first <- lapply(found[c("coefficients", "residuals")], `[`, TRUE, 1L)
      check_reproduced(first_response(fit), first)
    } else {
      check_reproduced(fit, found)
    }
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

#' @rawNamespace S3method("$", likelm_responses, "$.likelm")
#' @rawNamespace S3method("[", likelm_responses, "[.likelm")
#' @rawNamespace S3method("[[", likelm_responses, "[[.likelm")
NULL
