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
  if (!singular.ok) check_not_aliased(mod)
  marginal_anova(as_model(mod), third)
}

#' @exportS3Method car::linearHypothesis
linearHypothesis.likelm <- function(model, hypothesis.matrix, rhs = NULL,
                                    test = NULL, vcov. = NULL,
                                    white.adjust = FALSE, ...) {
  test <- wald_test(model, test)
  if (isTRUE(white.adjust)) white.adjust <- "hc3"
  if (!isFALSE(white.adjust)) vcov. <- hccm.likelm(model, white.adjust)
  method <- method_taking("car", "linearHypothesis", "default", ...)
  table <- method(model, hypothesis.matrix, rhs, test, vcov., ...)
  if (is.null(vcov.)) with_sums_of_squares(table, as_model(model)) else table
}

#' @exportS3Method car::hccm
hccm.likelm <- function(model, type = "hc3", singular.ok = TRUE, ...) {
  check_dots(..., .accept = "complete")
  check_flag(singular.ok)
  if (!singular.ok) check_not_aliased(model)
  type <- check_choice(type, c("hc3", "hc0", "hc1", "hc2", "hc4"))
  robust_covariance(as_model(model), toupper(type))
}

# The default method would ignore `type`.
#' @exportS3Method car::vif
vif.likelm <- function(mod, type = c("terms", "predictor"), ...) {
  check_dots(...)
  type <- check_choice(type, c("terms", "predictor"))
  if (type == "terms") NextMethod() else car::vif(as_lm(mod), type = type)
}

# The default methods of these two use the normal distribution.
#' @exportS3Method car::Confint
Confint.likelm <- function(object, ...) {
  method_taking("car", "Confint", "lm", ...)(with_testing_df(object), ...)
}

#' @exportS3Method car::confidenceEllipse
confidenceEllipse.likelm <- function(model, ...) {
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

marginal_anova <- function(fit, third) {
  assign <- fit$assign
  uses <- attr(fit_terms(fit), "factors") > 0L
  tested <- setdiff(assign, if (!third) 0L)
  found <- vapply(tested, function(term) {
    containing <- if (!third) which(colSums(uses[, term] & !uses) == 0L)
    others <- which(!assign %in% c(term, containing))
    extra_squares(fit, others, which(assign == term))[c("df", "norm")]
  }, c(df = 0, norm = 0))
  noise <- testing_noise(fit)
  df <- c(found["df", ], fit$df.residual)
  norm <- replace(found["norm", ], found["df", ] == 0, NA)
  f <- c((norm / noise$sd)^2, NA) / df
  title <- paste0("Anova Table (Type ", if (third) "III" else "II", " tests)")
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
