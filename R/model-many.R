# Many fits with the same columns: a `groups_model` has one for each group of
# `by`, and a `responses_model` one for each column of the response. Both keep a
# table, `results` (core/many/table.h):
#
#   coef, errors   fits by columns
#   overall        what each fit has one of, in a column a fit
#
# Results for rows are made when they are asked for. The groups' fits are then
# made again. The responses share the model's `solution`, which is the first
# one's, and `results` has their `mean_map`.
# nolint start: object_name_linter.

#' @export
estimate.many_model <- function(model) model

#' @export
traits.many_model <- function(model) traits.ml_model(model)
# nolint end

has_responses <- function(fit) NCOL(fit$frame$values[[1L]]) > 1L

fit_groups <- function(model) {
  check_within_groups(model)
  groups <- training_groups(model, model$frame)
  model <- with_labels(model, groups)
  model$groups$omitted <- if (length(model$frame$omitted)) {
    match_groups(model$groups$omitted, model$groups$labels[[1L]])
  }
  rows <- engine_rows(positive_frame(model$frame))
  model$results <- engine(cpp_fit_groups(model$design, rows, groups[[1L]]))
  as_kind(model, c("groups_model", "many_model"))
}

check_within_groups <- function(model) {
  used <- setdiff(c(1L, mean_variables(model)), model$design$keys)
  reaching <- names(model$recipe$calls)[used[!model$recipe$portable[used]]]
  if (length(reaching)) {
    abort(
      "`", reaching[1L], "` gives a row a value that ",
      "depends on other rows, so it would reach across the groups of `by`. ",
      "Compute it within each group, and make it a column of the data."
    )
  }
}

fit_responses <- function(model) {
  rows <- engine_rows(positive_frame(model$frame))
  y <- rows$values[[1L]]
  rows$values[[1L]] <- y[, 1L]
  model$design$variables[[1L]] <- describe_variable(0)
  found <- engine(cpp_fit_responses(model$design, rows, y))
  model <- with_moments(model, found)
  model$solution <- found$solution
  model$results <- c(found$table, found["mean_map"])
  as_kind(model, c("responses_model", "many_model"))
}

fit_table <- function(fit) fit$results

# One of the table's `overall` rows, for all the fits or for `some`.
overall <- function(fit, name, some) fit$results$overall[name, some]

# What tells the fits apart, as a list of columns.
fit_keys <- function(fit) {
  if (!is_by_group(fit)) {
    return(list(response = fit_names(fit)))
  }
  fit_labels(fit)[[1L]]
}

fit_names <- function(fit) {
  if (is_by_group(fit)) {
    return(group_names(fit$groups$labels[[1L]]))
  }
  names <- response_names(fit) %||% character(nrow(fit$results$coef))
  blank <- which(is.na(names) | !nzchar(names))
  if (length(blank)) {
    calls <- response_calls(fit)
    names[blank] <- if (length(calls)) {
      variable_labels(calls[blank])
    } else {
      paste0("Y", blank)
    }
  }
  make.unique(names)
}

response_names <- function(fit) colnames(fit$frame$values[[1L]])

response_matrix <- function(fit) {
  rows <- rows_for(fit)
  `rownames<-`(take_rows(rows$values[[1L]], rows$used), rows$names)
}

# Each row in use's group, from 1.
row_groups <- function(fit) {
  rows <- in_groups(fit, rows_for(fit))
  take_rows(rows$groups[[1L]]$of, rows$used) + 1L
}

# The name of the one column of numbers or dates that the means depend on, if
# there is just that.
sole_predictor <- function(fit) {
  used <- setdiff(mean_variables(fit), fit$design$keys)
  needs <- unique(unlist(fit$recipe$needs[used]))
  x <- if (length(needs) == 1L) fit$recipe$prototypes[[needs]]
  kinds <- vapply(fit$design$variables[used], `[[`, "", "kind")
  simple <- is.numeric(unclass(x)) && !is.matrix(x) && !any(kinds == "factor")
  own <- !any(needs %in% unlist(fit$recipe$needs[fit$design$keys]))
  if (simple && own && all(fit$recipe$portable[used])) needs
}

# The arguments of a response cbind(a, b), if each is one column.
response_calls <- function(fit) {
  call <- if (!is.null(fit$terms)) attr(fit$terms, "variables")[[2L]]
  calls <- if (is_call_to(call, "cbind")) as.list(call)[-1L]
  if (length(calls) == nrow(fit$results$coef)) calls
}

# It adds each row's `own_noise`. If the rows ask for `residuals`, `mean` has
# those.
#' @export
predict_in_groups.by <- function( # nolint: object_name_linter.
    fit, rows, uncertain, warn) {
  rows <- in_groups(fit, rows, warn)
  training <- if (isTRUE(rows$training)) rows else in_groups(fit, rows_for(fit))
  ranks <- overall(fit, "rank")
  deficient <- any(ranks < length(fit$design$names)) &&
    is.null(fit$aliased_as_zero)
  wanted <- rows
  if (!isTRUE(rows$residuals)) wanted$values[1L] <- list(NULL)
  found <- engine(cpp_evaluate_groups(
    fit$design, engine_rows(positive_frame(training)), training$groups[[1L]],
    engine_rows(wanted), rows$groups[[1L]], uncertain || deficient
  ))
  found$group <- rows$groups[[1L]]$of + 1L
  if (isTRUE(rows$training)) found <- lapply(found, take_rows, rows$used)
  if (deficient) {
    empty <- intersect(
      which(ranks[found$group] == 0), rows$complete %||% seq_len(rows$count)
    )
    weights <- overall(fit, "total_weight")[found$group]
    lost <- sort(union(empty, unestimable(found, weights)))
    found$mean[lost] <- found$unit_variance[lost] <- NA
    if (warn && length(lost)) warn_unestimable(rows, lost, "a coefficient")
  }
  if (uncertain) {
    group <- replace(found$group, is.na(found$mean), NA)
    df <- overall(fit, "count") - ranks
    variance <- if (is.null(fit$at_ml)) "unbiased" else "ml"
    if (variance == "ml") df[] <- Inf
    found$own_noise <- given_noise(many_sigmas(fit, variance)[group], df[group])
  }
  found
}

# Rows by responses: their means or, for the training rows, their `residuals`.
response_rows <- function(fit, rows, residuals = FALSE) {
  y <- rows$values[[1L]]
  rows$values[1L] <- list(NULL)
  view <- first_response(fit)
  map <- view$solution$mean_map <- fit$results$mean_map
  if (!residuals || !is.null(rows$positive)) {
    values <- predict_rows(view, rows, warn = !isTRUE(rows$training))$mean
    dim(values) <- c(rows$count, ncol(map$hi))
  }
  if (residuals) {
    left <- engine(
      cpp_response_residuals(fit$design, engine_rows(rows), y, map)
    )
    # A row of weight 0 may have no estimate.
    if (!is.null(rows$positive)) left[is.na(values)] <- NA
    values <- left
  }
  dimnames(values) <- setNames(
    list(rows$names, response_names(fit)), names(dimnames(y))
  )
  values
}

# The least-squares model of the first response, for what all of them share.
first_response <- function(fit) {
  fit$coefficients <- fit$results <- NULL
  as_kind(fit, "ml_model")
}

# Each row in use's mean or residual, for either kind.
many_values <- function(fit, residuals) {
  rows <- rows_for(fit)
  if (!is_by_group(fit)) {
    return(response_rows(fit, rows, residuals))
  }
  rows$residuals <- residuals
  setNames(predict_rows(fit, rows, warn = FALSE)$mean, rows$names)
}

# Each fit's `r.squared`, `adj.r.squared`, `sigma`, F `statistic` and `logLik`.
fit_statistics <- function(fit) engine(cpp_fit_statistics(fit$results$overall))

many_sigmas <- function(fit, variance) {
  count <- overall(fit, "count")
  share <- if (variance == "ml") 1 - overall(fit, "rank") / count else 1
  nan_to_na(fit_statistics(fit)$sigma * sqrt(share))
}

# Each coefficient's `statistic` and `p.value`, one fit after another.
coef_tests <- function(fit) {
  table <- fit$results
  engine(cpp_coef_tests(table$coef, table$errors, table$overall))
}

# What some of the fits lack, in words; NULL if none does.
many_notes <- function(fit) {
  note <- function(which, ...) {
    if (length(which)) {
      paste0(
        with_commas(length(which)), " of ", count_of(length(ranks), noun),
        " (", enumerate(fit_names(fit)[which], "\"", 3L), ") ", ...
      )
    }
  }
  noun <- if (is_by_group(fit)) "group" else "response"
  ranks <- overall(fit, "rank")
  exact <- which(overall(fit, "residual_norm") == 0)
  c(
    if (is_by_group(fit)) {
      note(
        which(ranks < length(fit$design$names)),
        "cannot estimate every coefficient. Some are NA, and the rest may ",
        "not compare with other groups'."
      )
    },
    note(
      exact[overall(fit, "count", exact) > 0],
      "can be fitted exactly, which leaves no estimate of the noise or tests."
    )
  )
}
