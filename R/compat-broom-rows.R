# broom's augment(): the data, with what a fit says of each row.
# nolint start: object_name_linter.

#' @exportS3Method generics::augment
augment.likelm <- function(x, data = NULL, newdata = NULL, se_fit = FALSE,
                           interval = "none", conf.level = 0.95, ...) {
  x <- as_model(x)
  check_flag(se_fit)
  # Results are padded for na.exclude() only if `data` has those rows.
  if (!is.null(x$na.action)) class(x$na.action) <- "omit"
  found <- predict.likelm(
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
  data <- as.data.frame(newdata %||% data %||% model.frame.likelm(x))
  if (is.null(newdata)) added <- aligned_with(data, added, x)
  named <- !identical(rownames(data), as.character(seq_len(nrow(data))))
  table <- tibble::as_tibble(data, rownames = if (named) ".rownames")
  table[names(added)] <- lapply(added, unname)
  table
}

#' @exportS3Method generics::augment
augment.likelm_bayes <- augment.likelm

#' @exportS3Method generics::augment
augment.likelm_ridge <- function(x, ..., lambda = NULL) {
  augment.likelm(at_lambda(x, lambda, by_row = TRUE), ...)
}
# nolint end

row_measures <- function(fit) {
  residuals <- list(.resid = fit$residuals)
  if (!traits(fit)$is_ml || is_series(fit)) {
    return(residuals)
  }
  fit <- classical_model(fit)
  found <- deletions(fit, sigmas = TRUE)
  sd <- fit_noise(fit)$sd
  positive <- (fit$weights %||% 1) > 0
  c(residuals, list(
    .hat = found$hat, .sigma = found$sigma,
    .cooksd = cooks_distances(fit, found, sd),
    .std.resid = replace(standardised(found, sd), !positive, NA)
  ))
}

new_residuals <- function(fit, newdata, predicted) {
  needs <- if (is.null(fit$terms)) "y" else fit_recipe(fit)$needs[[1L]]
  if (length(needs) && all(needs %in% c(colnames(newdata), names(newdata)))) {
    rows <- rows_for(fit, newdata, response = TRUE)
    list(.resid = row_response(fit, rows) - predicted[, 1L])
  }
}

# `data` may have the rows in use, or the incomplete ones too.
aligned_with <- function(data, columns, fit) {
  count <- NROW(columns[[1L]])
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
