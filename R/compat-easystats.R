# Methods for insight, and for the tables that parameters and performance build
# on it.
# nolint start: object_name_linter, object_length_linter.

#' @exportS3Method insight::find_statistic
find_statistic.likelm <- function(x, ...) {
  if (is.null(known_sd(as_model(x)))) "t-statistic" else "z-statistic"
}

#' @exportS3Method insight::get_df
get_df.likelm <- function(x, type = "residual", ...) {
  fit <- as_model(x)
  type <- tolower(type)
  df <- NextMethod()
  usual <- traits(fit)$classical && is.null(known_sd(fit))
  if (usual || type %in% c("model", "normal")) {
    return(df)
  }
  if (isTRUE(list(...)$df_per_obs)) check_one_df(fit, "This", "Use predict().")
  df <- coef_errors_df(fit)
  if (length(df) > 1L) df <- df[!is_aliased(fit)]
  # Whoever asks for the residuals' wants one number.
  if (type == "residual") min(df) else df
}

#' @exportS3Method insight::get_predicted
get_predicted.likelm <- function(x, ..., ci = NULL) {
  if (!is.null(ci)) check_one_df(as_model(x), "insight", "Use predict().")
  NextMethod()
}

#' @exportS3Method insight::get_predicted_ci
get_predicted_ci.likelm <- function(x, ...) {
  check_one_df(as_model(x), "insight", "Use predict().")
  NextMethod()
}

#' @exportS3Method insight::get_df
get_df.likelm_view <- function(x, ...) insight::get_df(x$viewed, ...)

# The default method reads whatever now has the name of the data.
#' @exportS3Method insight::get_data
get_data.likelm <- function(x, source = "environment",
                            additional_variables = NULL, ...) {
  fit <- as_model(x)
  if (!has_rows(fit) || is.null(fit$terms)) {
    return(NULL)
  }
  if (!source %in% c("environment", "env")) {
    return(NextMethod())
  }
  rows <- own_rows(fit)
  if (isTRUE(additional_variables)) {
    return(rows)
  }
  wanted <- c(
    all.vars(fit$terms), additional_variables, names(training_symbols(fit)),
    all.vars(fit$call$subset)
  )
  rows[intersect(wanted, names(rows))]
}

# Its method for lm reads nothing but summary().
#' @exportS3Method performance::r2
r2.likelm <- function(model, ...) {
  method_of("performance", "r2", "lm")(model, ...)
}

#' @exportS3Method performance::model_performance
model_performance.likelm <- function(model, metrics = "all", verbose = TRUE,
                                     ...) {
  if (inherits(model, "lm")) {
    return(NextMethod())
  }
  fit <- as_model(model)
  loglik <- logLik(model)
  explained <- explained_variation(fit)
  table <- data.frame(
    AIC = AIC(loglik), BIC = BIC(loglik), R2 = explained$r.squared,
    R2_adjusted = explained$adj.r.squared, Sigma = fit_noise(fit)$sd
  )
  if (!any(metrics %in% c("all", "common"))) {
    metrics <- sub("R2_ADJ$", "R2_ADJUSTED", toupper(metrics))
    table <- table[toupper(names(table)) %in% metrics]
  }
  structure(table, class = c("performance_model", "data.frame"))
}
# nolint end
