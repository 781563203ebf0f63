# Whether fits are to the same response, rows and weights.

check_comparable <- function(a, b, names) {
  labels <- c(response_name(a), response_name(b))
  if (same_response(a, b, labels)) {
    return(invisible())
  }
  if (labels[1L] != labels[2L] && row_count(a) == row_count(b)) {
    abort(
      enumerate(names), " explain different responses, ", enumerate(labels),
      ". Their likelihoods and errors are in different units, so none compares."
    )
  }
  abort(
    enumerate(names), " were fitted to different rows (", row_count(a), " and ",
    row_count(b), " of them), so no criterion compares them. Fit both to the ",
    "same rows, in the same order."
  )
}

same_response <- function(a, b, labels) {
  if (row_count(a) != row_count(b)) {
    return(FALSE)
  }
  if (!has_rows(a) || !has_rows(b)) {
    offsets <- lapply(list(a, b), function(fit) {
      unname(fit$recipe$calls[fit$design$offsets])
    })
    alike <- identical(offsets[[1L]], offsets[[2L]]) && same_weights(a, b)
    differs <- isTRUE(abs(response_size(a) / response_size(b) - 1) > 1e-10)
    return(labels[1L] == labels[2L] && !(alike && differs))
  }
  origins <- lapply(list(a, b), origin_of)
  rows <- Map(
    take_rows, lapply(origins, used_rows),
    list(a$frame$positive, b$frame$positive)
  )
  identical(positive_response(a), positive_response(b)) &&
    (origins[[1L]]$height != origins[[2L]]$height ||
      all(rows[[1L]] == rows[[2L]]))
}

# Without rows, the root mean square of the response less its offsets has to
# stand for them.
response_size <- function(fit) {
  fit <- reduced_model(fit)
  solve_columns(fit, integer())$residual_norm / sqrt(total_weight(fit))
}

# Up to a common factor, which no criterion depends on.
same_weights <- function(a, b) {
  relative <- function(fit) {
    if (!has_rows(a) || !has_rows(b)) {
      mean <- total_weight(fit) / row_count(fit)
      return(exp(fit$noise$log_weight / row_count(fit) - log(mean)))
    }
    weights <- positive_weights(fit) %||% 1
    weights / mean(weights)
  }
  all(abs(relative(a) / relative(b) - 1) < 1e-12)
}
