# Methods for car.
# nolint start: object_name_linter.

# Type III tests a term after all the others, and type II after those that do
# not contain it. Other covariances are left to car's method for lm.
#' @exportS3Method car::Anova
Anova.likelm <- function(mod, type = "II", singular.ok = NULL, ...) {
  type <- check_choice(as.character(type), c("II", "III", "2", "3"), "type")
  third <- type %in% c("III", "3")
  singular.ok <- singular.ok %||% !third
  check_flag(singular.ok)
  of_lm <- c("error", "white.adjust", "vcov.", "test.statistic")
  check_dots(..., .accept = of_lm)
  if (...length()) {
    return(car::Anova(as_lm(mod), type = type, singular.ok = singular.ok, ...))
  }
  fit <- as_model(mod)
  if (!singular.ok || !traits(fit)$classical) check_not_aliased(mod)
  table_of <- if (traits(fit)$classical) marginal_anova else marginal_wald
  table_of(fit, third)
}

#' @exportS3Method car::linearHypothesis
linearHypothesis.likelm <- function(model, hypothesis.matrix, rhs = NULL,
                                    test = NULL, vcov. = NULL,
                                    white.adjust = FALSE, ...) {
  test <- wald_test(model, test)
  if (isTRUE(white.adjust)) white.adjust <- "hc3"
  if (!isFALSE(white.adjust)) vcov. <- hccm.likelm(model, white.adjust)
  method <- method_taking("car", "linearHypothesis", "default", ...)
  fit <- as_model(model)
  if (!traits(fit)$classical && !"error.df" %in% ...names()) {
    df <- hypothesis_df(fit, hypothesis.matrix)
    return(
      method(model, hypothesis.matrix, rhs, test, vcov., error.df = df, ...)
    )
  }
  table <- method(model, hypothesis.matrix, rhs, test, vcov., ...)
  plain <- is.null(vcov.) && traits(fit)$classical
  if (plain) with_sums_of_squares(table, fit) else table
}

#' @exportS3Method car::hccm
hccm.likelm <- function(model, type = "hc3", singular.ok = TRUE, ...) {
  check_dots(..., .accept = "complete")
  check_flag(singular.ok)
  if (!singular.ok) check_not_aliased(model)
  type <- check_choice(type, c("hc3", "hc0", "hc1", "hc2", "hc4"))
  robust_covariance(sandwich_model(model), toupper(type))
}

# The default method would ignore `type`.
#' @exportS3Method car::vif
vif.likelm <- function(mod, type = c("terms", "predictor"), ...) {
  check_dots(...)
  type <- check_choice(type, c("terms", "predictor"))
  if (!has_varying_noise(as_model(mod))) check_classical(as_model(mod), "vif()")
  if (type == "terms") NextMethod() else car::vif(as_lm(mod), type = type)
}

# The default methods of these two use the normal distribution.
#' @exportS3Method car::Confint
Confint.likelm <- function(object, ...) {
  method <- method_taking("car", "Confint", "lm", ...)
  if (has_varying_noise(as_model(object))) method <- varying_confint
  method(with_testing_df(object), ...)
}

#' @exportS3Method car::confidenceEllipse
confidenceEllipse.likelm <- function(model, ...) {
  check_one_df(as_model(model), "An ellipse", "Use linearHypothesis().")
  method_of("car", "confidenceEllipse", "lm")(with_testing_df(model), ...)
}

# These two go by the first class alone.
#' @exportS3Method car::Predict
Predict.likelm <- function(object, ..., vcov. = NULL) {
  if (is.null(vcov.)) {
    return(predict(object, ...))
  }
  method_taking("car", "Predict", "lm", ...)(as_lm(object), ..., vcov. = vcov.)
}

#' @exportS3Method car::residualPlots
residualPlots.likelm <- function(model, ...) {
  car::residualPlots(as_lm(model), ...)
}

# car refits with the resampled rows as `subset`, which has to count among the
# rows that were used.
#' @exportS3Method car::Boot
Boot.likelm <- function(object, ...) {
  fit <- as_model(object)
  method <- method_of("car", "Boot", "default")
  taken <- names(c(formals(method), formals(boot::boot)))
  check_dots(..., .accept = c("", taken))
  fit_terms(fit)
  check_resampling(fit, ...)
  call <- fit$call
  call$data <- own_rows(fit)
  call$subset <- NULL
  # car's refits name this, which is in sight only if car is attached.
  scope <- list2env(
    list(.carEnv = car::.carEnv),
    parent = environment(terms(object))
  )
  call$formula <- structure(formula(object), .Environment = scope)
  refit <- eval(call, scope)
  if (!isTRUE(all.equal(coef(refit), coef(object)))) {
    abort(
      "The fit's terms depend on rows that it left out, so its own rows ",
      "cannot be resampled. Take the others out of `data`, and fit again."
    )
  }
  method(refit, ...)
}

#' @exportS3Method car::Boot
Boot.likelm_shrunk <- Boot.likelm
# nolint end

with_testing_df <- function(fit) {
  fit$df.residual <- fit_noise(as_model(fit))$df
  fit
}

# The arguments after `fit` are those of car's Boot(), in its order.
check_resampling <- function(fit, f, labels, R, # nolint: object_name_linter.
                             method = "case", ...) {
  if (is_series(fit) || is_clustered(fit)) {
    abort(
      "Boot() resamples rows one by one, but those of a series or a cluster ",
      "are not independent. Use confint()."
    )
  }
  if (identical(pmatch(method, "residual"), 1L) && traits(fit)$is_ml) {
    check_classical(fit, "Resampling the residuals")
  }
}

varying_confint <- function(object, estimate = TRUE, parm = NULL, level = 0.95,
                            vcov. = NULL) { # nolint: object_name_linter.
  check_flag(estimate)
  limits <- coefci.likelm(object, parm, level, vcov.)
  cbind(Estimate = if (estimate) coef(object)[rownames(limits)], limits)
}

# The denominator's, for the F test of a `hypothesis` in any of car's forms.
hypothesis_df <- function(fit, hypothesis) {
  if (is.character(hypothesis)) {
    hypothesis <- rbind(car::makeHypothesis(kept_names(fit), hypothesis))
    hypothesis <- hypothesis[, -ncol(hypothesis), drop = FALSE]
  }
  hypothesis <- rbind(hypothesis)
  if (ncol(hypothesis) != fit$rank) {
    abort("`hypothesis.matrix` must have a column for each coefficient.")
  }
  df <- wald_f(fit, coef_directions(fit, hypothesis))[["dendf"]]
  if (is.na(df)) {
    abort(
      "The fit's covariance is singular along this hypothesis, as it is with ",
      "too few clusters. Test fewer equations at once."
    )
  }
  df
}

# `term` and those that contain it.
containing_terms <- function(fit, term) {
  uses <- attr(fit_terms(fit), "factors") > 0L
  which(colSums(uses[, term] & !uses) == 0L)
}

marginal_title <- function(third) {
  paste0("Anova Table (Type ", if (third) "III" else "II", " tests)")
}

# Type II tests the part of a term's estimates that is uncorrelated with those
# of the terms that contain it.
marginal_wald <- function(fit, third) {
  fit_terms(fit) # refuses a fit to a matrix
  tested <- setdiff(fit$assign, if (!third) 0L)
  directions <- coef_directions(fit)
  spread <- t(directions %*% effect_covariance(fit)$root)
  tests <- vapply(tested, function(term) {
    own <- fit$assign == term
    above <- !own & fit$assign %in% if (!third) containing_terms(fit, term)
    slopes <- qr.coef(
      qr(spread[, above, drop = FALSE], tol = 1e-12),
      spread[, own, drop = FALSE]
    )
    slopes[is.na(slopes)] <- 0
    shared <- crossprod(slopes, take_rows(directions, above))
    wald_f(fit, take_rows(directions, own) - shared)
  }, numeric(3L))
  anova_table(
    wald_columns(tests), c("(Intercept)", term_labels(fit))[tested + 1L],
    marginal_title(third), wald_heading(fit),
    paste("\nResponse:", response_name(fit))
  )
}

marginal_anova <- function(fit, third) {
  assign <- fit$assign
  fit_terms(fit) # refuses a fit to a matrix
  tested <- setdiff(assign, if (!third) 0L)
  found <- vapply(tested, function(term) {
    containing <- if (!third) containing_terms(fit, term)
    others <- which(!assign %in% c(term, containing))
    extra_squares(fit, others, which(assign == term))[c("df", "norm")]
  }, c(df = 0, norm = 0))
  noise <- testing_noise(fit)
  df <- c(found["df", ], fit$df.residual)
  norm <- replace(found["norm", ], found["df", ] == 0, NA)
  f <- c((norm / noise$sd)^2, NA) / df
  title <- marginal_title(third)
  anova_table(
    list(
      `Sum Sq` = c(norm^2, residual_norm(fit)^2), Df = df, `F value` = f,
      `Pr(>F)` = f_tail(f, df, noise$df)
    ),
    c(c("(Intercept)", term_labels(fit))[tested + 1L], "Residuals"),
    # car words it in two pieces when it has aliased columns.
    if (any(is_aliased(fit))) c(title, "") else paste0(title, "\n"),
    paste("Response:", response_name(fit))
  )
}

# The hypothesis adds s^2 times the Wald chi-square to the RSS.
with_sums_of_squares <- function(table, fit) {
  extra <- fit_noise(fit)$sd^2 * (table$Chisq %||% (table$Df * table$`F`))
  table$RSS <- residual_norm(fit)^2 + c(extra[2L], 0)
  table$`Sum of Sq` <- extra
  first <- match(c("Res.Df", "RSS", "Df", "Sum of Sq"), names(table))
  at <- union(first, seq_along(table))
  table[] <- setNames(as.list(table), NULL)[at]
  setNames(table, names(table)[at])
}
