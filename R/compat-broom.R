# Methods for broom's generics, with the columns that it gives for lm.
# nolint start: object_name_linter.

#' @exportS3Method generics::tidy
tidy.likelm <- function(x, conf.int = FALSE, conf.level = 0.95,
                        exponentiate = FALSE, ...) {
  check_flag(conf.int)
  check_flag(exponentiate)
  noise <- noise_model(x)
  tests <- coef_table(x, coef_covariance(x, noise$sd)$errors, noise$df)
  at <- match(seq_along(x$coefficients), which(!x$solution$aliased))
  table <- tests[at, , drop = FALSE]
  colnames(table) <- c("estimate", "std.error", "statistic", "p.value")
  if (conf.int) {
    check_level(conf.level)
    limits <- confint(x, level = conf.level)
    table <- cbind(table, conf.low = limits[, 1L], conf.high = limits[, 2L])
  }
  raised <- exponentiate & grepl("^estimate|^conf", colnames(table))
  table[, raised] <- exp(table[, raised])
  tibble::tibble(term = x$design$names, tibble::as_tibble(table))
}

#' @exportS3Method generics::glance
glance.likelm <- function(x, ...) {
  explained <- explained_variation(x)
  f <- unname(explained$fstatistic) %||% rep(NA_real_, 3L)
  tibble::tibble(
    r.squared = explained$r.squared, adj.r.squared = explained$adj.r.squared,
    sigma = sigma(x), statistic = f[1L], p.value = f_tail(f[1L], f[2L], f[3L]),
    df = f[2L], logLik = c(logLik(x)), AIC = AIC(x), BIC = BIC(x),
    deviance = deviance(x), df.residual = x$df.residual, nobs = nobs(x)
  )
}

#' @exportS3Method generics::augment
augment.likelm <- function(x, data = NULL, newdata = NULL, se_fit = FALSE,
                           interval = "none", conf.level = 0.95, ...) {
  check_flag(se_fit)
  # Results are padded for na.exclude() only if `data` has those rows.
  if (!is.null(x$na.action)) class(x$na.action) <- "omit"
  found <- predict(
    x, newdata,
    se.fit = se_fit, interval = interval, level = conf.level, ...
  )
  fit <- cbind(if (se_fit) found$fit else found)
  added <- c(
    list(.fitted = fit[, 1L]),
    if (ncol(fit) > 1L) list(.lower = fit[, 2L], .upper = fit[, 3L]),
    if (se_fit) list(.se.fit = found$se.fit),
    if (is.null(newdata)) row_measures(x) else new_residuals(x, newdata, fit)
  )
  data <- as.data.frame(newdata %||% data %||% model.frame(x))
  if (is.null(newdata)) added <- aligned_with(data, added, x)
  named <- !identical(rownames(data), as.character(seq_len(nrow(data))))
  table <- tibble::as_tibble(data, rownames = if (named) ".rownames")
  table[names(added)] <- lapply(added, unname)
  table
}
# nolint end

row_measures <- function(fit) {
  if (!inherits(fit, "likelm")) {
    return(list(.resid = fit$residuals))
  }
  found <- deletions(fit, sigmas = TRUE)
  sd <- noise_model(fit)$sd
  counted <- (fit$weights %||% 1) > 0
  list(
    .resid = fit$residuals, .hat = found$hat,
    .sigma = replace(found$sigma, !counted, sd),
    .cooksd = cooks_distances(fit, found, sd),
    .std.resid = replace(found$error * sqrt(found$rest) / sd, !counted, NA)
  )
}

new_residuals <- function(fit, newdata, predicted) {
  needs <- if (is.null(fit$terms)) "y" else fit$recipe$needs[[1L]]
  if (length(needs) && all(needs %in% (colnames(newdata) %||% names(newdata)))) {
    rows <- rows_for(fit, newdata, response = TRUE)
    list(.resid = row_response(fit, rows) - predicted[, 1L])
  }
}

# `data` may have the rows in use, or the incomplete ones too.
aligned_with <- function(data, columns, fit) {
  count <- length(fit$residuals)
  if (nrow(data) == count) {
    return(columns)
  }
  if (nrow(data) != count + length(fit$na.action)) {
    abort(
      "`data` has ", count_of(nrow(data), "row"), ", but the fit used ", count,
      ". Give other rows as `newdata`."
    )
  }
  lapply(columns, naresid, omit = structure(fit$na.action, class = "exclude"))
}
