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
  table <- car::linearHypothesis.default(
    model, hypothesis.matrix, rhs, test, vcov., ...
  )
  if (is.null(vcov.)) with_sums_of_squares(table, as_model(model)) else table
}

#' @exportS3Method car::hccm
hccm.likelm <- function(model, type = "hc3", ...) {
  type <- check_choice(type, c("hc3", "hc0", "hc1", "hc2", "hc4"))
  robust_covariance(as_model(model), toupper(type))
}

# The default method would ignore `type`.
#' @exportS3Method car::vif
vif.likelm <- function(mod, type = c("terms", "predictor"), ...) {
  type <- check_choice(type, c("terms", "predictor"))
  if (type == "terms") NextMethod() else car::vif(as_lm(mod), type = type, ...)
}
# nolint end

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
  anova_table(
    list(
      `Sum Sq` = c(norm^2, residual_norm(fit)^2), Df = df, `F value` = f,
      `Pr(>F)` = f_tail(f, df, noise$df)
    ),
    c(c("(Intercept)", term_labels(fit))[tested + 1L], "Residuals"),
    paste0("Anova Table (Type ", if (third) "III" else "II", " tests)\n"),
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
