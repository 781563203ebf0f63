# k-fold cross-validation in two passes: one for each fold's moments, and one
# to predict each row from the other folds'.

# `folds` as a factor with a value for each row of positive weight.
as_folds <- function(folds, fit) {
  frame <- fit$frame
  origin <- data_rows(frame)
  count <- fit$moments$count
  if (is.numeric(folds) && length(folds) == 1L) {
    check_count(folds, least = 2L)
    if (folds > count) {
      rows <- count_of(count, "row")
      abort("There cannot be ", folds, " `folds` of ", rows, ".")
    }
    codes <- cpp_deal_folds(count, folds)
    return(structure(codes, levels = paste(seq_len(folds)), class = "factor"))
  }
  sizes <- c(origin$height, count_used(frame))
  if (!is.atomic(folds) || !length(folds) %in% sizes) {
    abort(
      "`folds` must be a number of folds, or a label for each of the ",
      count_of(origin$height, "row"), "."
    )
  }
  if (length(folds) == origin$height) folds <- take_rows(folds, origin$used)
  folds <- take_rows(folds, frame$positive)
  if (anyNA(folds)) {
    row <- positive_names(fit, match(TRUE, is.na(folds)))
    abort("`folds` is missing in row ", row, ". Give every row a label.")
  }
  # Labels need no order, and sorting or printing them would take the most time.
  labels <- unique(folds)
  if (length(labels) < 2L) abort("`folds` must have at least two labels.")
  levels <- make.unique(as.character(labels))
  structure(match(folds, labels), levels = levels, class = "factor")
}

# A matrix of the rows of positive weight by the models that `refit(moments)`
# gives: how far each, trained on the other folds, misses the row.
fold_residuals <- function(fit, folds, refit) {
  rows <- engine_rows(positive_frame(fit$frame))
  codes <- as.integer(folds) - 1L
  count <- nlevels(folds)
  check_fold_memory(fit, count)
  extended <- !is.null(fit$moments$sums$lo)
  moments <- engine(
    cpp_training_moments(fit$design, rows, codes, count, extended)
  )
  models <- lapply(moments, refit)
  maps <- lapply(unlist(models, recursive = FALSE), function(model) {
    model$solution$mean_map
  })
  means <- engine(cpp_evaluate_folds(
    fit$design, rows, codes, count, bind_maps(maps)
  ))

  # Only where a fold takes a direction away with it can rows be unestimable.
  lacks <- function(models) {
    vapply(models, function(model) sum(model$solution$aliased), 0)
  }
  usual <- lacks(refit(fit$moments))
  for (fold in seq_len(count)) {
    for (j in which(lacks(models[[fold]]) > usual)) {
      held <- which(codes == fold - 1L)
      part <- replace(rows, "used", list(used_rows(rows)[held]))
      found <- predict_rows(models[[fold]][[j]], part, warn = FALSE)
      means[held, j] <- found$mean
    }
  }
  positive_response(fit) - means
}

check_fold_memory <- function(fit, count) {
  bytes <- 100 * count * length(fit$moments$sums$hi)
  if (bytes > memory_limit()) {
    abort(
      count_of(count, "fold"), " of a design this wide need ",
      signif(bytes / 1e9, 2L), " GB. Use fewer `folds`, or leave-one-out, or ",
      "raise `options(likelm.memory)`."
    )
  }
}

# A fit's model, on some of its columns, solved from other moments.
refit_model <- function(fit, moments, columns = NULL) {
  model <- list(design = fit$design, moments = moments)
  model$solution <- solve_columns(model, columns)
  as_kind(model, fit$kind, prior = fit$prior, sigma = fit[["sigma"]])
}
