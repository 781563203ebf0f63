# Robust covariances of a least-squares model. Row i's score is its *pull*
# w_i r_i times its coordinates along the effects, and the *meat* sums the outer
# products of the scores of rows or of clusters. The effects are orthonormal, so
# the meat is their covariance, and no ill-conditioned bread multiplies it.

# For a `spec` from read_vcov(), and its cluster_columns():
#
#   root      rank by rank. The coefficients' covariance is the tcrossprod() of
#             coef_root() times it, with no sigma.
#   df        of t and F
#   label     words to print
#   clusters  how many there are in each way; NULL without any
#
# Giving the `frame` of a fresh fit spares the check that its data is unchanged.
robust_meat <- function(fit, spec, columns = list(),
                        frame = training_frame(fit)) {
  scores <- if (is_absorbed(fit)) {
    absorbed_scores(fit, frame)
  } else {
    list(
      design = fit$design, rows = engine_rows(positive_frame(frame)),
      root = row_root(fit)$root, used = frame$used
    )
  }
  # In this unit no score exceeds 1 / (1 - h), so none overflows when squared.
  unit <- if (residual_norm(fit) > 0) residual_norm(fit) else 1
  pulls <- robust_errors(fit, spec$type) * (sqrt(fit$weights %||% 1) / unit)
  found <- if (spec$type == "cluster") {
    cluster_meat(fit, scores, pulls, columns)
  } else {
    row_meat(fit, scores, pulls, spec$type)
  }
  list(
    root = found$root * unit, df = found$df, label = spec$label,
    clusters = found$clusters
  )
}

# The weighted residuals: over sqrt(1 - h) for HC2, and over 1 - h for HC3.
robust_errors <- function(fit, type) {
  if (!type %in% c("HC2", "HC3")) {
    return(noise_residuals(fit))
  }
  found <- deletions(fit, errors = TRUE)
  lone <- which(found$one_minus_h == 0)
  if (length(lone) && is_absorbed(fit)) {
    # A row that the effects alone fit, as a singleton, has no score.
    x <- absorbed_scores(fit, fit$frame)$x[lone, , drop = FALSE]
    idle <- rowSums(x^2) * (fit$weights[lone] %||% 1) < 1e-20
    found$error[lone[idle]] <- 0
    lone <- lone[!idle]
  }
  if (length(lone)) {
    abort(
      "`vcov = \"", type, "\"` is undefined, since the leverage is 1 in row ",
      enumerate(row_names(fit$frame, lone) %||% lone, ""),
      ". Use \"HC0\" or \"HC1\"."
    )
  }
  if (type == "HC2") standardised(found, 1) else found$error
}

# The scores' rows with one of `values`, for each row in use, as its weight.
reweighted <- function(scores, values) {
  rows <- scores$rows
  used <- scores$used
  if (!is.null(used)) values <- replace(numeric(rows$height), used, values)
  rows$weights <- values
  rows
}

# Plain sums are redone if their rounding would show in the smallest variance.
row_meat <- function(fit, scores, pulls, type) {
  rows <- reweighted(scores, pulls^2)
  for (extended in unique(c(!is.null(fit$moments$sums$lo), TRUE))) {
    meat <- engine(cpp_row_meat(scores$design, rows, scores$root, extended))
    parts <- precise_eigen(meat)
    if (!any(is_minor(parts$values))) break
  }
  df <- fit$df.residual
  inflation <- if (type == "HC1") row_count(fit) / df else 1
  list(root = eigen_root(parts) * sqrt(inflation), df = df)
}

# Two ways give M_g + M_h - M_gh, since both count the rows that share both
# clusters. With G the smaller count, all is inflated by
# G / (G - 1) (n - 1) / (n - p), as fixest does by default.
cluster_meat <- function(fit, scores, pulls, columns) {
  labels <- Map(cluster_labels, columns, names(columns), list(fit))
  found <- engine(cpp_cluster_meat(
    scores$design, reweighted(scores, pulls), scores$root, labels
  ))
  counts <- setNames(found$counts, names(columns))
  df <- min(counts) - 1L
  if (df == 0L) {
    abort(
      "`", names(which.min(counts)), "` in `vcov` has only one cluster among ",
      "the rows in use. Cluster by something finer, or use \"HC1\"."
    )
  }
  parts <- precise_eigen(found$meat)
  warn_if_indefinite(parts$values)
  # One way's G totals add up to 0, so they span at most G - 1 directions.
  if (length(counts) == 1L) parts$values[rank(-parts$values) > df] <- 0
  inflation <- (df + 1) / df * (row_count(fit) - 1) / fit$df.residual
  list(root = eigen_root(parts) * sqrt(inflation), df = df, clusters = counts)
}

# As numbers, for the rows of positive weight.
cluster_labels <- function(x, name, fit) {
  origin <- origin_of(fit)
  if (length(x) != origin$height) {
    abort(
      "`", name, "` in `vcov` has ", count_of(length(x), "row"), ", but the ",
      "fit's data had ", with_commas(origin$height), ". Give one label a row."
    )
  }
  x <- take_rows(take_rows(x, origin$used), positive_rows(fit))
  if (anyNA(unclass(x))) {
    abort(
      "`", name, "` in `vcov` is missing in row ",
      positive_names(fit, match(TRUE, is.na(x))), ". Give that row a cluster, ",
      "or give `vcov` to likelm(), which drops it."
    )
  }
  as_label_numbers(x)
}

# eigen() of a matrix held as `hi` and `lo`. The largest value's rounding swamps
# the minor ones, so they are found again within their own subspace.
precise_eigen <- function(meat) {
  if (!length(meat$hi)) {
    return(list(values = numeric(), vectors = meat$hi))
  }
  parts <- eigen(meat$hi, symmetric = TRUE)
  minor <- is_minor(parts$values)
  if (any(minor)) {
    basis <- parts$vectors[, minor, drop = FALSE]
    half <- lapply(map_product(meat, basis), t)
    inner <- precise_eigen(map_product(half, basis))
    parts$values[minor] <- inner$values
    parts$vectors[, minor] <- basis %*% inner$vectors
  }
  parts
}

is_minor <- function(values) abs(values) < least_remainder * max(0, abs(values))

# Negative variances become 0. Other units or contrasts only rotate the effects,
# so the result does not depend on them.
eigen_root <- function(parts) {
  parts$vectors * rep(sqrt(pmax(parts$values, 0)), each = length(parts$values))
}

warn_if_indefinite <- function(values) {
  negative <- sum(values < -1e-10 * max(0, abs(values)))
  if (negative > 0L) {
    warn(
      "Clustering in two ways gave a negative variance in ",
      count_of(negative, "direction"), ", which was set to 0. There may be ",
      "too few clusters for so many coefficients.",
      class = "likelm_indefinite"
    )
  }
}
