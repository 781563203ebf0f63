# Other packages' verbs for many fits. Each of broom's gives one long table.
# nolint start: object_name_linter.

#' @exportS3Method generics::tidy
tidy.likelm_many <- function(x, conf.int = FALSE, conf.level = 0.95, ...) {
  check_dots(..., .accept = table_hints)
  check_flag(conf.int)
  fit <- as_model(x)
  columns <- coef_columns(fit)
  if (conf.int) {
    check_level(conf.level)
    limits <- many_limits(fit, conf.level)
    columns$conf.low <- limits[, 1L]
    columns$conf.high <- limits[, 2L]
  }
  tibble::as_tibble(long_table(fit, length(coef_names(fit)), columns))
}

#' @exportS3Method generics::glance
glance.likelm_many <- function(x, ...) {
  check_dots(..., .accept = table_hints)
  fit <- as_model(x)
  own <- fit_columns(fit)
  ranks <- overall(fit, "rank")
  df <- ranks - overall(fit, "centred")
  penalised <- function(k) k * (ranks + 1) - 2 * own$logLik
  columns <- c(
    own[c("r.squared", "adj.r.squared", "sigma", "statistic")],
    list(
      p.value = f_tail(own$statistic, df, own$df.residual),
      df = replace(df, df == 0, NA), logLik = own$logLik, AIC = penalised(2),
      BIC = penalised(log(own$nobs)), deviance = overall(fit, "residual_norm")^2
    ),
    own[c("df.residual", "nobs")]
  )
  tibble::as_tibble(long_table(fit, 1L, columns))
}

#' @exportS3Method generics::augment
augment.likelm_many <- function(x, data = NULL, newdata = NULL, ...) {
  check_dots(...)
  fit <- as_model(x)
  added <- if (is.null(newdata)) {
    list(.fitted = many_values(fit, FALSE), .resid = many_values(fit, TRUE))
  } else {
    list(.fitted = predict(x, newdata))
  }
  # A matrix response is in the long table as .fitted plus .resid.
  own <- function() {
    frame <- model.frame.likelm(fit)
    if (is_by_group(fit)) frame else frame[-1L]
  }
  data <- as.data.frame(newdata %||% data %||% own())
  if (is.null(newdata)) added <- aligned_with(data, added, fit)
  table <- tibble::as_tibble(data, .name_repair = "unique")
  if (!is_by_group(fit)) {
    names <- fit_names(fit)
    table <- table[rep(seq_len(nrow(data)), length(names)), ]
    table$.response <- rep(names, each = nrow(data))
  }
  table[names(added)] <- lapply(added, as.vector)
  table
}

# These two would read lm's own fields, or its summary.
#' @exportS3Method emmeans::emm_basis
emm_basis.likelm_responses <- function(object, ...) {
  emmeans::emm_basis(as_lm(object), ...)
}

#' @exportS3Method parameters::model_parameters
model_parameters.likelm_responses <- function( # nolint: object_length_linter.
    model, ...) {
  parameters::model_parameters(as_lm(model), ...)
}
# nolint end

#' @rawNamespace S3method(generics::augment, likelm_absorbed, augment.likelm)
#' @rawNamespace S3method(generics::glance, likelm_absorbed, glance.likelm)
#' @rawNamespace S3method(generics::tidy, likelm_absorbed, tidy.likelm)
NULL
